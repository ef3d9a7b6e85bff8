package dev.meshcache.loader.internal.source;

import java.io.File;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * Converts between relative paths and the keys of a pack. Under {@code LANG=C} a JVM can neither
 * encode nor decode an accent in a path. A URI carries the bytes, which are then taken for UTF-8.
 */
public final class FileNames {
  private FileNames() {}

  /** Like {@link Path#resolve(String)}. */
  public static Path resolve(Path folder, String name) {
    try {
      return folder.resolve(name);
    } catch (InvalidPathException unencodable) {
      if (!hasByteNames(folder) || name.indexOf(0) >= 0) {
        throw unencodable;
      }
      HexFormat escapes = HexFormat.of().withPrefix("%");
      Path path = name.startsWith("/") ? Path.of("/") : folder;
      for (String part : name.split("/", -1)) {
        if (!part.isEmpty()) {
          URI uri =
              URI.create("file:///" + escapes.formatHex(part.getBytes(StandardCharsets.UTF_8)));
          path = path.resolve(Path.of(uri).getName(0));
        }
      }
      return path;
    }
  }

  /** Returns a relative path's text, with slashes. */
  public static String text(Path relative) {
    String text = AssetRoot.slashed(relative);
    if (text.indexOf(AssetRoot.UNDECODABLE) < 0 || !hasByteNames(relative)) {
      return text;
    }
    // The URI of a folder ends with a slash.
    String decoded = Path.of("/").resolve(relative).toUri().getPath();
    return decoded.substring(1, decoded.length() - (decoded.endsWith("/") ? 1 : 0));
  }

  private static boolean hasByteNames(Path path) {
    return FileState.isLocal(path) && File.separatorChar == '/';
  }
}
