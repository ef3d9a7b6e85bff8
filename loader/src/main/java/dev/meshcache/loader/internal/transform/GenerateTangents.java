package dev.meshcache.loader.internal.transform;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.internal.bytes.Arena;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.natives.Meshoptimizer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Gives MikkTSpace tangents, from meshoptimizer, to triangles that have normals and texture
 * coordinates but no tangents.
 */
public final class GenerateTangents {
  /** Changes with the output of this and of {@link FlatNormals}. */
  public static final String VERSION = "tangents/1";

  // meshoptimizer compares all pairs of the corners at a vertex.
  private static final int MAX_CORNERS_AT_A_POINT = 1024;
  // What is left of a unit vector that was nearly the normal has no reliable direction.
  private static final double MIN_LENGTH = 1e-3;
  private static final double UNIT_TOLERANCE = 1e-3;

  private final VertexSplit split;
  private final @Nullable Attribute positions;
  private final @Nullable Attribute normals;
  private final @Nullable Attribute uvs;
  private final NormalMapCoordinates coordinates;
  // Four floats for each corner.
  private final FloatBuffer tangents;
  private final Vector3d normal = new Vector3d();
  private final Vector3d tangent = new Vector3d();

  private GenerateTangents(
      VertexSplit split, Geometry streams, NormalMapCoordinates coordinates, Arena arena) {
    this.split = split;
    this.coordinates = coordinates;
    positions = streams.attribute("POSITION");
    normals = streams.attribute("NORMAL");
    uvs = streams.attribute(coordinates.attribute());
    tangents = floats(arena, 4, split.cornerCount());
  }

  public static ModelData apply(ModelData data, StreamBudget budget) {
    Scratch memory = Scratch.forJob();
    List<NormalMapCoordinates> byMaterial =
        data.materials().stream().map(NormalMapCoordinates::of).toList();
    return Primitives.mapTogether(
        data,
        primitive -> wanted(primitive, byMaterial),
        (geometries, coordinates) -> {
          VertexSplit split = new VertexSplit(geometries, memory, budget);
          try (Arena arena = new Arena()) {
            return new GenerateTangents(split, geometries.get(0), coordinates, arena)
                .add(geometries);
          }
        });
  }

  private static @Nullable NormalMapCoordinates wanted(
      PrimitiveData primitive, List<NormalMapCoordinates> byMaterial) {
    Geometry geometry = primitive.geometry();
    NormalMapCoordinates coordinates =
        primitive.material() < 0
            ? NormalMapCoordinates.FIRST_SET
            : byMaterial.get(primitive.material());
    return VertexSplit.hasSurface(geometry)
            && geometry.attribute("TANGENT") == null
            && geometry.attribute("NORMAL") != null
            && geometry.attribute(coordinates.attribute()) != null
        ? coordinates
        : null;
  }

  private List<Geometry> add(List<Geometry> geometries) {
    // One primitive at a time, as a renderer would.
    for (int i = 0; i < geometries.size(); i++) {
      try (Arena arena = new Arena()) {
        generate(split.start(i), split.start(i + 1) - split.start(i), arena);
      }
    }
    split.separate(4, (corner, component) -> tangents.get(4 * corner + component));
    split.split();
    return split.rebuild(
        Set.of("TANGENT"),
        split.stream("TANGENT", 4, this::fill),
        Collections.nCopies(geometries.get(0).morphTargets().size(), List.of()));
  }

  private void generate(int start, int count, Arena arena) {
    if (count == 0) {
      return;
    }
    int[] vertices = new int[count];
    Arrays.setAll(vertices, i -> split.vertex(start + i));
    FloatBuffer xyz = Vertices.positions(positions, vertices, arena);
    IntBuffer points = arena.ints(count);
    Meshoptimizer.get().generatePositionRemap(points, xyz);
    FloatBuffer directions = floats(arena, 3, count);
    FloatBuffer uv = floats(arena, 2, count);
    int[] met = new int[count];
    // MikkTSpace leaves out triangles with two corners at one point, so the others move up.
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (!isCollapsed(points, i)) {
        xyz.put(3 * kept++, xyz, 3 * i, 3);
        // Scaling sound normals would make some equal, and so join what MikkTSpace keeps apart.
        readNormal(vertices[i], UNIT_TOLERANCE);
        directions.put((float) normal.x).put((float) normal.y).put((float) normal.z);
        putCoordinates(vertices[i], met[points.get(i)]++ / MAX_CORNERS_AT_A_POINT, uv);
      }
    }
    FloatBuffer found = tangents.slice(4 * start, 4 * count);
    Meshoptimizer.get()
        .generateTangents(
            found,
            xyz.limit(3 * kept),
            directions.flip(),
            uv.flip(),
            Meshoptimizer.TANGENT_COMPATIBLE | Meshoptimizer.TANGENT_ZERO_FALLBACK);
    // From the end, so that nothing is overwritten before it has moved back.
    float[] values = new float[4];
    for (int i = count - 1; i >= 0; i--) {
      if (isCollapsed(points, i)) {
        split.ignore((start + i) / 3);
      } else {
        found.get(4 * --kept, values);
        // glTF's V runs down the image, so its bitangent is the opposite of MikkTSpace's.
        values[3] = -values[3];
        straighten(vertices[i], values);
      }
      found.put(4 * i, values);
    }
  }

  private static boolean isCollapsed(IntBuffer points, int corner) {
    int at = corner - corner % 3;
    int a = points.get(at);
    int b = points.get(at + 1);
    int c = points.get(at + 2);
    return a == b || b == c || c == a;
  }

  /** The hub of a huge fan passes for several vertices, whose U differs in the last bits. */
  private void putCoordinates(int vertex, int sector, FloatBuffer target) {
    float u = Vertices.finite(uvs, vertex, 0);
    float v = Vertices.finite(uvs, vertex, 1);
    float turned = coordinates.u(u, v);
    target.put(turned - sector * Math.ulp(turned)).put(coordinates.v(u, v));
  }

  private void fill(int vertex, int corner, float[] values) {
    if (corner >= 0) {
      tangents.get(4 * corner, values);
    } else {
      Arrays.fill(values, 0);
      values[3] = 1;
      straighten(vertex, values);
    }
  }

  /** Where the coordinates give no direction, any will do that lies in the surface. */
  private void straighten(int vertex, float[] values) {
    readNormal(vertex, 0);
    if (project(values[0], values[1], values[2]) || project(1, 0, 0) || project(0, 1, 0)) {
      for (int axis = 0; axis < 3; axis++) {
        values[axis] = (float) tangent.get(axis);
      }
    }
  }

  private boolean project(double x, double y, double z) {
    double out = normal.dot(x, y, z);
    double length =
        tangent.set(x - out * normal.x, y - out * normal.y, z - out * normal.z).length();
    tangent.div(length);
    return length > MIN_LENGTH && Double.isFinite(length);
  }

  /** Scales the normal to unit length, unless it is within this tolerance of that. */
  private void readNormal(int vertex, double tolerance) {
    for (int axis = 0; axis < 3; axis++) {
      normal.setComponent(axis, Vertices.finite(normals, vertex, axis));
    }
    double length = normal.length();
    normal.div(length > 0 && Math.abs(length - 1) > tolerance ? length : 1);
  }

  private static FloatBuffer floats(Arena arena, int components, int count) {
    return arena.allocate((long) components * count * Float.BYTES).asFloatBuffer();
  }
}
