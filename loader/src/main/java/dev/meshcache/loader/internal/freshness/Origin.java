package dev.meshcache.loader.internal.freshness;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.StoreAccess;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * What a stored model was made from. It holds no time and no path of the importing machine, so
 * equal sources give equal bytes everywhere. Little-endian:
 *
 * <pre>
 * u8       version, 1
 * text     the importer's version
 * text     the import options, as the key's suffix
 * text     the version of the transforms that they select
 * content  the source
 * i32      the number of references, then for each: text as the model spells it, content
 *
 * text     i32 length, UTF-8
 * content  i64 size (-1 absent, -2 refused), 32 bytes of SHA-256
 * </pre>
 */
public final class Origin {
  private static final byte VERSION = 1;
  private static final int CONTENT_BYTES = Long.BYTES + Content.HASH_BYTES;

  private final byte[] bytes;
  private final String importer;
  private final String options;
  private final String transforms;
  // Of contents, only where they start: a hit with an equal stamp needs none.
  private final int sourceAt;
  private final String[] references;
  private final int[] contentsAt;
  private int at = 1;

  // Reads the array itself: in a JVM that has just started, a ByteBuffer costs more than the stat.
  private Origin(byte[] bytes) {
    this.bytes = bytes;
    importer = text();
    options = text();
    transforms = text();
    sourceAt = take(CONTENT_BYTES);
    references = new String[count(CONTENT_BYTES)];
    contentsAt = new int[references.length];
    for (int i = 0; i < references.length; i++) {
      references[i] = text();
      contentsAt[i] = take(CONTENT_BYTES);
    }
  }

  public static Origin of(
      String importer,
      String options,
      String transforms,
      Content source,
      Map<String, Content> references) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(VERSION);
    write(out, importer);
    write(out, options);
    write(out, transforms);
    write(out, source);
    write(out, references.size(), Integer.BYTES);
    for (Map.Entry<String, Content> reference : references.entrySet()) {
      write(out, reference.getKey());
      write(out, reference.getValue());
    }
    return new Origin(out.toByteArray());
  }

  /** Returns null if the bytes are empty, malformed or of another version: all of them a miss. */
  public static @Nullable Origin parse(byte[] bytes) {
    try {
      return bytes.length > 0 && bytes[0] == VERSION ? new Origin(bytes) : null;
    } catch (IndexOutOfBoundsException malformed) {
      return null;
    }
  }

  /** Returns the origin of a model, or null if there is no model or it has none. */
  public static @Nullable Origin of(@Nullable Model model) {
    return model == null ? null : parse(ModelAccess.origin(model));
  }

  /** Returns that of the model under a key, fresh or not, as {@link #of(Model)} does. */
  public static @Nullable Origin of(ModelStore store, String key) {
    byte[] bytes = StoreAccess.peekOrigin(store, key);
    return bytes == null ? null : parse(bytes);
  }

  /** Steps over some bytes, and returns where they start. */
  private int take(int length) {
    if (length > bytes.length - at) {
      throw new IndexOutOfBoundsException();
    }
    at += length;
    return at - length;
  }

  private int int32(int i) {
    return (bytes[i] & 0xFF)
        | (bytes[i + 1] & 0xFF) << 8
        | (bytes[i + 2] & 0xFF) << 16
        | bytes[i + 3] << 24;
  }

  private int count(int leastItemBytes) {
    int count = int32(take(Integer.BYTES));
    if (count < 0 || count > (bytes.length - at) / leastItemBytes) {
      throw new IndexOutOfBoundsException();
    }
    return count;
  }

  private String text() {
    int length = count(1);
    return length == 0 ? "" : new String(bytes, take(length), length, StandardCharsets.UTF_8);
  }

  private Content contentAt(int start) {
    long size = (int32(start) & 0xFFFF_FFFFL) | (long) int32(start + Integer.BYTES) << Integer.SIZE;
    return new Content(size, Arrays.copyOfRange(bytes, start + Long.BYTES, start + CONTENT_BYTES));
  }

  private static void write(ByteArrayOutputStream out, String text) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    write(out, utf8.length, Integer.BYTES);
    out.writeBytes(utf8);
  }

  private static void write(ByteArrayOutputStream out, Content content) {
    write(out, content.size(), Long.BYTES);
    out.writeBytes(content.sha256());
  }

  private static void write(ByteArrayOutputStream out, long value, int width) {
    for (int i = 0; i < width; i++) {
      out.write((int) (value >>> (Byte.SIZE * i)));
    }
  }

  public byte[] bytes() {
    return bytes;
  }

  long hash() {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, bytes.length);
    return crc.getValue();
  }

  public String importer() {
    return importer;
  }

  public String options() {
    return options;
  }

  public String transforms() {
    return transforms;
  }

  public Content source() {
    return contentAt(sourceAt);
  }

  /** Returns whether the importer went on after a reference was refused. */
  public boolean hasRefusal() {
    for (int start : contentsAt) {
      if (contentAt(start).matches(Content.REFUSED)) {
        return true;
      }
    }
    return false;
  }

  public int referenceCount() {
    return references.length;
  }

  public String reference(int index) {
    return references[index];
  }

  public Content content(int index) {
    return contentAt(contentsAt[index]);
  }
}
