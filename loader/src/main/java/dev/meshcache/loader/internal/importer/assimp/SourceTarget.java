package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.internal.natives.assimp.AssimpMesh;
import dev.meshcache.loader.internal.importer.prepared.DeclaredTarget;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A morph target in Assimp's memory.
 *
 * @param vertices the number of vertices, or -1 if the target was not found
 * @param relative whether the positions and normals are displacements already
 */
record SourceTarget(
    String name,
    float weight,
    int vertices,
    @Nullable ByteBuffer positions,
    @Nullable ByteBuffer normals,
    boolean relative) {
  static SourceTarget of(AssimpMesh.Target target) {
    return new SourceTarget(
        target.name(),
        // Assimp reports 1 for a target that is at rest.
        target.weight() == 1 ? 0 : target.weight(),
        target.vertexCount(),
        target.positions(),
        target.normals(),
        false);
  }

  static SourceTarget of(String name, DeclaredTarget target, @Nullable AssimpMesh mesh) {
    return mesh == null
        ? new SourceTarget(name, target.weight(), -1, null, null, target.relative())
        : new SourceTarget(
            name,
            target.weight(),
            mesh.vertexCount(),
            mesh.positions(),
            mesh.normals(),
            target.relative());
  }
}
