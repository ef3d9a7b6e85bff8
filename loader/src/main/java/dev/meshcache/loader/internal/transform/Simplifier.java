package dev.meshcache.loader.internal.transform;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.internal.bytes.Arena;
import dev.meshcache.internal.natives.Meshoptimizer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes ever coarser levels of one geometry, each from the full triangles. */
final class Simplifier implements AutoCloseable {
  /** Triangles over the simplifier's own vertex numbers. */
  record Level(IntBuffer triangles, float error) {}

  // A normal, then texture coordinates.
  private static final float[] WEIGHTS = {0.1f, 0.1f, 0.1f, 0.1f, 0.1f};
  private static final double TOLERANCE = 1.1;

  private final Arena arena = new Arena();
  private final int[] vertices;
  private final IntBuffer full;
  private final FloatBuffer positions;
  private final FloatBuffer attributes;
  private final FloatBuffer weights;
  private final ByteBuffer seams;
  private final int options;
  private final boolean joined;
  private Level previous;

  /** Takes over the array of triangles. */
  Simplifier(Geometry geometry, int[] triangles, boolean joined) {
    // Copies of a vertex would look like a seam, which is kept.
    Vertices.weld(geometry, List.of(triangles));
    this.vertices = Vertices.renumber(List.of(triangles), geometry.vertexCount());
    this.full = arena.copyOf(triangles);
    this.positions = Vertices.positions(geometry.attribute("POSITION"), vertices, arena);
    this.attributes = readAttributes(geometry);
    this.weights = arena.allocate(WEIGHTS.length * (long) Float.BYTES).asFloatBuffer();
    this.weights.put(0, WEIGHTS);
    this.seams = findTextureSeams();
    // What is flat at rest need not stay so, and even triangles bend better than slivers.
    boolean deforms = geometry.attribute("JOINTS_0") != null || !geometry.morphTargets().isEmpty();
    this.options =
        Meshoptimizer.SIMPLIFY_PERMISSIVE | (deforms ? Meshoptimizer.SIMPLIFY_REGULARIZE : 0);
    this.joined = joined;
    this.previous = new Level(full, 0);
  }

  /** Returns a level with no more triangles, and no less error, than the one before. */
  Level next(double share) {
    int target = 3 * Math.max(1, (int) (full.limit() / 3.0 * share));
    int border = joined ? Meshoptimizer.SIMPLIFY_LOCK_BORDER : 0;
    Level best = simplify(target, seams, border);
    // Seams, then borders and small parts, are given up only to bring a level near its share.
    if (misses(best, target)) {
      best = fewer(best, simplify(target, null, border));
    }
    if (misses(best, target)) {
      best = fewer(best, simplify(target, null, Meshoptimizer.SIMPLIFY_PRUNE));
    }
    previous = new Level(best.triangles(), Math.max(best.error(), previous.error()));
    return previous;
  }

  /** Returns a level's triangles over the geometry's vertices, in a good order for the GPU. */
  int[] indices(Level level) {
    int[] triangles = new int[level.triangles().limit()];
    level.triangles().get(0, triangles);
    Optimize.reorder(triangles, positions);
    Arrays.setAll(triangles, i -> vertices[triangles[i]]);
    Optimize.alignCorners(triangles);
    return triangles;
  }

  @Override
  public void close() {
    arena.close();
  }

  private static boolean misses(Level level, int target) {
    return level.triangles().limit() > target * TOLERANCE;
  }

  private static Level fewer(Level first, Level second) {
    int count = second.triangles().limit();
    return count > 0 && count < first.triangles().limit() ? second : first;
  }

  private Level simplify(int target, @Nullable ByteBuffer protect, int moreOptions) {
    try (Arena work = new Arena()) {
      IntBuffer result = work.ints(full.limit());
      FloatBuffer error = work.allocate(Float.BYTES).asFloatBuffer();
      int count =
          Meshoptimizer.get()
              .simplifyWithAttributes(
                  result,
                  full,
                  positions,
                  attributes,
                  weights,
                  protect,
                  target,
                  1,
                  options | moreOptions,
                  error);
      IntBuffer kept = IntBuffer.allocate(count).put(0, result, 0, count);
      return fewer(previous, new Level(kept, error.get(0)));
    }
  }

  private FloatBuffer readAttributes(Geometry geometry) {
    Attribute normals = geometry.attribute("NORMAL");
    Attribute coordinates = geometry.attribute("TEXCOORD_0");
    FloatBuffer values =
        arena.allocate((long) vertices.length * WEIGHTS.length * Float.BYTES).asFloatBuffer();
    for (int vertex : vertices) {
      for (int i = 0; i < WEIGHTS.length; i++) {
        values.put(Vertices.finite(i < 3 ? normals : coordinates, vertex, i % 3));
      }
    }
    return values.flip();
  }

  private ByteBuffer findTextureSeams() {
    IntBuffer twins = arena.ints(vertices.length);
    Meshoptimizer.get().generatePositionRemap(twins, positions);
    ByteBuffer flags = arena.allocate(vertices.length);
    for (int i = 0; i < vertices.length; i++) {
      int own = i * WEIGHTS.length + 3;
      int twin = twins.get(i) * WEIGHTS.length + 3;
      boolean seam =
          attributes.get(own) != attributes.get(twin)
              || attributes.get(own + 1) != attributes.get(twin + 1);
      flags.put(i, seam ? Meshoptimizer.VERTEX_PROTECT : 0);
    }
    return flags;
  }
}
