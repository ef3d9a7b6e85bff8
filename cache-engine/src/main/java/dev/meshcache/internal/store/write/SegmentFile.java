package dev.meshcache.internal.store.write;

import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.SegmentTable.Fill;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A segment that is open for writing. Values are only ever added and never move, so readers need
 * only their offsets. For the store's thread only.
 */
public interface SegmentFile {
  /** Makes and opens segments. */
  interface Factory {
    SegmentFile create(Path path, SegmentShape shape) throws IOException;

    /** Opens a released segment, or returns null if it is not as it was left. */
    @Nullable SegmentFile adopt(Path path, Fill fill) throws IOException;

    /** Pays for the first segment's start before a model is waiting for it. */
    void warmUp();

    /** Returns the size of which a segment's file is a multiple. */
    int pageBytes();
  }

  Room free();

  int usedBytes();

  /** Returns whether an entry fits, given the records that are here already. */
  boolean fits(byte[] key, EntryData data);

  /** Writes an entry that {@link #fits} and its records, and returns the entry's offset. */
  int append(byte[] key, EntryData data);

  /** Ends the writing, and returns what the next owner must find. */
  Fill seal();

  /** Writes the file to disk. After {@link #seal}, any thread may call it. */
  void force() throws IOException;

  void close() throws IOException;
}
