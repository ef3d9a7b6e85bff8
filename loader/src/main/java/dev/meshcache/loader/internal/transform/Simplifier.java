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

  // A vertex's attributes are its normal, its texture coordinates, and then its displacements.
  private static final int SURFACE_FLOATS = 5;
  private static final float SURFACE_WEIGHT = 0.1f;

  /** meshoptimizer takes 32 floats, so further targets are added to these. */
  private static final int MAX_DISPLACEMENTS = 8;

  /** In extents. Its square must stay finite in meshoptimizer's arithmetic. */
  private static final double MAX_DISPLACEMENT = 1000;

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
  private final float extent;
  private final @Nullable MorphDrift drift;
  private Level previous;

  /** Takes over the array of triangles. */
  Simplifier(Geometry geometry, int[] triangles, boolean joined) {
    // Copies of a vertex would look like a seam, which is kept.
    Vertices.weld(geometry, List.of(triangles));
    this.vertices = Vertices.renumber(List.of(triangles), geometry.vertexCount());
    this.full = arena.copyOf(triangles);
    this.positions = Vertices.positions(geometry.attribute("POSITION"), vertices, arena);
    this.extent = extent(positions);
    List<Attribute> targets = Vertices.displacements(geometry);
    this.drift = targets.isEmpty() ? null : new MorphDrift(geometry, vertices, positions, full);
    int floats = SURFACE_FLOATS + 3 * Math.min(targets.size(), MAX_DISPLACEMENTS);
    this.weights = arena.allocate(floats * (long) Float.BYTES).asFloatBuffer();
    this.attributes = readAttributes(geometry, targets);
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
    // An attribute's error counts by the area around a vertex, and a displacement's should not.
    float displacementWeight = (float) Math.sqrt(target / 24.0);
    for (int i = 0; i < weights.limit(); i++) {
      weights.put(i, i < SURFACE_FLOATS ? SURFACE_WEIGHT : displacementWeight);
    }
    int border = joined ? Meshoptimizer.SIMPLIFY_LOCK_BORDER : 0;
    Level best = simplify(target, seams, border);
    // Seams, then borders and small parts, are given up only to bring a level near its share.
    if (misses(best, target)) {
      best = fewer(best, simplify(target, null, border));
    }
    if (misses(best, target)) {
      best = fewer(best, simplify(target, null, Meshoptimizer.SIMPLIFY_PRUNE));
    }
    float error = Math.max(best.error(), previous.error());
    if (drift != null) {
      error = Math.max(error, Math.min(drift.measure(best.triangles()) / extent, Float.MAX_VALUE));
    }
    previous = new Level(best.triangles(), error);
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

  /** Returns the longest side of the bounds, by which meshoptimizer measures, or 1 for a point. */
  private static float extent(FloatBuffer positions) {
    float longest = 0;
    for (int axis = 0; axis < 3; axis++) {
      float min = positions.get(axis);
      float max = min;
      for (int i = axis; i < positions.limit(); i += 3) {
        min = Math.min(min, positions.get(i));
        max = Math.max(max, positions.get(i));
      }
      longest = Math.max(longest, max - min);
    }
    return longest > 0 ? longest : 1;
  }

  private FloatBuffer readAttributes(Geometry geometry, List<Attribute> targets) {
    Attribute normals = geometry.attribute("NORMAL");
    Attribute coordinates = geometry.attribute("TEXCOORD_0");
    FloatBuffer values =
        arena.allocate((long) vertices.length * weights.limit() * Float.BYTES).asFloatBuffer();
    for (int vertex : vertices) {
      for (int i = 0; i < SURFACE_FLOATS; i++) {
        values.put(Vertices.finite(i < 3 ? normals : coordinates, vertex, i % 3));
      }
      for (int i = 0; i < weights.limit() - SURFACE_FLOATS; i++) {
        double sum = 0;
        // Opposite targets would cancel if all counted alike.
        for (int target = i / 3; target < targets.size(); target += MAX_DISPLACEMENTS) {
          double factor = 1 + target / MAX_DISPLACEMENTS % 4 / 4.0;
          sum += factor * Vertices.finite(targets.get(target), vertex, i % 3);
        }
        values.put((float) Math.max(-MAX_DISPLACEMENT, Math.min(sum / extent, MAX_DISPLACEMENT)));
      }
    }
    return values.flip();
  }

  private ByteBuffer findTextureSeams() {
    IntBuffer twins = arena.ints(vertices.length);
    Meshoptimizer.get().generatePositionRemap(twins, positions);
    ByteBuffer flags = arena.allocate(vertices.length);
    for (int i = 0; i < vertices.length; i++) {
      int own = i * weights.limit() + 3;
      int twin = twins.get(i) * weights.limit() + 3;
      boolean seam =
          attributes.get(own) != attributes.get(twin)
              || attributes.get(own + 1) != attributes.get(twin + 1);
      flags.put(i, seam ? Meshoptimizer.VERTEX_PROTECT : 0);
    }
    return flags;
  }
}
