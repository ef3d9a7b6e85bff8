package dev.meshcache.loader.internal.importer.text;

import dev.meshcache.loader.internal.source.SourceFiles;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Finds the file behind a name whose encoding the model does not state. */
public final class FileLookup {
  private FileLookup() {}

  /** Tries the name as it was read, and then as other code pages would read it. */
  public static @Nullable ByteBuffer find(SourceFiles source, String reference) {
    ByteBuffer found = source.find(reference);
    if (found != null) {
      return found;
    }
    for (String reading : Encodings.otherReadings(reference)) {
      found = source.find(reading);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /** Like {@link #find}, for a reference that may have percent escapes. */
  public static @Nullable ByteBuffer findUri(SourceFiles source, String uri) {
    String path = unescaped(uri);
    ByteBuffer found = path.equals(uri) ? null : source.find(path);
    return found != null ? found : find(source, uri);
  }

  /** Decodes percent escapes, and leaves a percent sign that starts none. */
  public static String unescaped(String uri) {
    String escaped = uri.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
    return URLDecoder.decode(escaped, StandardCharsets.UTF_8);
  }
}
