package dev.meshcache.loader.internal.importer.gltf.json;

import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A reference to another file. The specification wants it percent-encoded, and many exporters write
 * the plain path, so both readings are tried.
 *
 * @param text the URI as it is written
 */
public record FileUri(String text) implements Uri {
  @Override
  public @Nullable ByteBuffer load(SourceFiles source) {
    String raw = withoutScheme();
    if (raw.isEmpty()) {
      return null;
    }
    String decoded = decode(raw);
    ByteBuffer bytes = source.find(decoded);
    return bytes != null || decoded.equals(raw) ? bytes : source.find(raw);
  }

  @Override
  public String path() {
    return decode(withoutScheme()).replace('\\', '/');
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileUri that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  /** Turns a local {@code file:} URI into its path. One with a host stays a network reference. */
  private String withoutScheme() {
    if (!text.regionMatches(true, 0, "file:///", 0, 8)) {
      return text;
    }
    boolean hasDrive = text.startsWith(":", 9);
    return text.substring(hasDrive ? 8 : 7);
  }

  /** Unlike in a web form, a plus stays a plus, and a percent sign that starts no escape stays. */
  private static String decode(String text) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    int size = 0;
    for (int at = 0; at < bytes.length; at++) {
      if (bytes[at] == '%'
          && at + 2 < bytes.length
          && HexFormat.isHexDigit(bytes[at + 1])
          && HexFormat.isHexDigit(bytes[at + 2])) {
        bytes[size++] =
            (byte)
                (HexFormat.fromHexDigit(bytes[at + 1]) << 4
                    | HexFormat.fromHexDigit(bytes[at + 2]));
        at += 2;
      } else {
        bytes[size++] = bytes[at];
      }
    }
    String decoded = new String(bytes, 0, size, StandardCharsets.UTF_8);
    return decoded.indexOf('\uFFFD') >= 0 || decoded.indexOf(0) >= 0 ? text : decoded;
  }
}
