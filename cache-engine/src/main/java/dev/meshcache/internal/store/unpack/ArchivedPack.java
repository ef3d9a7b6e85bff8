package dev.meshcache.internal.store.unpack;

import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.store.layout.CatalogHeader;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.ZipException;

/** The catalog and the segments of a pack, wherever they can be read as streams. */
abstract class ArchivedPack {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int HEX_DIGITS = 16;
  private static final long NO_CRC = -1;

  /** What a zip file's directory says of a file. */
  private record Content(long size, long crc) {}

  /** Says where the pack is. A later pack at the same place replaces this one's copy. */
  final String place;

  /** The absolute path of the file that holds the pack, or empty if that is not known. */
  final String archive;

  private final SortedMap<String, Content> files = new TreeMap<>();
  private long stamp;

  ArchivedPack(String place, File archive) {
    this.place = place;
    this.archive = archive.isFile() ? archive.getAbsolutePath() : "";
  }

  /** Opens a file by its path in the pack, which has slashes. */
  abstract InputStream open(String name) throws IOException;

  /** Takes a name that {@link StoreDirectory#holdsModels}. A CRC-32 of -1 is worked out. */
  final void add(String name, long size, long crc) throws IOException {
    files.put(
        name,
        crc >= 0 ? new Content(size, crc) : copy(open(name), OutputStream.nullOutputStream()));
  }

  /** Adds a file without reading it. The archive's size and time stand in for its CRC-32. */
  final void addUnread(String name, long size) {
    File file = new File(archive);
    stamp = ContentHash.combine(file.length(), file.lastModified());
    files.put(name, new Content(size, NO_CRC));
  }

  /** Catalogs sort before segments. */
  final boolean hasCatalog() {
    return !files.isEmpty() && isCatalog(files.firstKey());
  }

  static boolean isCatalog(String name) {
    return name.indexOf('/') < 0;
  }

  final long bytes() {
    long bytes = 0;
    for (Content file : files.values()) {
      bytes += file.size;
    }
    return bytes;
  }

  /** Returns the pack's ID, and a hash of its files: a store keeps its ID when it is changed. */
  final String copyName() throws IOException {
    if (!hasCatalog()) {
      throw new StoreFailure(
          StoreFailure.Reason.NOT_A_STORE, place + " is not a meshcache pack: it has no catalog");
    }
    ByteBuffer header = ByteBuffer.allocate(CatalogHeader.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    try (InputStream in = open(files.firstKey())) {
      in.readNBytes(header.array(), 0, CatalogHeader.BYTES);
    }
    long hash = stamp;
    for (Map.Entry<String, Content> file : files.entrySet()) {
      hash = ContentHash.of(file.getKey().getBytes(StandardCharsets.UTF_8), hash);
      hash =
          ContentHash.combine(ContentHash.combine(hash, file.getValue().size), file.getValue().crc);
    }
    return HexFormat.of().toHexDigits(new CatalogHeader(header).id())
        + "-"
        + HexFormat.of().toHexDigits(hash);
  }

  static boolean isCopyName(String name) {
    return name.length() == 2 * HEX_DIGITS + 1 && name.charAt(HEX_DIGITS) == '-';
  }

  /** Writes the files into a new folder, and waits for the disk. */
  final void copyTo(Path folder) throws IOException {
    for (Map.Entry<String, Content> file : files.entrySet()) {
      Path target = folder.resolve(file.getKey());
      Files.createDirectories(target.getParent());
      // Unlike a channel, this stream outlasts an interrupt.
      try (FileOutputStream out = new FileOutputStream(target.toFile())) {
        if (!isSame(copy(open(file.getKey()), out), file.getValue())) {
          throw new ZipException("its CRC-32 is wrong");
        }
        out.getFD().sync();
      } catch (ZipException damaged) {
        throw StoreFailure.damaged(
            place + ": " + file.getKey() + " is damaged: " + damaged.getMessage());
      }
    }
  }

  /** Checks all sizes and the catalog's bytes. Those of a segment are checked as they are read. */
  final boolean isCopiedIn(Path folder) {
    try {
      for (Map.Entry<String, Content> file : files.entrySet()) {
        Path copy = folder.resolve(file.getKey());
        if (Files.size(copy) != file.getValue().size
            || (isCatalog(file.getKey())
                && !isSame(
                    copy(new FileInputStream(copy.toFile()), OutputStream.nullOutputStream()),
                    file.getValue()))) {
          return false;
        }
      }
      return true;
    } catch (IOException absent) {
      return false;
    }
  }

  /** A record's own {@code equals} would cost a fresh JVM tens of milliseconds. */
  private static boolean isSame(Content read, Content listed) {
    return read.size == listed.size && (listed.crc == NO_CRC || read.crc == listed.crc);
  }

  private static Content copy(InputStream in, OutputStream out) throws IOException {
    try (in) {
      CRC32 crc = new CRC32();
      long size = 0;
      byte[] buffer = new byte[BUFFER_BYTES];
      for (int count; (count = in.read(buffer)) >= 0; size += count) {
        crc.update(buffer, 0, count);
        out.write(buffer, 0, count);
      }
      return new Content(size, crc.getValue());
    }
  }
}
