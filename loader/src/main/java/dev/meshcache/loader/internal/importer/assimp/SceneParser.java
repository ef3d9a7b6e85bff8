package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.internal.natives.assimp.AssimpException;
import dev.meshcache.internal.natives.assimp.AssimpLibrary;
import dev.meshcache.internal.natives.assimp.AssimpScene;
import dev.meshcache.loader.internal.importer.text.Encodings;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Calls Assimp's parser, and words its failures. */
public final class SceneParser {
  private static final int SHOWN_ERROR_CHARS = 300;

  private SceneParser() {}

  /**
   * Parses a file, which like all others comes from {@code files}.
   *
   * @param format the format's name in messages
   */
  public static AssimpScene parse(
      String file, String format, Function<String, @Nullable ByteBuffer> files) {
    try {
      return AssimpLibrary.get().parse(file, files, Encodings::name);
    } catch (AssimpException e) {
      String error = String.valueOf(e.getMessage());
      String shown =
          error
              .substring(0, Math.min(error.length(), SHOWN_ERROR_CHARS))
              .replaceAll("\\p{C}", " ")
              .strip()
              .replace(file, "the file");
      throw new IllegalArgumentException("cannot be read as " + format + ": " + shown, e);
    }
  }
}
