package dev.meshcache.loader.internal.importer;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.assimp.AssimpImporter;
import dev.meshcache.loader.internal.importer.gltf.GltfImporter;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The built-in importers of one cache, by extension: lower case, without the dot. */
public final class BuiltInImporters implements AutoCloseable {
  private final AssimpImporter assimp;
  private final GltfImporter gltf;

  /** Takes the time limit of imports in a child JVM, or null to run them in this one. */
  public BuiltInImporters(@Nullable Duration isolation) {
    assimp = isolation == null ? new AssimpImporter() : new AssimpImporter(isolation);
    gltf = new GltfImporter(assimp);
  }

  /** Returns the importer's version, or null if there is none. Every hit asks, so it is cheap. */
  public @Nullable String version(String extension) {
    if (gltf.extensions().contains(extension)) {
      return gltf.version();
    }
    return assimp.extensions().contains(extension) ? assimp.version() : null;
  }

  /** Reads a file whose extension has a {@link #version}. */
  public ModelData read(String extension, SourceFiles source) throws IOException {
    return gltf.extensions().contains(extension) ? gltf.read(source) : assimp.read(source);
  }

  @Override
  public void close() {
    assimp.close();
  }
}
