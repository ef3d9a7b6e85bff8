package dev.meshcache.internal.format;

/**
 * One of a model's records, as a report counts it.
 *
 * @param kind one of the constants here, or the name of a vertex attribute; a record with several
 *     uses has the kind of its first
 * @param contentId the hash of the decoded bytes. Two models share a record where this and {@code
 *     storedBytes} are equal and they lie in one segment; a description is never shared
 * @param storedBytes its size in the store, without the store's own framing
 * @param decodedBytes the size of its buffer, which is larger only if it is compressed
 */
public record RecordInfo(String kind, long contentId, int storedBytes, int decodedBytes) {
  /** Indices, those of levels of detail included. */
  public static final String INDICES = "indices";

  public static final String MORPH = "morph";
  public static final String ANIMATION = "animation";
  public static final String SKIN = "skin";
  public static final String INSTANCES = "instances";
  public static final String IMAGE = "image";
  public static final String ATTACHMENT = "attachment";
  public static final String TREE = "tree";

  /** The model's document: nodes, materials, names and the like. */
  public static final String DESCRIPTION = "description";
}
