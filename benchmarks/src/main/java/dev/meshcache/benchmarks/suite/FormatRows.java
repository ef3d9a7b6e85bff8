package dev.meshcache.benchmarks.suite;

import dev.meshcache.benchmarks.DecodeBenchmark;
import dev.meshcache.benchmarks.IndexTypeBenchmark;
import dev.meshcache.benchmarks.TypeFlagBenchmark;
import dev.meshcache.benchmarks.rig.Shapes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The rows on the index width and the codecs. */
final class FormatRows {
  private FormatRows() {}

  static void indexType(Lab lab, Section out) throws Exception {
    Case all = Case.of(IndexTypeBenchmark.class, "inTurns", Pace.SHORT);
    List<Figure> times = new ArrayList<>();
    for (int vertices : Shapes.VERTEX_COUNTS) {
      Figure time = lab.gauge(all, "flag" + vertices);
      out.cost(Names.count(vertices) + " vertices", time, "field read", lab.gauge(all, "field"));
      times.add(time);
    }
    out.spread("slowest size", times).goal(Goal.atMost(1.1));
    out.value("allocated", lab.gauge(all, "allocated")).goal(Goal.atMost(0));
  }

  static void typeFlag(Lab lab, Section out) throws Exception {
    for (String work : List.of("save", "restore")) {
      Case both =
          Case.of(
              TypeFlagBenchmark.class, work, work.equals("save") ? Pace.SMALL_BATCH : Pace.DEEP);
      out.cost(work, lab.gauge(both, "mixed"), "one width", lab.gauge(both, "fixed"))
          .goal(Goal.atMostOrWithinError(1.02));
    }
  }

  static void decode(Lab lab, Section out) throws Exception {
    List<Integer> sides = Shapes.GRID_SIDES;
    for (int side : lab.isThorough() ? sides : List.of(Collections.max(sides))) {
      String triangles = Names.count(2 * (side - 1) * (side - 1)) + " triangles";
      Case all = Case.of(DecodeBenchmark.class, "decode", Pace.SHORT, "side", side);
      Figure indices = lab.gauge(all, "indices");
      out.cost(triangles, indices, "meshoptimizer", lab.gauge(all, "indicesDirectly"))
          .goal(Goal.atMost(1.1));
      out.cost(
          triangles + ", undoing rotations",
          lab.gauge(all, "rotatedIndices"),
          "no rotations",
          indices);
      out.cost(
              Names.count(side * side) + " positions",
              lab.gauge(all, "vertices"),
              "meshoptimizer",
              lab.gauge(all, "verticesDirectly"))
          .goal(Goal.atMost(1.1));
    }
  }
}
