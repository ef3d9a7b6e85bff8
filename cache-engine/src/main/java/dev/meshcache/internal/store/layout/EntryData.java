package dev.meshcache.internal.store.layout;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * An {@link Entry} on its way into a store.
 *
 * @param document the description, from 0 to the limit, which refers to records by position
 * @param records the streams and images
 * @param links the textures of a model
 * @param texture whether this is a texture itself
 * @param derived whether the document has the sections for derived data
 */
public record EntryData(
    ByteBuffer document,
    List<RecordData> records,
    List<Link> links,
    boolean texture,
    boolean derived) {
  /** Makes a model that links to nothing and has no derived data. */
  public EntryData(ByteBuffer document, List<RecordData> records) {
    this(document, records, List.of(), false, false);
  }
}
