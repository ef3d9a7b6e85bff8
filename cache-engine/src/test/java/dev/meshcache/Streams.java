package dev.meshcache;

import dev.meshcache.internal.format.RecordInfo;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Random;

/** Geometry that compresses, for the tests of compression. */
final class Streams {
  private Streams() {}

  /** Returns a rippled sheet whose triangles start at corners that the seed picks. */
  static Geometry sheet(int side, IndexType width, long seed) {
    Random random = new Random(seed);
    float[] xyz = new float[side * side * 3];
    ByteBuffer colors = ByteBuffer.allocate(side * side * 3);
    for (int i = 0; i < side * side; i++) {
      xyz[3 * i] = i % side;
      xyz[3 * i + 1] = (float) Math.sin(i * 0.01 + seed);
      xyz[3 * i + 2] = Math.floorDiv(i, side);
      colors.put((byte) i).put((byte) seed).put((byte) (i / side));
    }
    IntBuffer indices = IntBuffer.allocate((side - 1) * (side - 1) * 6);
    for (int i = 0; i < side * (side - 1); i++) {
      if (i % side != side - 1) {
        for (int[] corners : new int[][] {{i, i + side, i + 1}, {i + 1, i + side, i + side + 1}}) {
          int first = random.nextInt(3);
          indices.put(corners[first]).put(corners[(first + 1) % 3]).put(corners[(first + 2) % 3]);
        }
      }
    }
    return Geometry.builder()
        .positions(xyz)
        .attribute(Attribute.of("COLOR_0", ComponentType.UNSIGNED_BYTE, 3, true, colors.flip()))
        .indices(width, indices.array())
        .build();
  }

  static ModelData data(Geometry geometry, Compression compression) {
    return ModelData.of(geometry).toBuilder().compression(compression).build();
  }

  static Geometry restore(Geometry geometry, Compression compression) {
    return first(data(geometry, compression).toModel());
  }

  static Geometry first(Model model) {
    return model.meshes().get(0).primitives().get(0).geometry();
  }

  static RecordInfo record(Model model, String kind) {
    return RecordWalk.list(model).stream()
        .filter(r -> r.kind().equals(kind))
        .findFirst()
        .orElseThrow();
  }
}
