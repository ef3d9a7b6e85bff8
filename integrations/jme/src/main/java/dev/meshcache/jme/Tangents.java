package dev.meshcache.jme;

import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.IndexBuffer;
import java.util.Arrays;

/**
 * Gives a list of triangles tangents by MikkTSpace's rule: the mean of each triangle's direction of
 * rising U, weighted by its angle at the vertex. The engine's generator also finds where to split
 * vertices, which it then cannot do, and that search takes longer than all the rest of a load.
 */
final class Tangents {
  private final float[] positions;
  private final float[] normals;
  private final float[] uvs;
  // For each vertex, the first one with the same position, normal and coordinates.
  private final int[] welded;
  // Two vectors for each vertex, because mirrored triangles would cancel the others out.
  private final float[] sums;
  private final boolean[] mirrored;
  private final float[] along = new float[3];
  private final float[] edge = new float[3];
  private final float[] otherEdge = new float[3];

  private Tangents(Mesh mesh) {
    positions = floats(mesh, VertexBuffer.Type.Position, 3);
    normals = floats(mesh, VertexBuffer.Type.Normal, 3);
    uvs = floats(mesh, VertexBuffer.Type.TexCoord, 2);
    welded = new int[mesh.getVertexCount()];
    sums = new float[6 * welded.length];
    mirrored = new boolean[welded.length];
    int[] table = new int[Integer.highestOneBit(welded.length + 1) * 4];
    Arrays.fill(table, -1);
    for (int vertex = 0; vertex < welded.length; vertex++) {
      welded[vertex] = firstEqual(vertex, table);
    }
  }

  static void addTo(Mesh mesh) {
    Tangents tangents = new Tangents(mesh);
    IndexBuffer corners = mesh.getIndicesAsList();
    for (int i = 0, end = corners.size() - 2; i < end; i += 3) {
      tangents.addTriangle(corners.get(i), corners.get(i + 1), corners.get(i + 2));
    }
    float[] result = new float[4 * mesh.getVertexCount()];
    for (int vertex = 0; vertex < mesh.getVertexCount(); vertex++) {
      tangents.write(vertex, result);
    }
    mesh.setBuffer(VertexBuffer.Type.Tangent, 4, result);
  }

  private int firstEqual(int vertex, int[] table) {
    int hash = hash(hash(hash(0, positions, 3, vertex), normals, 3, vertex), uvs, 2, vertex);
    for (int slot = hash & (table.length - 1); ; slot = (slot + 1) & (table.length - 1)) {
      int other = table[slot];
      if (other < 0) {
        table[slot] = vertex;
        return vertex;
      }
      if (equal(positions, 3, vertex, other)
          && equal(normals, 3, vertex, other)
          && equal(uvs, 2, vertex, other)) {
        return other;
      }
    }
  }

  private void addTriangle(int a, int b, int c) {
    float vToB = uvs[2 * b + 1] - uvs[2 * a + 1];
    float vToC = uvs[2 * c + 1] - uvs[2 * a + 1];
    float area = (uvs[2 * b] - uvs[2 * a]) * vToC - (uvs[2 * c] - uvs[2 * a]) * vToB;
    if (area == 0) {
      return;
    }
    float sign = Math.signum(area);
    float x = sign * (vToC * offset(a, b, 0) - vToB * offset(a, c, 0));
    float y = sign * (vToC * offset(a, b, 1) - vToB * offset(a, c, 1));
    float z = sign * (vToC * offset(a, b, 2) - vToB * offset(a, c, 2));
    addCorner(a, b, c, x, y, z, area < 0);
    addCorner(b, c, a, x, y, z, area < 0);
    addCorner(c, a, b, x, y, z, area < 0);
  }

