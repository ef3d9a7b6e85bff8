package dev.meshcache.loader;

import dev.meshcache.loader.internal.source.Limits;

/** What an import refuses, so that a bad file cannot take all memory or time. Immutable. */
public final class ImportLimits {
  /** Files just under 2 GiB, 8 GiB decoded, JSON 256 deep, and 4 million objects of each kind. */
  public static final ImportLimits DEFAULT = new ImportLimits(Limits.DEFAULT);

  private final Limits values;

  ImportLimits(Limits values) {
    this.values = values;
  }

  /** Returns the size limit of the model's file and of each file that it refers to. */
  public long maxFileBytes() {
    return values.maxFileBytes();
  }

  /** Returns the limit of a model's streams and images together, once decoded. */
  public long maxDecodedBytes() {
    return values.maxDecodedBytes();
  }

  /** Returns how deep JSON may nest. */
  public int maxJsonDepth() {
    return values.maxJsonDepth();
  }

  /** Returns how many nodes, meshes, accessors or objects of any one kind a model may have. */
  public int maxObjects() {
    return values.maxObjects();
  }

  /**
   * Returns these limits with another file size, which is positive and is capped at the default.
   */
  public ImportLimits withMaxFileBytes(long bytes) {
    return new ImportLimits(values.withMaxFileBytes(bytes));
  }

  /** Returns these limits with another decoded size, which is positive. */
  public ImportLimits withMaxDecodedBytes(long bytes) {
    return new ImportLimits(values.withMaxDecodedBytes(bytes));
  }

  /** Returns these limits with another JSON depth, which is positive. */
  public ImportLimits withMaxJsonDepth(int depth) {
    return new ImportLimits(values.withMaxJsonDepth(depth));
  }

  /** Returns these limits with another object count, which is positive. */
  public ImportLimits withMaxObjects(int count) {
    return new ImportLimits(values.withMaxObjects(count));
  }

  Limits values() {
    return values;
  }
}
