package dev.meshcache.internal.natives.assimp;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mesh of one material. Its streams hold floats: four a vertex for colours, and three for all the
 * others, texture coordinates included. A stream that the mesh lacks is null.
 *
 * @param material a position in {@link AssimpScene#materials}, which Assimp has not checked
 */
public record AssimpMesh(
    String name,
    int material,
    int vertexCount,
    @Nullable ByteBuffer positions,
    @Nullable ByteBuffer normals,
    @Nullable ByteBuffer tangents,
    @Nullable ByteBuffer bitangents,
    List<ByteBuffer> uvSets,
    List<ByteBuffer> colorSets,
    Faces faces,
    List<Bone> bones,
    List<Target> targets) {
  public static final int VECTOR_BYTES = 3 * Float.BYTES;
  public static final int COLOR_BYTES = 4 * Float.BYTES;

  /** Points, lines and polygons. Assimp allocates each on its own, so no buffer spans them. */
  public interface Faces {
    /** Returns the number of faces. A point cloud has none. */
    int count();

    /** Returns the number of a face's corners. */
    int size(int face);

    int index(int face, int corner);
  }

  /**
   * A node's influence on the mesh.
   *
   * @param inverseBind a matrix, row by row
   * @param weights pairs of a vertex's number, which Assimp has not checked, and its weight
   */
  public record Bone(String name, FloatBuffer inverseBind, ByteBuffer weights) {
    public static final int WEIGHT_BYTES = Integer.BYTES + Float.BYTES;

    public int weightCount() {
      return weights.limit() / WEIGHT_BYTES;
    }

    public int vertex(int pair) {
      return weights.getInt(pair * WEIGHT_BYTES);
    }

    public float weight(int pair) {
      return weights.getFloat(pair * WEIGHT_BYTES + Integer.BYTES);
    }
  }

  /** A morph target, whose streams replace those of the mesh. */
  public record Target(
      String name,
      float weight,
      int vertexCount,
      @Nullable ByteBuffer positions,
      @Nullable ByteBuffer normals) {}

  /**
   * Checks that every face refers to vertices that exist, which Assimp's importers do not.
   *
   * @throws IllegalArgumentException if one does not
   */
  public void checkIndices() {
    int vertices = positions == null ? 0 : vertexCount;
    for (int face = 0; face < faces.count(); face++) {
      int size = faces.size(face);
      for (int corner = 0; corner < size; corner++) {
        int index = faces.index(face, corner);
        if (Integer.compareUnsigned(index, vertices) >= 0) {
          throw new IllegalArgumentException(
              "face "
                  + face
                  + " of mesh \""
                  + name
                  + "\" refers to vertex "
                  + Integer.toUnsignedString(index)
                  + ", but there are "
                  + vertices);
        }
      }
    }
  }
}
