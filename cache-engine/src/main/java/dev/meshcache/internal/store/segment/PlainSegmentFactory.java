package dev.meshcache.internal.store.segment;

import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.SegmentTable;
import dev.meshcache.internal.store.layout.SegmentTable.Fill;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes and opens one store's plain segments. */
public final class PlainSegmentFactory implements SegmentFactory {
  private static final byte[] MAGIC = "MCPLAIN1".getBytes(StandardCharsets.US_ASCII);
  private static final int PAGE_BYTES = SegmentTable.PAGE_BYTES;

  /** Tells the kind of a segment whose row is lost. */
  public static boolean isPlain(File segment) {
    try (InputStream in = new FileInputStream(segment)) {
      return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
    } catch (IOException unreadable) {
      return false;
    }
  }

  @Override
  public boolean isPlain() {
    return true;
  }

  @Override
  public SegmentShape exactly(Room room) {
    return within(PlainSegmentFile.HEADER_BYTES + room.bytes() + PAGE_BYTES - 1, room);
  }

  @Override
  public SegmentShape within(long fileBytes, Room sample) {
    long bytes = Math.max(1, fileBytes / PAGE_BYTES) * PAGE_BYTES;
    return new SegmentShape(PlainSegmentFile.roomOf(bytes - PlainSegmentFile.HEADER_BYTES), bytes);
  }

  @Override
  public Room free(Fill fill) {
    return fill.isPlain() ? PlainSegmentFile.roomOf(fill.freeBytes()) : Room.NONE;
  }

  @Override
  public SegmentFile create(Path path, SegmentShape shape) throws IOException {
    Files.createDirectories(path.getParent());
    Files.createFile(path);
    PositionalFile file = new PositionalFile(path);
    try {
      file.setLength(shape.fileBytes());
      file.write(ByteBuffer.wrap(MAGIC), 0);
      return new PlainSegmentFile(path, file, new byte[0], 0);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** One flipped bit in the row's counts would put the cursor on a live record. */
  @Override
  public @Nullable SegmentFile adopt(Path path, Fill fill) throws IOException {
    int tableBytes = fill.plainTableBytes();
    long fileBytes = (long) PlainSegmentFile.HEADER_BYTES + fill.usedBytes() + fill.freeBytes();
    if ((tableBytes | fill.freeBytes()) < 0
        || tableBytes > fill.usedBytes()
        || path.toFile().length() != fileBytes) {
      return null;
    }
    PositionalFile file = new PositionalFile(path);
    try {
      PlainSegmentFile segment =
          new PlainSegmentFile(
              path, file, file.read(fileBytes - tableBytes, tableBytes), fill.usedBytes());
      Fill found = segment.fill();
      if (found.indexCrc() == fill.indexCrc() && found.indexBytes() == fill.indexBytes()) {
        return segment;
      }
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
    file.close();
    return null;
  }
}
