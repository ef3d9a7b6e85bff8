package dev.meshcache.loader.internal.importer.threemf;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.FileLookup;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Reads a ZIP archive in memory through its central directory. The JDK can do that only for a file,
 * and its stream reader trips over the ZIP64 entries that slicers write.
 */
final class ZipArchive {
  private static final int END = 0x06054B50;
  private static final int END_BYTES = 22;
  private static final int LOCATOR = 0x07064B50;
  private static final int LOCATOR_BYTES = 20;
  private static final int HEADER = 0x02014B50;
  private static final int HEADER_BYTES = 46;
  private static final int LOCAL_HEADER_BYTES = 30;
  private static final int ZIP64_FIELD = 1;
  private static final long IN_ZIP64_FIELD = 0xFFFF_FFFFL;
  private static final int DEFLATED = 8;
  private static final int BEST_DEFLATE_RATIO = 1032;

  private static final int ENTRY_BYTES = 256;
  private static final int CHECKED_BYTES = 1 << 20;

  private final ParserBudget budget;
  private final ByteBuffer zip;
  private final Map<String, Entry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private final Map<String, ByteBuffer> unpacked = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private record Entry(int method, long size, long crc, ByteBuffer stored) {}

  /** Reads the directory, and holds the sizes that it claims to the limits. */
  ZipArchive(SourceFiles source, ByteBuffer bytes, ParserBudget budget) {
    this.budget = budget;
    zip = bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    long total = 0;
    try {
      for (int at = directory(); zip.getInt(at) == HEADER; ) {
        int nameBytes = zip.getChar(at + 28);
        int extraBytes = zip.getChar(at + 30);
        Entry entry = entry(at, at + HEADER_BYTES + nameBytes, extraBytes);
        budget.spend(ENTRY_BYTES);
        entries.put(partName(Encodings.name(zip.slice(at + HEADER_BYTES, nameBytes))), entry);
        LimitChecks.count(source, entries.size(), "parts");
        total += entry.size();
        LimitChecks.decodedBytes(source, total);
        at += HEADER_BYTES + nameBytes + extraBytes + zip.getChar(at + 32);
      }
    } catch (IndexOutOfBoundsException | ArithmeticException e) {
      throw new IllegalArgumentException(
          "is cut short, or is no ZIP archive, which a 3MF file is", e);
    }
  }

  boolean has(String path) {
    return entries.containsKey(partName(path));
  }

  /**
   * Returns a file by its path, with or without a leading slash and escapes, in any letter case.
   */
  ByteBuffer read(String path) {
    Entry entry = entries.get(partName(path));
    if (entry == null) {
      throw new IllegalArgumentException("lacks its part " + path);
    }
    return unpacked
        .computeIfAbsent(partName(path), name -> check(name, entry, unpack(name, entry)))
        .duplicate();
  }

  private static String partName(String path) {
    return FileLookup.unescaped(path).replace('\\', '/').replaceFirst("^\\.?/", "");
  }

  /** Some writers that stream leave the checksum at 0. */
  private static ByteBuffer check(String path, Entry entry, ByteBuffer bytes) {
    CRC32 crc = new CRC32();
    for (int at = 0, size; at < bytes.limit(); at += size) {
      size = Math.min(CHECKED_BYTES, bytes.limit() - at);
      crc.update(bytes.slice(at, size));
    }
    if (entry.crc() != 0 && entry.crc() != crc.getValue()) {
      throw new IllegalArgumentException(
          "has the damaged part " + path + ": its checksum is wrong");
    }
    return bytes;
  }

  private ByteBuffer unpack(String path, Entry entry) {
    budget.spend((double) (entry.method() == 0 ? entry.stored().limit() : entry.size()));
    if (entry.method() == 0) {
      return entry.stored();
    }
    if (entry.method() != DEFLATED
        || entry.size() > (entry.stored().limit() + 1L) * BEST_DEFLATE_RATIO) {
      throw new IllegalArgumentException(
          "has the part " + path + " in a form that cannot be unpacked");
    }
    ByteBuffer out = Scratch.forJob().allocate((int) Math.min(entry.size(), Integer.MAX_VALUE));
    Inflater inflater = new Inflater(true);
    try {
      inflater.setInput(entry.stored().duplicate());
      while (out.hasRemaining()) {
        if (Slices.inflate(inflater, out) == 0) {
          throw new DataFormatException("it ends early");
        }
      }
      return out.flip();
    } catch (DataFormatException e) {
      throw new IllegalArgumentException("has the damaged part " + path + ": " + e.getMessage(), e);
    } finally {
      inflater.end();
    }
  }

  private int directory() {
    int end = zip.limit() - END_BYTES;
    while (zip.getInt(end) != END) {
      end--;
    }
    if (end >= LOCATOR_BYTES && zip.getInt(end - LOCATOR_BYTES) == LOCATOR) {
      return Math.toIntExact(zip.getLong(Math.toIntExact(zip.getLong(end - 12)) + 48));
    }
    return zip.getInt(end + 16);
  }

  private Entry entry(int header, int extra, int extraBytes) {
    // The size, the stored size and the offset, in the order that the ZIP64 field has them.
    long[] values = {unsigned(header + 24), unsigned(header + 20), unsigned(header + 42)};
    for (int at = extra; at + 4 <= extra + extraBytes; at += 4 + zip.getChar(at + 2)) {
      for (int i = 0, next = at + 4; i < values.length && zip.getChar(at) == ZIP64_FIELD; i++) {
        if (values[i] == IN_ZIP64_FIELD) {
          values[i] = zip.getLong(next) & Long.MAX_VALUE;
          next += Long.BYTES;
        }
      }
    }
    int local = Math.toIntExact(values[2]);
    int data = local + LOCAL_HEADER_BYTES + zip.getChar(local + 26) + zip.getChar(local + 28);
    return new Entry(
        zip.getChar(header + 10),
        values[0],
        unsigned(header + 16),
        zip.slice(data, Math.toIntExact(values[1])));
  }

  private long unsigned(int at) {
    return Integer.toUnsignedLong(zip.getInt(at));
  }
}
