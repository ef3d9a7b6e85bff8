package dev.meshcache.internal.store.layout;

/** The version that catalogs, entries and geometry headers carry. */
public final class FormatVersion {
  /** The first version that stores the index width. Earlier ones are never read. */
  public static final int CURRENT = 4;

  private FormatVersion() {}
}
