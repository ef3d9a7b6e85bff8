package dev.meshcache.loader.internal.importer.gltf.json;

import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Turns JSON as editors save it into bare UTF-8, in which a data URI can be read in place. */
public final class JsonText {

  private static final int END_OF_FILE_MARK = 0x1A;

  private JsonText() {}

  /** Returns the text without byte-order mark and padding, converted if it is UTF-16 or UTF-32. */
  public static ByteBuffer utf8(ByteBuffer stored, SourceFiles source) {
    Charset wide = Encodings.wideCharset(stored);
    ByteBuffer text =
        Encodings.withoutMark(wide == null ? stored : Encodings.transcode(stored, wide, source));
    int end = text.limit();
    while (end > 0
        && (isBlank(text.get(end - 1))
            || text.get(end - 1) == 0
            || text.get(end - 1) == END_OF_FILE_MARK)) {
      end--;
    }
    int first = 0;
    while (first < end && isBlank(text.get(first))) {
      first++;
    }
    if (first == end || text.get(first) != '{') {
      throw new IllegalArgumentException(
          "is not glTF: it starts with neither a GLB header nor a JSON object");
    }
    return text.slice(0, end);
  }

  /** Returns the text converted from Windows' western code page, or null if it is valid UTF-8. */
  public static @Nullable ByteBuffer fromWindows1252(ByteBuffer text, SourceFiles source) {
    return Encodings.isStartOfUtf8(text)
        ? null
        : Encodings.transcode(text, Encodings.WESTERN, source);
  }

  private static boolean isBlank(byte b) {
    return b == ' ' || b == '\n' || b == '\r' || b == '\t';
  }
}
