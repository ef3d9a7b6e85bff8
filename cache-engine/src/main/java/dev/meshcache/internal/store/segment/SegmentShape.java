package dev.meshcache.internal.store.segment;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.store.layout.Room;

/**
 * The size of a segment, worked out before the file is made so that the budget can be charged
 * first.
 *
 * @param room what it holds
 * @param fileBytes the most that the file can take
 */
public record SegmentShape(Room room, long fileBytes) {
  /** Returns whether one buffer can map the file. */
  public boolean isMappable() {
    return fileBytes <= Scratch.MAX_BYTES;
  }
}
