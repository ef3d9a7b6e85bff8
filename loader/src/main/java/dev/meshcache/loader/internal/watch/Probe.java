package dev.meshcache.loader.internal.watch;

import java.util.HashSet;
import java.util.Set;

/** The last value of one subject, and those who want to hear of another. For one thread. */
final class Probe {
  final Subject subject;
  final WatchedFolder folder;
  final Set<Runnable> listeners = new HashSet<>(2);

  /** Whether the subject is a symbolic link, whose target changes unseen by its folder. */
  boolean link;

  private long value;
  private boolean known;

  Probe(Subject subject, WatchedFolder folder) {
    this.subject = subject;
    this.folder = folder;
  }

  /** Tells the listeners if the value is the first or differs from the last, and returns which. */
  boolean update(long now) {
    if (known && now == value) {
      return false;
    }
    listeners.forEach(Runnable::run);
    value = now;
    known = true;
    return true;
  }

  boolean isKnown() {
    return known;
  }
}
