package dev.meshcache.loader;

import java.util.Map;

/** What a pack holds. Immutable; every getter is cheap. */
public final class PackReport {
  private final int models;
  private final long diskBytes;
  private final Map<String, Integer> skipped;

  PackReport(int models, long diskBytes, Map<String, Integer> skipped) {
    this.models = models;
    this.diskBytes = diskBytes;
    this.skipped = skipped;
  }

  /** Returns the number of models. */
  public int models() {
    return models;
  }

  /** Returns the size of the pack's files together. */
  public long diskBytes() {
    return diskBytes;
  }

  /**
   * Returns how many models in the folder no importer reads, by extension, such as {@code blend}.
   */
  public Map<String, Integer> skipped() {
    return skipped;
  }

  @Override
  public String toString() {
    return models + " models in " + diskBytes + " bytes";
  }
}
