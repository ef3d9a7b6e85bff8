package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.assimp.AssimpImporter;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.io.IOException;
import java.util.Set;

/** Reads glTF 2.0, as text or binary. The parser's classes load only on the first import. */
public final class GltfImporter {
  private static final Set<String> EXTENSIONS = Set.of("glb", "gltf", "vrm");

  private final AssimpImporter assimp;

  public GltfImporter() {
    this(new AssimpImporter());
  }

  /** Takes the importer that decodes Draco and reads glTF 1.0. */
  public GltfImporter(AssimpImporter assimp) {
    this.assimp = assimp;
  }

  public String version() {
    return "gltf/1";
  }

  public Set<String> extensions() {
    return EXTENSIONS;
  }

  public ModelData read(SourceFiles source) throws IOException {
    return GltfReader.read(source, assimp);
  }
}
