package dev.meshcache.internal.store.segment;

import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.SegmentTable.Fill;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Makes and opens the segments of one kind. */
public interface SegmentFactory {
  /**
   * If not, {@link #create} and {@link #adopt} are slow, and need a thread that nobody interrupts.
   */
  boolean isPlain();

  /** Returns the smallest shape with this room. */
  SegmentShape exactly(Room room);

  /**
   * Returns a shape of at most this file size, or else the least, for records like these or
   * smaller.
   */
  SegmentShape within(long fileBytes, Room sample);

  /** Returns the room in a released segment: none if it is of the other kind. */
  Room free(Fill fill);

  /** Fails if the file exists: a reader may map it. */
  SegmentFile create(Path path, SegmentShape shape) throws IOException;

  /** Opens a released segment, or returns null if it is not as it was left. */
  @Nullable SegmentFile adopt(Path path, Fill fill) throws IOException;

  /** Pays for the first segment's start before a model is waiting for it. */
  default void warmUp() {}

  /** Throws if no eviction could make this much room. */
  default void requireStorable(Room need, long budget) {
    boolean huge = need.bytes() > Integer.MAX_VALUE || !exactly(need).isMappable();
    if (huge || exactly(need).fileBytes() > budget) {
      throw new StoreFailure(
          StoreFailure.Reason.TOO_LARGE,
          "the model needs "
              + need.bytes()
              + " bytes and a segment's header, more than "
              + (huge ? "the 2 GiB of one segment" : "the store's budget of " + budget + " bytes"));
    }
  }
}
