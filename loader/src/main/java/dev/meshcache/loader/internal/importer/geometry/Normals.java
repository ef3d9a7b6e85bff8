package dev.meshcache.loader.internal.importer.geometry;

import dev.meshcache.PrimitiveMode;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Gives every corner a normal of unit length. One that the file lacks is that of the face, or of
 * all faces round the vertex if normals belong to vertices.
 */
final class Normals {
  final Layer given;
  private final Workspace workspace;
  private final Values positions;
  private final Faces faces;
  private final Vector3d origin = new Vector3d();
  private final Vector3d one = new Vector3d();
  private final Vector3d other = new Vector3d();
  private final Vector3d area = new Vector3d();
  private int areaFace = -1;
  private @Nullable Words sums;

  Normals(Workspace workspace, Layer given, Values positions, Faces faces) {
    this.workspace = workspace;
    this.given = given;
    this.positions = positions;
    this.faces = faces;
  }

  Vector3d get(Corner at, Vector3d into) {
    if (Vectors.unit(given.vector(at, into))) {
      return into;
    }
    if (given.isPerVertex()) {
      sum(sums(), at.vertex, into);
    } else {
      into.set(area(at.face));
    }
    return Vectors.unit(into) ? into : into.set(0, 1, 0);
  }

  private Words sums() {
    if (sums == null) {
      sums = new Words(workspace).padTo(3L * positions.count(), 0);
      for (int face = 0; face < faces.count(); face++) {
        for (int corner = faces.start(face); corner < faces.start(face + 1); corner++) {
          int vertex = faces.vertex(corner);
          Vector3d more = area(face);
          sum(sums, vertex, one).add(more);
          for (int axis = 0; axis < 3; axis++) {
            sums.set(3 * vertex + axis, Column.word(one.get(axis)));
          }
        }
      }
    }
    return sums;
  }

  private static Vector3d sum(Words sums, int vertex, Vector3d into) {
    return into.set(
        Float.intBitsToFloat(sums.get(3 * vertex)),
        Float.intBitsToFloat(sums.get(3 * vertex + 1)),
        Float.intBitsToFloat(sums.get(3 * vertex + 2)));
  }

  /** Returns twice the area of a face's outline, as a vector out of its front. */
  private Vector3d area(int face) {
    if (face != areaFace) {
      areaFace = face;
      area.zero();
      int first = faces.start(face);
      boolean polygon = Faces.mode(faces.kind(face)) == PrimitiveMode.TRIANGLES;
      int end = polygon ? faces.start(face + 1) : first;
      for (int corner = first + 2; corner < end && !faces.startsHole(corner); corner++) {
        Vectors.get(positions, faces.vertex(first), origin);
        Vectors.get(positions, faces.vertex(corner - 1), one).sub(origin);
        area.add(one.cross(Vectors.get(positions, faces.vertex(corner), other).sub(origin)));
      }
    }
    return area;
  }
}
