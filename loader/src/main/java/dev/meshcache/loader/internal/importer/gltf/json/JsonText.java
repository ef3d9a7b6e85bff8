package dev.meshcache.loader.internal.importer.gltf.json;

import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Turns JSON as editors save it into bare UTF-8, in which a data URI can be read in place. */
public final class JsonText {
  private static final int CHUNK_CHARS = 8192;
  private static final int END_OF_FILE_MARK = 0x1A;

  private JsonText() {}

  /** Returns the text without byte-order mark and padding, converted if it is UTF-16 or UTF-32. */
  public static ByteBuffer utf8(ByteBuffer stored, SourceFiles source) {
    Charset wide = wideCharset(stored);
    ByteBuffer text = wide == null ? stored : convert(stored, wide, source);
    int start = 0;
    int end = text.limit();
    while (end - start >= 3
        && text.get(start) == (byte) 0xEF
        && text.get(start + 1) == (byte) 0xBB
        && text.get(start + 2) == (byte) 0xBF) {
      start += 3;
    }
    while (end > start
        && (isBlank(text.get(end - 1))
            || text.get(end - 1) == 0
            || text.get(end - 1) == END_OF_FILE_MARK)) {
      end--;
    }
    int first = start;
    while (first < end && isBlank(text.get(first))) {
      first++;
    }
    if (first == end || text.get(first) != '{') {
      throw new IllegalArgumentException(
          "is not glTF: it starts with neither a GLB header nor a JSON object");
    }
    return text.slice(start, end - start);
  }

  /** Returns the text converted from Windows' western code page, or null if it is valid UTF-8. */
  public static @Nullable ByteBuffer fromWindows1252(ByteBuffer text, SourceFiles source) {
    CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
    ByteBuffer rest = text.duplicate();
    CharBuffer chunk = CharBuffer.allocate(CHUNK_CHARS);
    CoderResult result;
    do {
      result = decoder.decode(rest, chunk.clear(), false);
    } while (result.isOverflow());
    return result.isError() ? convert(text, Charset.forName("windows-1252"), source) : null;
  }

  private static boolean isBlank(byte b) {
    return b == ' ' || b == '\n' || b == '\r' || b == '\t';
  }

  /** JSON starts with ASCII, so zeros or a byte-order mark in the first bytes give the encoding. */
  private static @Nullable Charset wideCharset(ByteBuffer text) {
    if (text.limit() < Integer.BYTES) {
      return null;
    }
    int head = text.duplicate().order(ByteOrder.BIG_ENDIAN).getInt(0);
    if (head >>> 16 == 0) {
      return Charset.forName("UTF-32BE");
    } else if ((head & 0xFFFF) == 0) {
      return Charset.forName("UTF-32LE");
    } else if (head >>> 16 == 0xFEFF || head >>> 24 == 0) {
      return StandardCharsets.UTF_16BE;
    } else if (head >>> 16 == 0xFFFE || (head & 0xFF0000) == 0) {
      return StandardCharsets.UTF_16LE;
    }
    return null;
  }

  private static ByteBuffer convert(ByteBuffer text, Charset charset, SourceFiles source) {
    ByteBuffer converted = source.allocate(convert(text, charset, (ByteBuffer) null));
    convert(text, charset, converted);
    return converted.flip();
  }

  /** Returns the size in UTF-8, and writes it if there is a target. */
  private static long convert(ByteBuffer text, Charset charset, @Nullable ByteBuffer target) {
    CharsetDecoder decoder =
        charset
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE);
    CharsetEncoder encoder =
        StandardCharsets.UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE);
    ByteBuffer rest = text.duplicate();
    CharBuffer chars = CharBuffer.allocate(CHUNK_CHARS);
    ByteBuffer bytes = ByteBuffer.allocate(3 * CHUNK_CHARS);
    long size = 0;
    boolean more = true;
    while (more) {
      more = decoder.decode(rest, chars, true).isOverflow();
      encoder.encode(chars.flip(), bytes.clear(), !more);
      chars.compact();
      size += bytes.position();
      if (target != null) {
        target.put(bytes.flip());
      }
    }
    return size;
  }
}
