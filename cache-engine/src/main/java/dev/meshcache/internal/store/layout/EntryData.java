package dev.meshcache.internal.store.layout;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * An {@link Entry} on its way into a store.
 *
 * @param document the description, from 0 to the limit, which refers to records by position
 * @param records the streams and images
 */
public record EntryData(ByteBuffer document, List<RecordData> records) {}
