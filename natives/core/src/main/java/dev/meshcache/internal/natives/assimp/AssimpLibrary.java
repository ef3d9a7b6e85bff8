package dev.meshcache.internal.natives.assimp;

import dev.meshcache.internal.natives.NativeLibrary;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Assimp's importers. Any number of threads may parse at once. */
public interface AssimpLibrary {
  /** Returns the binding; see {@link NativeLibrary#binding}. */
  static AssimpLibrary get() {
    return NativeLibrary.ASSIMP.binding(AssimpLibrary.class);
  }

  /**
   * Parses a file, with no post-processing. Assimp recurses as deep as the file nests, here and in
   * {@link AssimpScene#close}, so the thread's stack must have room for that.
   *
   * @param file the name of the first file to look up, whose extension chooses the importer
   * @param files the only file system that Assimp sees: a file's bytes, or null if there is none.
   *     It is called on this thread, and what it throws ends the parse and is thrown from here.
   * @param decoder makes a string of Assimp's bytes, which are in whatever encoding the file used
   * @throws AssimpException if Assimp refuses the file
   */
  AssimpScene parse(
      String file,
      Function<String, @Nullable ByteBuffer> files,
      Function<ByteBuffer, String> decoder)
      throws AssimpException;
}
