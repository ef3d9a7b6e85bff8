package dev.meshcache.loader.internal.importer.gltf.json;

import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Where the bytes of a buffer or image are. */
public sealed interface Uri permits DataUri, FileUri {
  /** Returns the bytes, or null if their file is missing. */
  @Nullable ByteBuffer load(SourceFiles source);

  /** Returns the path of the file, or an empty string for embedded data. */
  String path();
}
