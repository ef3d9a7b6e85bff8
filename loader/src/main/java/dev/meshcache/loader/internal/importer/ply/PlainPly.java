package dev.meshcache.loader.internal.importer.ply;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.assimp.SceneConverter;
import dev.meshcache.loader.internal.importer.prepared.Corrections;
import dev.meshcache.loader.internal.importer.prepared.MaterialCorrections;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.prepared.PreparedFile;
import dev.meshcache.loader.internal.importer.text.GrowingBuffer;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes polygons as the one dialect of PLY that Assimp reads without fault: little-endian floats
 * under their usual names. A vertex is given as {@link #SLOTS} values.
 */
public final class PlainPly {
  public static final int NORMAL = 3;
  public static final int UV = 6;
  public static final int COLOR = 8;
  static final int SLOTS = 12;
  private static final List<String> NAMES =
      List.of("x", "y", "z", "nx", "ny", "nz", "s", "t", "red", "green", "blue", "alpha");

  /** Written here, joined, and read by Assimp. */
  private static final int COPIES = 4;

  private final ParserBudget budget;
  private final int[] slots;
  private final long declaredVertices;
  private final GrowingBuffer vertices = new GrowingBuffer(0);
  private final GrowingBuffer faces = new GrowingBuffer(0);
  private final float[] corner = new float[SLOTS];
  private int vertexCount;
  private int faceCount;

  public PlainPly(
      SourceFiles source, long declaredVertices, boolean normals, boolean uvs, boolean colors) {
    this.budget = new ParserBudget(source);
    this.declaredVertices = declaredVertices;
    this.slots =
        IntStream.range(0, SLOTS)
            .filter(slot -> slot < NORMAL || (slot < UV ? normals : slot < COLOR ? uvs : colors))
            .toArray();
  }

  /** Returns a vertex at the origin, in opaque white. */
  public static float[] blankVertex() {
    float[] values = new float[SLOTS];
    Arrays.fill(values, COLOR, SLOTS, 1);
    return values;
  }

  public void vertex(float[] values) {
    budget.spend((double) COPIES * Float.BYTES * slots.length);
    // Assimp takes a first byte that looks like a line end for part of the header.
    vertices.put(1);
    for (int slot : slots) {
      vertices.float32(values[slot]);
    }
    vertexCount++;
  }

  /** Adds a polygon or a line, with its own u, v pairs and its own colour, if it has them. */
  public void face(double[] indices, int count, double @Nullable [] uvs, float @Nullable [] color) {
    if (count == 0) {
      return;
    }
    budget.spend(ParserBudget.FACE + (double) COPIES * Integer.BYTES * count);
    faces.int32(count);
    for (int i = 0; i < count; i++) {
      if (!(indices[i] >= 0 && indices[i] < declaredVertices)) {
        throw new IllegalArgumentException(
            "refers to vertex "
                + (long) indices[i]
                + ", but the vertices are 0 to "
                + (declaredVertices - 1));
      }
      if (uvs == null && color == null) {
        faces.int32((int) indices[i]);
        continue;
      }
      load((int) indices[i]);
      if (uvs != null) {
        corner[UV] = (float) uvs[2 * i];
        corner[UV + 1] = (float) uvs[2 * i + 1];
      }
      if (color != null) {
        System.arraycopy(color, COLOR, corner, COLOR, SLOTS - COLOR);
      }
      faces.int32(vertexCount);
      vertex(corner);
    }
    faceCount++;
  }

  /** Has Assimp read what was written. The format's name is for messages. */
  public ModelData toModel(SourceFiles source, String format, @Nullable String texture) {
    PreparedFile file = new PreparedFile(format, "ply", finish());
    return SceneConverter.read(source, file, new OneMaterial(texture));
  }

  /** These files have no materials, and at most one texture. */
  private record OneMaterial(@Nullable String onlyTexture)
      implements Corrections, MaterialCorrections {
    @Override
    public MaterialCorrections materials() {
      return this;
    }

    @Override
    public boolean isMadeUp(String name) {
      return true;
    }
  }

  private ByteBuffer finish() {
    if (vertexCount == 0) {
      throw new IllegalArgumentException("has no vertices");
    }
    GrowingBuffer out = new GrowingBuffer(1024L + vertices.size() + faces.size());
    out.text("ply\nformat binary_little_endian 1.0\nelement vertex " + vertexCount + "\n");
    out.text("property uchar pad\n");
    for (int slot : slots) {
      out.text("property float " + NAMES.get(slot) + "\n");
    }
    if (faceCount > 0) {
      out.text("element face " + faceCount + "\nproperty list uint uint vertex_indices\n");
    }
    return out.text("end_header\n").put(vertices.bytes()).put(faces.bytes()).bytes();
  }

  private void load(int vertex) {
    if (vertexCount < declaredVertices) {
      throw new IllegalArgumentException("has a colour or texture, and comes before the vertices");
    }
    int at = vertex * (1 + Float.BYTES * slots.length) + 1;
    for (int i = 0; i < slots.length; i++) {
      corner[slots[i]] = vertices.floatAt(at + Float.BYTES * i);
    }
  }
}
