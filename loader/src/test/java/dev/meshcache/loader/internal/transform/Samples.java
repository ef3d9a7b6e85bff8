package dev.meshcache.loader.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.Lod;
import dev.meshcache.ModelData;
import dev.meshcache.MorphTarget;
import dev.meshcache.PrimitiveData;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.loader.internal.source.Limits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.joml.Vector3d;

/** Geometry with everything that a transform must keep in step, and a plain reading of it. */
final class Samples {
  private Samples() {}

  static StreamBudget budget() {
    return new StreamBudget(ModelData.builder().build(), Limits.DEFAULT, "in a test");
  }

  /** Returns random corners over skinned, morphing vertices, many of them equal or nearly so. */
  static Geometry random(long seed, PrimitiveMode mode, int vertices, int corners) {
    Random random = new Random(seed);
    // Interleaved: position, joints, weights, and three bytes of colour before one of padding.
    ByteBuffer bytes = ByteBuffer.allocate(vertices * 24).order(ByteOrder.LITTLE_ENDIAN);
    float[] moves = new float[vertices * 3];
    for (int i = 0; i < vertices; i++) {
      int place = random.nextInt(vertices / 2 + 1);
      bytes.putFloat(place % 97).putFloat(place % 13 * 0.1f).putFloat(place * 0.01f);
      bytes.putInt(place % 3).putInt(255).put((byte) 1).put((byte) 2);
      bytes.put((byte) (random.nextInt(8) / 7)).put((byte) random.nextInt());
      moves[i * 3] = random.nextInt(8) == 0 ? 1 : 0;
    }
    // The last target, which tells vertices apart, may lie past the 16 streams of one comparison.
    List<MorphTarget> targets = new ArrayList<>();
    for (int left = vertices > 1000 ? 0 : random.nextInt(20); left >= 0; left--) {
      float[] values = left == 0 ? moves : new float[moves.length];
      targets.add(new MorphTarget(List.of(Attribute.ofFloats("POSITION", 3, values))));
    }
    ComponentType u8 = ComponentType.UNSIGNED_BYTE;
    Geometry.Builder builder =
        Geometry.builder()
            .mode(mode)
            .attribute(
                Attribute.of(
                    "POSITION", ComponentType.FLOAT, 3, false, bytes.position(0), vertices, 24))
            .attribute(Attribute.of("JOINTS_0", u8, 4, false, bytes.position(12), vertices, 24))
            .attribute(Attribute.of("WEIGHTS_0", u8, 4, true, bytes.position(16), vertices, 24))
            .attribute(Attribute.of("COLOR_0", u8, 3, true, bytes.position(20), vertices, 24))
            .morphTargets(targets);
    if (corners >= 0) {
      boolean wide = vertices > 0xFFFF || random.nextBoolean();
      builder.indices(
          wide ? IndexType.UINT32 : IndexType.UINT16, random.ints(corners, 0, vertices).toArray());
    }
    return builder.build();
  }

  /** Returns a smooth hill with normals, texture coordinates and one morph target. */
  static Geometry hill(int side) {
    FloatBuffer xyz = FloatBuffer.allocate(side * side * 3);
    FloatBuffer normals = FloatBuffer.allocate(side * side * 3);
    FloatBuffer uv = FloatBuffer.allocate(side * side * 2);
    IntBuffer indices = IntBuffer.allocate((side - 1) * (side - 1) * 6);
    for (int i = 0; i < side * side; i++) {
      float u = i % side / (side - 1f);
      float v = Math.floorDiv(i, side) / (side - 1f);
      xyz.put(3 * u).put((float) (Math.sin(3 * u) * Math.sin(3 * v))).put(3 * v);
      double dx = -Math.cos(3 * u) * Math.sin(3 * v);
      double dz = -Math.sin(3 * u) * Math.cos(3 * v);
      double length = Math.sqrt(dx * dx + 1 + dz * dz);
      normals.put((float) (dx / length)).put((float) (1 / length)).put((float) (dz / length));
      uv.put(u).put(v);
      if (u < 1 && v < 1) {
        indices.put(new int[] {i, i + side, i + 1, i + 1, i + side, i + side + 1});
      }
    }
    List<Attribute> moves =
        List.of(
            Attribute.ofFloats("POSITION", 3, normals.array()),
            Attribute.ofFloats("NORMAL", 3, normals.array()));
    return Geometry.builder()
        .positions(xyz.array())
        .attribute(Attribute.ofFloats("NORMAL", 3, normals.array()))
        .attribute(Attribute.ofFloats("TEXCOORD_0", 2, uv.array()))
        .morphTargets(List.of(new MorphTarget(moves)))
        .indices(IndexType.UINT32, indices.array())
        .build();
  }

