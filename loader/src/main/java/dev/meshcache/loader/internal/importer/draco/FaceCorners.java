package dev.meshcache.loader.internal.importer.draco;

import dev.meshcache.internal.natives.assimp.AssimpMesh;
import dev.meshcache.loader.internal.importer.text.GrowingBuffer;
import java.nio.IntBuffer;

/** Gathers faces of one size into an index list. */
final class FaceCorners {
  private FaceCorners() {}

  /** Returns the indices of the faces with this many corners. */
  static IntBuffer of(AssimpMesh.Faces faces, int size) {
    GrowingBuffer corners = new GrowingBuffer(0);
    for (int face = 0; face < faces.count(); face++) {
      if (faces.size(face) == size) {
        for (int corner = 0; corner < size; corner++) {
          corners.int32(faces.index(face, corner));
        }
      }
    }
    return corners.bytes().asIntBuffer();
  }
}
