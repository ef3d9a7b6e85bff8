package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Geometry;
import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.draco.DracoMesh;
import dev.meshcache.loader.internal.source.SourceFiles;

/** What the glTF reader needs Assimp for, which may run in another process. */
public interface NativeDecoders {
  /** Reads glTF 1.0, as text or binary, whatever the file's name. */
  ModelData readVersion1(SourceFiles source);

  /**
   * Decodes a Draco mesh of a model: triangles with 32-bit indices, vertices in Draco's order, and
   * the wanted attributes in their order, not normalised and named by their position.
   *
   * @throws IllegalArgumentException if it cannot be decoded; the caller knows the place
   */
  Geometry decodeDraco(DracoMesh mesh, SourceFiles source);
}
