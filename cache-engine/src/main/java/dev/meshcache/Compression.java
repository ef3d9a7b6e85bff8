package dev.meshcache;

/**
 * Which streams of a model are stored compressed. Compression is exact, and a stream that it would
 * not shrink is stored plain. Reading needs no setting, but a compressed stream is not zero-copy:
 * it is decoded into direct memory, by meshoptimizer or Zstandard, when it is first used.
 */
public enum Compression {
  /** Nothing: every buffer points into the store's files. */
  NONE,
  /** Indices, those of levels of detail included. */
  INDICES,
  /**
   * Indices, all other streams, attachments, and the levels of {@link Pixels}. Never an image's
   * file.
   */
  ALL
}