  /** Adds a level of detail that draws every seventh vertex as triangles. */
  static Geometry withLevel(Geometry geometry) {
    int[] indices = IntStream.range(0, geometry.vertexCount() / 7).map(i -> i * 7).toArray();
    Geometry level =
        geometry.toBuilder()
            .mode(PrimitiveMode.TRIANGLES)
            .indices(IndexType.UINT32, indices)
            .build();
    return geometry.toBuilder().lods(List.of(new Lod(level, 0.5f))).build();
  }

  static Geometry without(Geometry geometry, Set<String> names) {
    return Primitives.rebuild(
        geometry,
        VertexSplit.without(geometry.attributes(), names),
        Primitives.mapTargets(geometry, streams -> VertexSplit.without(streams, names)),
        Geometry::toBuilder);
  }

  static Vector3d vector(Attribute stream, int vertex) {
    return new Vector3d(
        stream.getFloat(vertex, 0), stream.getFloat(vertex, 1), stream.getFloat(vertex, 2));
  }

  static List<Geometry> geometries(ModelData data) {
    return data.meshes().stream()
        .flatMap(mesh -> mesh.primitives().stream())
        .map(PrimitiveData::geometry)
        .toList();
  }

  static Geometry only(ModelData data) {
    assertThat(geometries(data)).hasSize(1);
    return geometries(data).get(0);
  }

  /**
   * Returns a hash of each point, line or triangle, sorted. It covers every value at each corner,
   * and the direction, but not which corner of a triangle comes first.
   */
  static long[] shapes(List<Geometry> geometries) {
    LongStream.Builder shapes = LongStream.builder();
    for (Geometry geometry : geometries) {
      int count = geometry.isIndexed() ? geometry.indexCount() : geometry.vertexCount();
      long[] at = new long[count];
      Arrays.setAll(at, i -> vertex(geometry, geometry.isIndexed() ? geometry.index(i) : i));
      for (int i = 0; i < count; i++) {
        switch (geometry.mode()) {
          case POINTS -> shapes.add(at[i]);
          case LINES -> add(shapes, i % 2 == 1, at, i - 1, i);
          case LINE_STRIP -> add(shapes, i > 0, at, i - 1, i);
          case LINE_LOOP -> add(shapes, count > 1, at, i, (i + 1) % count);
          case TRIANGLES -> add(shapes, i % 3 == 2, at, i - 2, i - 1, i);
          case TRIANGLE_FAN -> add(shapes, i > 1, at, 0, i - 1, i);
          case TRIANGLE_STRIP -> add(shapes, i > 1, at, i - 2 + i % 2, i - 1 - i % 2, i);
        }
      }
    }
    return shapes.build().sorted().toArray();
  }

  static long[] shapes(Geometry geometry) {
    return shapes(List.of(geometry));
  }

  static long vertex(Geometry geometry, int vertex) {
    long hash = hash(0, geometry.attributes(), vertex);
    for (MorphTarget target : geometry.morphTargets()) {
      hash = hash(hash, target.attributes(), vertex);
    }
    return hash;
  }

  private static long hash(long start, List<Attribute> streams, int vertex) {
    long hash = start;
    for (Attribute stream : streams) {
      for (int i = 0; i < stream.components(); i++) {
        hash = ContentHash.combine(hash, Float.floatToIntBits(stream.getFloat(vertex, i)));
      }
    }
    return hash;
  }

  private static void add(LongStream.Builder shapes, boolean whole, long[] at, int... corners) {
    if (whole) {
      long edges = 0;
      for (int i = 0; i < (corners.length == 2 ? 1 : 3); i++) {
        long from = ContentHash.combine(0, at[corners[i]]);
        edges += ContentHash.combine(from, at[corners[(i + 1) % corners.length]]);
      }
      shapes.add(edges);
    }
  }
}
