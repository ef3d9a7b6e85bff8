package dev.meshcache.loader.internal.importer.geometry;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** Sorts faces into those of each primitive, keeping their order. */
final class FaceGroups {
  private final Faces faces;

  /**
   * Two words a run of like faces: its first, and the next run of its group or -1. Then the end.
   */
  private final Words runs;

  /** The faces of one material and mode. */
  final class Group {
    final int kind;
    int corners;
    private final int firstRun;
    private int lastRun;

    private Group(int kind, int firstRun) {
      this.kind = kind;
      this.firstRun = firstRun;
      this.lastRun = firstRun;
    }

    /** Visits faces until one passes the test, and returns whether one did. */
    boolean anyFace(IntPredicate test) {
      for (int run = firstRun; run >= 0; run = runs.get(run + 1)) {
        for (int face = runs.get(run), end = runs.get(run + 2); face < end; face++) {
          if (test.test(face)) {
            return true;
          }
        }
      }
      return false;
    }

    boolean anyCorner(Predicate<Corner> test) {
      Corner at = new Corner();
      return anyFace(
          face -> {
            for (int i = faces.start(face), end = faces.start(face + 1); i < end; i++) {
              if (test.test(at.moveTo(faces, face, i))) {
                return true;
              }
            }
            return false;
          });
    }
  }

  FaceGroups(Workspace workspace, Faces faces) {
    this.faces = faces;
    runs = new Words(workspace);
  }

  /**
   * Returns groups that last until the next call: materials in the order of their first use, and of
   * each its triangles, lines and points.
   */
  List<Group> of(int from, int to) {
    Map<Integer, Map<Integer, Group>> byMaterial = new LinkedHashMap<>();
    runs.clear();
    for (int first = from, end = from; first < to; first = end) {
      int kind = faces.kind(first);
      while (end < to && faces.kind(end) == kind) {
        end++;
      }
      int run = runs.size();
      runs.add(first);
      runs.add(-1);
      Group group =
          byMaterial
              .computeIfAbsent(Faces.material(kind), material -> new TreeMap<>())
              .computeIfAbsent(kind, added -> new Group(kind, run));
      runs.set(group.lastRun + 1, group.lastRun == run ? -1 : run);
      group.lastRun = run;
      group.corners += faces.start(end) - faces.start(first);
    }
    runs.add(to);
    return byMaterial.values().stream().flatMap(modes -> modes.values().stream()).toList();
  }
}