  private void addCorner(
      int vertex, int next, int previous, float x, float y, float z, boolean mirror) {
    if (project(vertex, x, y, z, along)
        && projectEdge(vertex, next, edge)
        && projectEdge(vertex, previous, otherEdge)) {
      float angle = acos(edge[0] * otherEdge[0] + edge[1] * otherEdge[1] + edge[2] * otherEdge[2]);
      mirrored[vertex] = mirror;
      int sum = sumOf(vertex);
      sums[sum] += angle * along[0];
      sums[sum + 1] += angle * along[1];
      sums[sum + 2] += angle * along[2];
    }
  }

  private void write(int vertex, float[] result) {
    // A vertex whose own triangles cover no part of the image follows an equal one, mirrored or
    // not.
    mirrored[vertex] |= isEmpty(6 * welded[vertex]) && !isEmpty(6 * welded[vertex] + 3);
    int sum = sumOf(vertex);
    // Where the coordinates give no direction, any will do that lies in the surface.
    if (project(vertex, sums[sum], sums[sum + 1], sums[sum + 2], along)
        || project(vertex, 1, 0, 0, along)
        || project(vertex, 0, 1, 0, along)) {
      System.arraycopy(along, 0, result, 4 * vertex, 3);
    }
    // glTF's V runs down the image, so its bitangent is the opposite of MikkTSpace's.
    result[4 * vertex + 3] = mirrored[vertex] ? 1 : -1;
  }

  private boolean isEmpty(int sum) {
    return sums[sum] == 0 && sums[sum + 1] == 0 && sums[sum + 2] == 0;
  }

  private int sumOf(int vertex) {
    return 6 * welded[vertex] + (mirrored[vertex] ? 3 : 0);
  }

  private float offset(int from, int to, int axis) {
    return positions[3 * to + axis] - positions[3 * from + axis];
  }

  private boolean projectEdge(int from, int to, float[] unit) {
    return project(from, offset(from, to, 0), offset(from, to, 1), offset(from, to, 2), unit);
  }

  /** Finds a vector's direction in the surface at a vertex, or returns false if it has none. */
  private boolean project(int vertex, float x, float y, float z, float[] unit) {
    int n = 3 * vertex;
    double out = x * normals[n] + y * normals[n + 1] + z * normals[n + 2];
    double flatX = x - out * normals[n];
    double flatY = y - out * normals[n + 1];
    double flatZ = z - out * normals[n + 2];
    double scale = 1 / Math.sqrt(flatX * flatX + flatY * flatY + flatZ * flatZ);
    unit[0] = (float) (flatX * scale);
    unit[1] = (float) (flatY * scale);
    unit[2] = (float) (flatZ * scale);
    return scale > 0 && scale < Double.POSITIVE_INFINITY;
  }

  /** Abramowitz and Stegun's 4.4.45, good to 0.0001. {@code Math.acos} is a slow native call. */
  private static float acos(float cosine) {
    float x = Math.min(1, Math.abs(cosine));
    float angle =
        (float) Math.sqrt(1 - x)
            * (1.5707288f + x * (-0.2121144f + x * (0.074261f - 0.0187293f * x)));
    return cosine < 0 ? (float) Math.PI - angle : angle;
  }

  private static int hash(int seed, float[] values, int width, int vertex) {
    int hash = seed;
    for (int i = width * vertex; i < width * (vertex + 1); i++) {
      // Adding 0 turns -0 into 0.
      hash = (hash + Float.floatToRawIntBits(values[i] + 0f)) * 0x9E3779B1;
      hash ^= hash >>> 15;
    }
    return hash;
  }

  private static boolean equal(float[] values, int width, int vertex, int other) {
    for (int i = 0; i < width; i++) {
      float a = values[width * vertex + i];
      float b = values[width * other + i];
      // Vertices of NaN must match too, or they would all queue at one slot.
      if (a != b && Float.compare(a, b) != 0) {
        return false;
      }
    }
    return true;
  }

  private static float[] floats(Mesh mesh, VertexBuffer.Type type, int width) {
    float[] values = new float[width * mesh.getVertexCount()];
    mesh.getFloatBuffer(type).get(0, values);
    return values;
  }
}
