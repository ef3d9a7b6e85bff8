package dev.meshcache.internal.store.segment;

import dev.meshcache.internal.bytes.OwnedBuffer;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.SegmentTable.Fill;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A segment that needs only {@code java.base}: an append cursor and a hash table. The file is
 * sparse, and written by system calls, so a full disk is an exception.
 *
 * <pre>
 *  0  8 bytes  "MCPLAIN1", then zeros
 * 64           the values, each on a 64-byte boundary
 *              nothing
 *              once it is released, the rows of the {@link ValueTable}, up to the end of the file
 * </pre>
 *
 * A value is charged the same {@link Room} as in a Chronicle Map, whose 64 bytes more cover its
 * row.
 */
final class PlainSegmentFile implements SegmentFile {
  static final int HEADER_BYTES = Location.ALIGNMENT;

  private static final int BLOCK_BYTES = 1 << 18;

  private static volatile @Nullable ByteBuffer zeros;

  private final Path path;
  private final PositionalFile file;

  private final ValueTable table;
  private final int fileBytes;
  private int usedBytes;
  // Mapped when a first value is met again.
  private @Nullable OwnedBuffer view;

  PlainSegmentFile(Path path, PositionalFile file, byte[] rows, int usedBytes) throws IOException {
    this.path = path;
    this.file = file;

    this.table = new ValueTable(rows);
    this.fileBytes = (int) file.length();
    this.usedBytes = usedBytes;
  }

  /** The smallest value takes two chunks, so only bytes run out. */
  static Room roomOf(long bytes) {
    return new Room(bytes, bytes / (2 * Location.ALIGNMENT));
  }

  @Override
  public Room free() {
    return roomOf(fileBytes - HEADER_BYTES - usedBytes);
  }

  @Override
  public int usedBytes() {
    return usedBytes;
  }

  @Override
  public int place(long hash, int length, IntPredicate same, boolean add) {
    int offset = table.find(hash, length, same);
    if (offset < 0 && add) {
      offset = cursor();
      table.add(hash, offset, length);
      usedBytes += (int) Room.ofValue(length).bytes();
      CrashPoints.reach("record reserved");
    }
    return offset;
  }

  @Override
  public ByteBuffer view() throws IOException {
    if (view == null) {
      view = OwnedBuffer.map(path, false);
    }
    return view.bytes();
  }

  /**
   * The page cache makes its pages as large as the write that first meets them. So a small write
   * that enters a block first fills the block with zeros, which spares it and those that follow a
   * third of their time.
   */
  @Override
  public void prepare(List<Value> values) {
    if (values.isEmpty()) {
      return;
    }
    int start = values.get(0).offset();
    int block = cursor() / BLOCK_BYTES * BLOCK_BYTES;
    if (block >= start && cursor() - start < BLOCK_BYTES) {
      try {
        file.write(zeros().slice(0, Math.min(BLOCK_BYTES, fileBytes - block)), block);
      } catch (IOException | OutOfMemoryError full) {
        // The values themselves may still fit.
      }
    }
  }

  private int cursor() {
    return HEADER_BYTES + usedBytes - table.count() * Location.ALIGNMENT;
  }

  @Override
  public void write(List<Value> values) throws IOException {
    WriteBuffers.write(values, file);
  }

  @Override
  public Fill seal() throws IOException {
    ByteBuffer rows = table.rows();
    file.write(rows, fileBytes - rows.capacity());
    return fill();
  }

  Fill fill() {
    ByteBuffer rows = table.rows();
    int freeBytes = (int) free().bytes();
    return Fill.plain(
        usedBytes,
        freeBytes,
        rows.capacity(),
        Fill.checksum(rows, rows.capacity(), fileBytes, usedBytes, freeBytes, 0));
  }

  @Override
  public void force() throws IOException {
    file.force();
  }

  @Override
  public void close() throws IOException {
    if (view != null) {
      view.close();
    }
    file.close();
  }

  private static ByteBuffer zeros() {
    ByteBuffer block = zeros;
    if (block == null) {
      block = ByteBuffer.allocateDirect(BLOCK_BYTES);
      zeros = block;
    }
    return block;
  }
}
