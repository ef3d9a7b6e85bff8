package dev.meshcache.testing;

import dev.meshcache.SegmentKind;

/** The store's tests run twice: in a JVM with Chronicle's flags, and in one with none. */
public final class Kinds {
  private Kinds() {}

  /** Returns the kind of segment that a store with the default settings must write here. */
  public static SegmentKind current() {
    return Object.class.getModule().isExported("sun.nio.ch", Kinds.class.getModule())
        ? SegmentKind.CHRONICLE
        : SegmentKind.PLAIN;
  }
}
