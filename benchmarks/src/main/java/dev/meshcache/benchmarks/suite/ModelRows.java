package dev.meshcache.benchmarks.suite;

import dev.meshcache.benchmarks.FreshJvmBenchmark;
import dev.meshcache.benchmarks.LoadBenchmark;
import dev.meshcache.benchmarks.OptionsBenchmark;
import dev.meshcache.benchmarks.SharingBenchmark;
import dev.meshcache.benchmarks.rig.Imports;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Survey;
import dev.meshcache.benchmarks.rig.TexturedLevel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows on the user's models. */
final class ModelRows {
  static final List<String> QUICK_OPTIONS = List.of("default", "smallest");

  private static final String OURS = "meshcache";
  private static final String HEADERS = "meshcache-headers";
  private static final String J3O = "j3o";

  private ModelRows() {}

  static void load(Lab lab, Section out) throws Exception {
    out.chartTitle = "Load all models, warm JVM";
    List<String> peers = Survey.get().peers();
    String rival = rival(out);
    Case main = load(rival == null ? List.of(OURS) : List.of(OURS, rival));
    Figure ours = lab.gauge(main, OURS);
    Map<String, Figure> times = new LinkedHashMap<>();
    for (String peer : parsers(lab)) {
      times.put(peer, lab.gauge(peer.equals(rival) ? main : load(List.of(peer)), peer));
    }
    race(out, ours, times, Goal.atLeast(30))
        .headline("Load all models, images left encoded, warm JVM");
    if (peers.contains(J3O)) {
      Case both = load(List.of(OURS, J3O));
      out.speed("checksums", lab.gauge(both, OURS), Names.of(J3O), lab.gauge(both, J3O))
          .goal(Goal.atLeast(10));
      out.bars.put(Names.of(J3O), lab.gauge(both, J3O));
    }
    if (rival != null && lab.isThorough()) {
      String name = Names.of(rival);
      String largest = OURS + LoadBenchmark.LARGEST;
      String theirs = rival + LoadBenchmark.LARGEST;
      Case more = load(List.of(HEADERS, "meshcache-decoded", largest, rival, theirs));
      out.speed("HEADERS", lab.gauge(more, HEADERS), name, lab.gauge(more, rival));
      out.speed(
          "checksums, every part decoded",
          lab.gauge(more, "meshcache-decoded"),
          name,
          lab.gauge(more, rival));
      out.speed("the largest file alone", lab.gauge(more, largest), name, lab.gauge(more, theirs));
    }
  }

  private static Case load(List<String> sides) {
    return Case.inTurns(LoadBenchmark.class, "load", Pace.LONG, sides);
  }

  static void fresh(Lab lab, Section out) throws Exception {
    out.chartTitle = "Load all models, fresh JVM";
    String rival = rival(out);
    List<String> sides = new ArrayList<>(lab.isThorough() ? List.of(OURS, HEADERS) : List.of(OURS));
    if (rival != null) {
      sides.add(rival);
    }
    Case main = Case.inTurns(FreshJvmBenchmark.class, "all", Pace.PROCESS, sides);
    Figure ours = lab.gauge(main, OURS + " work");
    Map<String, Figure> times = new LinkedHashMap<>();
    for (String peer : parsers(lab)) {
      times.put(peer, lab.gauge(peer.equals(rival) ? main : fresh(peer), peer + " work"));
    }
    race(out, ours, times, Goal.atLeast(4))
        .headline("Load all models, images left encoded, fresh JVM");
    if (lab.isThorough() && Survey.get().peers().contains(J3O)) {
      Figure converted = lab.gauge(fresh(J3O), J3O + " work");
      out.speed("checksums", ours, Names.of(J3O), converted);
      out.bars.put(Names.of(J3O), converted);
    }
    if (rival != null) {
      String name = Names.of(rival);
      if (lab.isThorough()) {
        out.speed(
            "HEADERS", lab.gauge(main, HEADERS + " work"), name, lab.gauge(main, rival + " work"));
      }
      out.speed("checksums, whole process", lab.gauge(main, OURS), name, lab.gauge(main, rival));
    }
  }

  private static Case fresh(String peer) {
    return Case.inTurns(FreshJvmBenchmark.class, "all", Pace.FEW, List.of(peer));
  }

  /** Returns the parser that takes turns with meshcache: Assimp, if it reads the models. */
  private static @Nullable String rival(Section out) throws Exception {
    Optional<String> first = parsers().findFirst();
    if (first.isEmpty()) {
      out.notes.add("No parser reads these models, so the goal is not judged.");
    }
    return first.orElse(null);
  }

  private static List<String> parsers(Lab lab) throws Exception {
    return parsers().limit(lab.isThorough() ? Long.MAX_VALUE : 1).toList();
  }

  private static Stream<String> parsers() throws Exception {
    return Survey.get().peers().stream().filter(peer -> !peer.equals(J3O));
  }

  /** Adds a line for each parser, and returns that of the fastest, which has the goal. */
  private static Line race(Section out, Figure ours, Map<String, Figure> parsers, Goal goal) {
    out.bars.put(OURS, ours);
    if (parsers.isEmpty()) {
      return out.value("checksums", ours);
    }
    NavigableMap<Figure, Line> lines = new TreeMap<>(Figure.BY_VALUE);
    parsers.forEach(
        (parser, theirs) -> {
          lines.put(theirs, out.speed("checksums", ours, Names.of(parser), theirs));
          out.bars.put(Names.of(parser), theirs);
        });
    return lines.firstEntry().getValue().goal(goal);
  }

  static void options(Lab lab, Section out) throws Exception {
    List<String> names = lab.isThorough() ? List.copyOf(Imports.FLAGS.keySet()) : QUICK_OPTIONS;
    Case all = Case.inTurns(OptionsBenchmark.class, "restore", Pace.SHARED, names);
    for (String name : names.subList(1, names.size())) {
      String flags = Imports.FLAGS.get(name);
      out.cost(
          flags + ", pack",
          lab.gauge(all, name + " pack"),
          "no option",
          lab.gauge(all, "default pack"));
      out.cost(flags + ", restore", lab.gauge(all, name), "no option", lab.gauge(all, "default"));
    }
  }

  static void sharing(Lab lab, Section out) throws Exception {
    if (!Settings.isLinux()) {
      out.notes.add("The proportional set size is measured on Linux only.");
      return;
    }
    Figure ours = memory(lab, "meshcache");
    for (String peer : Survey.get().peers()) {
      if (lab.isThorough() || peer.equals("assimp")) {
        out.cost("PSS", ours, Names.of(peer), memory(lab, peer));
      }
    }
    out.cost("PSS", ours, "four empty JVMs", memory(lab, "nothing"));
    if (lab.isThorough() && TexturedLevel.get().peers().contains("assimp-stb")) {
      out.cost(
          "PSS of the level, bc7",
          memory(lab, "meshcache-bc7"),
          Names.of("assimp-stb"),
          memory(lab, "assimp-stb"));
    }
  }

  private static Figure memory(Lab lab, String parser) throws Exception {
    return lab.gauge(
        Case.of(SharingBenchmark.class, "fourJvms", Pace.ONCE, "parser", parser), "pss");
  }
}
