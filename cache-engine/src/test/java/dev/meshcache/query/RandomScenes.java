package dev.meshcache.query;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Compression;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.SceneData;
import dev.meshcache.Transform;
import dev.meshcache.internal.access.ModelAccess;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded scenes with every kind of geometry and transform, most of them awkward. */
final class RandomScenes {
  private static final float[] NOT_FINITE = {
    Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY
  };
  private static final float[] UNITS = {1, 1, 1, 1e-30f, 1e-42f, 1e25f};

  private final Random random;
  private final float unit;

  private RandomScenes(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    unit = UNITS[random.nextInt(UNITS.length)];
  }

  static ModelData of(long seed) {
    return new RandomScenes(seed).model();
  }

  private ModelData model() {
    List<MeshData> meshes = new ArrayList<>();
    for (int i = random.nextInt(3); i >= 0; i--) {
      PrimitiveData[] primitives = new PrimitiveData[random.nextInt(3) == 0 ? 6 : 1];
      for (int p = 0; p < primitives.length; p++) {
        primitives[p] = p == 3 ? primitives[0] : new PrimitiveData(geometry(), -1);
      }
      meshes.add(MeshData.of("", primitives));
    }
    List<NodeData> nodes = new ArrayList<>();
    List<Integer> roots = new ArrayList<>();
    for (int i = 0, count = 1 + random.nextInt(6); i < count; i++) {
      boolean parent = i > 0 && random.nextBoolean();
      List<Integer> children = parent ? List.of(roots.remove(roots.size() - 1)) : List.of();
      int mesh = random.nextInt(meshes.size());
      nodes.add(
          new NodeData(Metadata.NONE, transform(), mesh, -1, -1, children, List.of(), instances()));
      roots.add(i);
    }
    List<SceneData> scenes =
        List.of(
            new SceneData(Metadata.NONE, roots.subList(0, 1)), new SceneData(Metadata.NONE, roots));
    int shown = random.nextInt(4) - 2;
    return ModelAccess.withTrees(
        ModelData.builder()
            .meshes(meshes)
            .nodes(nodes)
            .scenes(shown < -1 ? List.of() : scenes)
            .defaultScene(Math.max(shown, -1))
            .compression(Compression.values()[random.nextInt(3)])
            .build());
  }

  private Geometry geometry() {
    int vertices = random.nextInt(4) == 0 ? random.nextInt(7) : 3 + random.nextInt(120);
    Geometry.Builder builder =
        Geometry.builder()
            .mode(PrimitiveMode.fromGl(random.nextInt(12) == 0 ? 1 : 4 + random.nextInt(3)))
            .attribute(unit == 1 && random.nextInt(4) == 0 ? integers(vertices) : floats(vertices));
    if (vertices > 0 && random.nextInt(3) > 0) {
      int[] indices = new int[random.nextInt(2 * vertices)];
      for (int i = 0; i < indices.length; i++) {
        indices[i] = (i / 2 + random.nextInt(5)) % vertices;
      }
      builder.indices(IndexType.values()[random.nextInt(2)], indices);
    }
    return builder.build();
  }

  private Attribute integers(int vertices) {
    ComponentType type = ComponentType.values()[random.nextInt(5)];
    int components = random.nextInt(4) == 0 ? 2 + random.nextInt(3) : 3;
    byte[] bytes = new byte[vertices * components * type.bytes()];
    random.nextBytes(bytes);
    return Attribute.of("POSITION", type, components, random.nextBoolean(), ByteBuffer.wrap(bytes));
  }

  private Attribute floats(int vertices) {
    float[] xyz = new float[vertices * 3];
    int kind = random.nextInt(9);
    for (int i = 0; i < xyz.length; i++) {
      float step = (i < 3 ? 0 : xyz[i - 3]) + (float) random.nextGaussian() * unit;
      xyz[i] =
          switch (kind) {
            case 0 -> random.nextInt(4) * unit;
            case 1 -> i % 3 == 1 ? 0 : step;
            case 2 -> i < 3 ? step : xyz[i % 3];
            case 3 -> i / 3 * (1 + i % 3) * unit;
            // All triangles of a list are around one centre.
            case 4 -> i % 9 < 3 ? step : i % 9 < 6 ? -xyz[i - 3] : xyz[i - 6] * random.nextFloat();
            case 5 -> (float) (random.nextGaussian() * Math.pow(1.2, i / 3 - 100) * unit);
            case 6 -> (1e6f + random.nextInt(64) / 8f) * unit;
            default -> step;
          };
    }
    for (int i = 0; vertices > 0 && i < 3 && random.nextInt(4) == 0; i++) {
      xyz[random.nextInt(xyz.length)] = NOT_FINITE[i];
    }
    return Attribute.ofFloats("POSITION", 3, xyz);
  }

  private Transform transform() {
    float[] scale = values(3, 2);
    switch (random.nextInt(10)) {
      case 0, 1 -> {
        return Transform.IDENTITY;
      }
      case 2 -> {
        return Transform.translation(random.nextInt(5) * unit, 0, -3 * unit);
      }
      case 3 -> {
        float[] matrix = values(16, 1);
        System.arraycopy(values(3, unit), 0, matrix, 12, 3);
        System.arraycopy(matrix, 0, matrix, 4, random.nextBoolean() ? 3 : 0);
        matrix[3] = 0;
        matrix[7] = 0;
        matrix[11] = 0;
        matrix[15] = 1;
        return Transform.ofMatrix(matrix);
      }
      case 4 -> scale[random.nextInt(3)] = random.nextInt(8) == 0 ? Float.NaN : 0;
      case 5 -> scale[random.nextInt(3)] = (float) Math.pow(10, -random.nextInt(12));
      default -> {}
    }
    return Transform.of(values(3, 10 * unit), rotations(1), scale);
  }

  private List<Attribute> instances() {
    if (random.nextInt(4) > 0) {
      return List.of();
    }
    int count = random.nextInt(7);
    return List.of(
            Attribute.ofFloats("TRANSLATION", 3, values(3 * count, 10 * unit)),
            Attribute.ofFloats("ROTATION", 4, rotations(count)),
            Attribute.ofFloats("SCALE", 3, values(3 * count, 1)))
        .subList(random.nextInt(2), 2 + random.nextInt(2));
  }

  private float[] rotations(int count) {
    float[] q = values(4 * count, 1);
    for (int i = 0; i < q.length; i += 4) {
      double length = Math.hypot(Math.hypot(q[i], q[i + 1]), Math.hypot(q[i + 2], q[i + 3]));
      for (int k = i; k < i + 4; k++) {
        q[k] = (float) (q[k] / length);
      }
    }
    return q;
  }

  private float[] values(int count, float size) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = (float) random.nextGaussian() * size;
    }
    return values;
  }
}
