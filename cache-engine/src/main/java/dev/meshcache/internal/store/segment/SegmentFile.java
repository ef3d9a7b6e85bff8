package dev.meshcache.internal.store.segment;

import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.SegmentTable.Fill;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * A segment that is open for writing. Values are only ever added and never move, so readers need
 * only their offsets. For one thread at a time, except that any number may {@link #write}. An
 * interrupt harms no call but {@link #force}.
 */
public interface SegmentFile {
  /** Bytes, from 0 to their capacity, and the place that is reserved for them. */
  record Value(int offset, ByteBuffer bytes) {}

  Room free();

  int usedBytes();

  /**
   * Returns the offset of a value with this hash and length that {@code same} accepts. If there is
   * none, it reserves a place if {@code add}, and else returns -1. Those that differ, by collision
   * or by damage, stay.
   */
  int place(long hash, int length, IntPredicate same, boolean add);

  /** Returns the file's bytes, to be read at absolute positions. */
  ByteBuffer view() throws IOException;

  /** Writes values that were reserved one after another. */
  void write(List<Value> values) throws IOException;

  /** Gets the pages ready for the values that were reserved last. */
  default void prepare(List<Value> values) {}

  /** Ends the writing, and returns what the next owner must find. */
  Fill seal() throws IOException;

  /** Like {@link #seal}, and takes from the file's end what only this system has added. */
  default Fill sealForPack() throws IOException {
    return seal();
  }

  void force() throws IOException;

  void close() throws IOException;
}
