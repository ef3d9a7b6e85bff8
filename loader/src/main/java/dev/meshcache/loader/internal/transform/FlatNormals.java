package dev.meshcache.loader.internal.transform;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.ModelData;
import dev.meshcache.MorphTarget;
import dev.meshcache.internal.bytes.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Gives triangles without normals the flat ones that glTF prescribes, at rest and in each morph
 * target that moves them. Tangents that came without normals go, as glTF says to ignore them.
 */
public final class FlatNormals {
  // A real surface has about six.
  private static final int MAX_CORNERS_PER_VERTEX = 16;

  private final VertexSplit split;
  private final @Nullable Attribute positions;
  private final List<MorphTarget> targets;
  // Of the targets that move positions.
  private final List<Attribute> shifts;
  // Three floats for each triangle: zeros until it is seen with an area.
  private final float[] rest;
  private final float[] moved;
  private final Vector3d origin = new Vector3d();
  private final Vector3d edge = new Vector3d();
  private final Vector3d otherEdge = new Vector3d();

  private FlatNormals(List<Geometry> geometries, Scratch memory, StreamBudget budget) {
    Geometry first = geometries.get(0);
    split = new VertexSplit(geometries, memory, budget);
    positions = first.attribute("POSITION");
    targets = first.morphTargets();
    shifts = Vertices.displacements(first);
    // Each target costs a pass over all corners, so what is sure to be too large is refused first.
    long vertices = Math.max(first.vertexCount(), split.cornerCount() / MAX_CORNERS_PER_VERTEX);
    budget.requireRoom(shifts.size() * vertices * 3 * Float.BYTES);
    rest = new float[split.cornerCount()];
    moved = new float[shifts.isEmpty() ? 0 : rest.length];
  }

  public static ModelData apply(ModelData data, StreamBudget budget) {
    Scratch memory = Scratch.forJob();
    return Primitives.mapTogether(
        data,
        primitive -> lacksNormals(primitive.geometry()) ? Boolean.TRUE : null,
        (geometries, lacking) -> new FlatNormals(geometries, memory, budget).add());
  }

  private static boolean lacksNormals(Geometry geometry) {
    return VertexSplit.hasSurface(geometry) && geometry.attribute("NORMAL") == null;
  }

  private List<Geometry> add() {
    for (int at = 0; at < rest.length; at += 3) {
      // A triangle that only a target opens faces that way from the start.
      boolean found = face(at, null, rest);
      for (int i = 0; !found && i < shifts.size(); i++) {
        found = face(at, shifts.get(i), rest);
      }
      if (!found) {
        split.ignore(at / 3);
      }
    }
    separate(rest);
    for (MorphTarget target : targets) {
      if (move(target)) {
        separate(moved);
      }
    }
    split.split();
    List<List<Attribute>> displacements = new ArrayList<>();
    for (MorphTarget target : targets) {
      displacements.add(move(target) ? List.of(split.stream("NORMAL", 3, this::turn)) : List.of());
    }
    return split.rebuild(
        Set.of("NORMAL", "TANGENT"), split.stream("NORMAL", 3, this::normal), displacements);
  }

  private void separate(float[] normals) {
    split.separate(3, (corner, axis) -> normals[corner - corner % 3 + axis]);
  }

  private void normal(int vertex, int corner, float[] values) {
    for (int axis = 0; axis < 3; axis++) {
      values[axis] = corner >= 0 ? rest[corner - corner % 3 + axis] : axis == 1 ? 1 : 0;
    }
  }

  private void turn(int vertex, int corner, float[] values) {
    int at = corner - corner % 3;
    for (int axis = 0; axis < 3; axis++) {
      values[axis] = corner >= 0 ? moved[at + axis] - rest[at + axis] : 0;
    }
  }

  /** Finds the normals at a target's full weight, or returns false if it moves no position. */
  private boolean move(MorphTarget target) {
    Attribute shift = target.attribute("POSITION");
    for (int at = 0; shift != null && at < rest.length; at += 3) {
      if (!face(at, shift, moved)) {
        System.arraycopy(rest, at, moved, at, 3);
      }
    }
    return shift != null;
  }

  /** Writes the normal of the triangle at this corner, or returns false if it has no area. */
  private boolean face(int at, @Nullable Attribute shift, float[] normals) {
    place(at, shift, origin);
    place(at + 1, shift, edge).sub(origin);
    place(at + 2, shift, otherEdge).sub(origin);
    double length = edge.cross(otherEdge).length();
    for (int axis = 0; length > 0 && axis < 3; axis++) {
      normals[at + axis] = (float) (edge.get(axis) / length);
    }
    return length > 0;
  }

  private Vector3d place(int corner, @Nullable Attribute shift, Vector3d result) {
    int vertex = split.vertex(corner);
    for (int axis = 0; axis < 3; axis++) {
      result.setComponent(
          axis,
          (double) Vertices.finite(positions, vertex, axis) + Vertices.finite(shift, vertex, axis));
    }
    return result;
  }
}
