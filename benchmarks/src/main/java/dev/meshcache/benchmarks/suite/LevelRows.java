package dev.meshcache.benchmarks.suite;

import dev.meshcache.SegmentKind;
import dev.meshcache.benchmarks.EncodeBenchmark;
import dev.meshcache.benchmarks.FreshJvmBenchmark;
import dev.meshcache.benchmarks.LoadBenchmark;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.TexturedLevel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows on the user's textured models. */
final class LevelRows {
  private static final String BC = "meshcache-bc";
  private static final String BC7 = "meshcache-bc7";

  private enum Start {
    WARM("warm JVM"),
    FRESH("fresh JVM"),
    COLD("fresh JVM, cold page cache");

    final String words;

    Start(String words) {
      this.words = words;
    }

    Figure time(Lab lab, List<String> sides, String side) throws Exception {
      boolean ours = sides.contains(BC);
      if (this == WARM) {
        Pace pace = ours ? Pace.LONG : Pace.SLOW;
        return lab.gauge(Case.inTurns(LoadBenchmark.class, "load", pace, sides), side);
      }
      Case jvms =
          Case.inTurns(FreshJvmBenchmark.class, "all", ours ? Pace.PROCESS : Pace.FEW, sides);
      return lab.gauge(jvms.with("cold", this == COLD), side + " work");
    }
  }

  private LevelRows() {}

  static void load(Lab lab, Section out) throws Exception {
    out.notes.addAll(TexturedLevel.get().notes());
    out.chartTitle = "Load a level with textures, fresh JVM";
    race(lab, out, Start.WARM, Goal.atLeast(50))
        .headline("Load a level with `bc` textures, warm JVM");
    race(lab, out, Start.FRESH, Goal.atLeast(10))
        .headline("Load a level with `bc` textures, fresh JVM");
    if (Settings.isLinux()) {
      race(lab, out, Start.COLD, null);
    }
  }

  /**
   * Compares with the fastest peer alone. The first, which is seldom beaten, takes turns with us.
   */
  private static Line race(Lab lab, Section out, Start start, @Nullable Goal goal)
      throws Exception {
    List<String> peers = TexturedLevel.get().peers();
    List<String> sides = new ArrayList<>(lab.isThorough() ? List.of(BC, BC7) : List.of(BC));
    peers.stream().limit(1).forEach(sides::add);
    Figure ours = start.time(lab, sides, BC);
    Map<String, Figure> times = new LinkedHashMap<>();
    for (String peer : peers) {
      if (sides.contains(peer)) {
        times.put(Names.of(peer), start.time(lab, sides, peer));
      } else if (lab.isThorough()) {
        times.put(Names.of(peer), start.time(lab, List.of(peer), peer));
      }
    }
    if (start == Start.FRESH) {
      out.bars.put("meshcache, bc", ours);
      out.bars.putAll(times);
    }
    if (times.isEmpty()) {
      return out.value("bc, " + start.words, ours);
    }
    Map.Entry<String, Figure> fastest =
        Collections.min(times.entrySet(), Map.Entry.comparingByValue(Figure.BY_VALUE));
    Line line = out.speed("bc, " + start.words, ours, fastest.getKey(), fastest.getValue());
    if (lab.isThorough()) {
      out.speed(
          "bc7, " + start.words, start.time(lab, sides, BC7), fastest.getKey(), fastest.getValue());
    }
    return goal == null ? line : line.goal(goal);
  }

  static void encode(Lab lab, Section out) throws Exception {
    List<String> sides = new ArrayList<>(List.of("direct", "parallel"));
    lab.kinds().forEach(kind -> sides.add(kind.name()));
    Case turns = Case.inTurns(EncodeBenchmark.class, "firstImport", Pace.SLOW_AND_DEEP, sides);
    for (SegmentKind kind : lab.kinds()) {
      String work = "bc, " + Names.of(kind);
      Figure ours = lab.gauge(turns, kind.name());
      out.cost(work, ours, "the libraries, on one core", lab.gauge(turns, "direct"))
          .goal(Goal.atMost(1.25));
      Line line =
          out.cost(work, ours, "the libraries, on all cores", lab.gauge(turns, "parallel"))
              .goal(Goal.atMost(1.25));
      if (kind == SegmentKind.PLAIN) {
        line.headline("First import of that level, plain segments");
      }
    }
  }
}
