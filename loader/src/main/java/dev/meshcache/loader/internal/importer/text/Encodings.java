package dev.meshcache.loader.internal.importer.text;

import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns text in the encodings that editors and exporters save into UTF-8. */
public final class Encodings {
  public static final Charset WESTERN = Charset.forName("windows-1252");

  private static final int CHUNK_CHARS = 8192;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final String UTF_8_MARK = "\u00EF\u00BB\u00BF";
  private static final List<String> OTHER_CODE_PAGES =
      List.of(
          "windows-31j",
          "GBK",
          "windows-1251",
          "windows-1250",
          "x-windows-949",
          "Big5",
          "windows-1253",
          "windows-1254",
          "x-MacRoman",
          "IBM850");

  /** Windows-1252 with its five holes filled, so that the bytes can be recovered. */
  private static final String HIGH_HALF = highHalf();

  private Encodings() {}

  /** Returns the text as UTF-8 without a byte-order mark; a view, if it was UTF-8 already. */
  public static ByteBuffer utf8(ByteBuffer text) {
    Charset wide = wideCharset(text);
    ByteBuffer narrow = withoutMark(wide == null ? text : transcode(text, wide));
    return isUtf8(narrow) ? narrow : mendLines(narrow);
  }

  /** Returns a view of UTF-8 without its byte-order mark, of which tools can leave several. */
  public static ByteBuffer withoutMark(ByteBuffer text) {
    int start = 0;
    while (ByteSearch.matches(text, start, UTF_8_MARK)) {
      start += UTF_8_MARK.length();
    }
    return start == 0 ? text : text.slice(start, text.limit() - start);
  }

  /** Returns a name that is in UTF-8 or, failing that, in Windows-1252. */
  public static String name(ByteBuffer bytes) {
    if (isUtf8(bytes)) {
      return StandardCharsets.UTF_8.decode(bytes.duplicate()).toString();
    }
    StringBuilder name = new StringBuilder();
    for (int i = bytes.position(); i < bytes.limit(); i++) {
      byte b = bytes.get(i);
      name.append(b >= 0 ? (char) b : HIGH_HALF.charAt(b + 128));
    }
    return name.toString();
  }

  /** Returns what a name that was read as Windows-1252 says in other legacy code pages. */
  public static Set<String> otherReadings(String name) {
    byte[] bytes = new byte[name.length()];
    for (int i = 0; i < bytes.length; i++) {
      char c = name.charAt(i);
      if (c >= 128 && HIGH_HALF.indexOf(c) < 0) {
        return Set.of();
      }
      bytes[i] = (byte) (c < 128 ? c : 128 + HIGH_HALF.indexOf(c));
    }
    Set<String> readings = new LinkedHashSet<>();
    if (!isUtf8(ByteBuffer.wrap(bytes))) {
      for (String codePage : OTHER_CODE_PAGES) {
        if (Charset.isSupported(codePage)) {
          readings.add(new String(bytes, Charset.forName(codePage)));
        }
      }
    }
    readings.removeIf(reading -> reading.equals(name) || reading.indexOf('\uFFFD') >= 0);
    return readings;
  }

  public static boolean isUtf8(ByteBuffer bytes) {
    return decodesAsUtf8(bytes, true);
  }

  /** Like {@link #isUtf8}, for text that may be cut short in the middle of a character. */
  public static boolean isStartOfUtf8(ByteBuffer bytes) {
    return decodesAsUtf8(bytes, false);
  }

  /** Converts text to UTF-8, replacing what the charset does not allow. */
  public static ByteBuffer transcode(ByteBuffer text, Charset charset) {
    GrowingBuffer out = new GrowingBuffer(text.remaining());
    transcodeInChunks(text, charset, out::put);
    return out.bytes();
  }

  /** Converts text to UTF-8 in a buffer of just its size, which counts towards the limits. */
  public static ByteBuffer transcode(ByteBuffer text, Charset charset, SourceFiles source) {
    ByteBuffer out = source.allocate(transcodeInChunks(text, charset, chunk -> {}));
    transcodeInChunks(text, charset, out::put);
    return out.flip();
  }

  /** Recognises UTF-16 and UTF-32 by their mark, or by the zeros beside the first characters. */
  public static @Nullable Charset wideCharset(ByteBuffer text) {
    if (text.limit() < 4) {
      return null;
    }
    int zeros = 0;
    for (int i = 0; i < 4; i++) {
      zeros = zeros << 1 | (text.get(i) == 0 ? 1 : 0);
    }
    if (ByteSearch.startsWith(text, "\u00FF\u00FE\0\0") || zeros == 0b0111) {
      return Charset.forName("UTF-32LE");
    }
    if (ByteSearch.startsWith(text, "\0\0\u00FE\u00FF") || zeros == 0b1110) {
      return Charset.forName("UTF-32BE");
    }
    if (ByteSearch.startsWith(text, "\u00FF\u00FE") || zeros == 0b0101) {
      return StandardCharsets.UTF_16LE;
    }
    return ByteSearch.startsWith(text, "\u00FE\u00FF") || zeros == 0b1010
        ? StandardCharsets.UTF_16BE
        : null;
  }

  private static boolean decodesAsUtf8(ByteBuffer bytes, boolean complete) {
    int at = bytes.position();
    // Most files are ASCII throughout, and the decoder is slow outside the heap.
    while (bytes.limit() - at >= Long.BYTES && (bytes.getLong(at) & HIGH_BITS) == 0) {
      at += Long.BYTES;
    }
    CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
    ByteBuffer in = bytes.duplicate().position(at);
    CharBuffer out = CharBuffer.allocate(Math.min(in.remaining(), CHUNK_CHARS) + 2);
    CoderResult result;
    do {
      result = decoder.decode(in, out.clear(), complete);
    } while (result.isOverflow());
    return !result.isError();
  }

  /** Returns the size in UTF-8. */
  private static long transcodeInChunks(
      ByteBuffer text, Charset charset, Consumer<ByteBuffer> out) {
    CharsetDecoder decoder =
        charset
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE);
    ByteBuffer in = text.duplicate();
    CharBuffer chunk = CharBuffer.allocate(CHUNK_CHARS);
    long size = 0;
    while (in.hasRemaining()) {
      decoder.decode(in, chunk.clear(), true);
      byte[] utf8 = chunk.flip().toString().getBytes(StandardCharsets.UTF_8);
      out.accept(ByteBuffer.wrap(utf8));
      size += utf8.length;
    }
    return size;
  }

  /** Goes line by line, because an exporter's comment and the artist's names may differ. */
  private static ByteBuffer mendLines(ByteBuffer text) {
    GrowingBuffer out = new GrowingBuffer(text.limit());
    int start = 0;
    boolean ascii = true;
    for (int at = 0; at < text.limit(); at++) {
      byte b = text.get(at);
      ascii &= b >= 0;
      if (b == '\n' || b == '\r' || at == text.limit() - 1) {
        ByteBuffer line = text.slice(start, at + 1 - start);
        if (ascii) {
          out.put(line);
        } else {
          out.text(name(line));
        }
        start = at + 1;
        ascii = true;
      }
    }
    return out.bytes();
  }

  private static String highHalf() {
    StringBuilder half = new StringBuilder();
    for (int b = 128; b < 256; b++) {
      char c = new String(new byte[] {(byte) b}, WESTERN).charAt(0);
      half.append(c == '\uFFFD' ? (char) b : c);
    }
    return half.toString();
  }
}
