package dev.meshcache.loader.internal.importer.gltf.json;

import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;

/** Data embedded in a JSON string, decoded piece by piece straight from the file's bytes. */
public final class DataUri implements Uri {
  private static final String SCHEME = "data:";
  private static final int MAX_HEADER_CHARS = 256;
  private static final int CHUNK_CHARS = 8192;
  private static final int END = -1;

  private final ByteBuffer text;
  private int at;
  private String mediaType = "";

  /** {@code text} starts inside a string that the JSON parser accepts, and runs on past its end. */
  DataUri(ByteBuffer text) {
    this.text = text;
  }

  /** Returns whether a string, which the parser has not checked yet, begins with the scheme. */
  static boolean startsAt(ByteBuffer text) {
    try {
      return new DataUri(text).skipScheme();
    } catch (IndexOutOfBoundsException | NumberFormatException leftToTheParser) {
      return false;
    }
  }

  private boolean skipScheme() {
    at = 0;
    for (int i = 0; i < SCHEME.length(); i++) {
      if (Character.toLowerCase(next()) != SCHEME.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public String path() {
    return "";
  }

  /** Returns the type that the URI declares, once it is loaded. */
  public String mediaType() {
    return mediaType;
  }

  @Override
  public ByteBuffer load(SourceFiles source) {
    skipScheme();
    StringBuilder header = new StringBuilder();
    for (int c = next(); c != ','; c = next()) {
      if (c == END || header.length() == MAX_HEADER_CHARS) {
        throw new IllegalArgumentException("its data URI has no comma before the data");
      }
      header.append(Character.toLowerCase((char) c));
    }
    int parameters = header.indexOf(";");
    mediaType = parameters < 0 ? header.toString() : header.substring(0, parameters);
    int chars = end() - at;
    ByteBuffer bytes =
        header.toString().endsWith(";base64")
            ? base64(source.allocate((chars + 3L) / 4 * 3))
            : plain(source.allocate(chars));
    return bytes.flip().slice().order(ByteOrder.LITTLE_ENDIAN);
  }

  private int end() {
    int end = at;
    for (byte b = text.get(end); b != '"'; b = text.get(end)) {
      end += b == '\\' ? 2 : 1;
    }
    return end;
  }

  private ByteBuffer plain(ByteBuffer target) {
    for (int c = next(); c != END; c = next()) {
      target.put((byte) c);
    }
    return target;
  }

  private ByteBuffer base64(ByteBuffer target) {
    byte[] chunk = new byte[CHUNK_CHARS];
    int size = 0;
    try {
      for (int c = next(); c != END; c = next()) {
        // Line breaks come from MIME encoders, and - and _ from URL-safe ones.
        if (c > ' ') {
          chunk[size++] = (byte) (c == '-' ? '+' : c == '_' ? '/' : Math.min(c, 0x7F));
        }
        if (size == CHUNK_CHARS) {
          target.put(Base64.getDecoder().decode(chunk));
          size = 0;
        }
      }
      return target.put(Base64.getDecoder().decode(Arrays.copyOf(chunk, size)));
    } catch (IllegalArgumentException invalid) {
      throw new IllegalArgumentException(
          "its data URI is not valid base64: " + invalid.getMessage(), invalid);
    }
  }

  /** Returns the next character, with JSON's and the URI's escapes undone. */
  private int next() {
    int c = text.get(at++) & 0xFF;
    if (c == '"') {
      return END;
    } else if (c == '%'
        && HexFormat.isHexDigit(text.get(at))
        && HexFormat.isHexDigit(text.get(at + 1))) {
      return hex(2);
    } else if (c != '\\') {
      return c;
    }
    int escaped = text.get(at++);
    return switch (escaped) {
      case 'u' -> hex(4);
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'f' -> '\f';
      case 'b' -> '\b';
      default -> escaped;
    };
  }

  private int hex(int digits) {
    int value = 0;
    for (int i = 0; i < digits; i++) {
      value = value << 4 | HexFormat.fromHexDigit(text.get(at++));
    }
    return value;
  }
}
