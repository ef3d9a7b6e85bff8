package dev.meshcache.internal.store.layout;

/** The versions that catalogs, bundles, entries and geometry headers carry. */
public final class FormatVersion {
  /** The first version that stores the index width. Earlier ones are never read. */
  public static final int CURRENT = 4;

  /** A texture entry, or a model that links to one. A release that knows no links misses both. */
  public static final int LINKED_ENTRY = 5;

  /** A model with attachments or ray trees, whose document has a section for each. */
  public static final int DERIVED_ENTRY = 6;

  private FormatVersion() {}
}
