package dev.meshcache.benchmarks.suite;

import static java.util.Objects.requireNonNull;

import dev.meshcache.benchmarks.FreshJvmBenchmark;
import dev.meshcache.benchmarks.ImportBenchmark;
import dev.meshcache.benchmarks.LoadBenchmark;
import dev.meshcache.benchmarks.OptionsBenchmark;
import dev.meshcache.benchmarks.SharingBenchmark;
import dev.meshcache.benchmarks.rig.Imports;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Survey;
import dev.meshcache.benchmarks.rig.TexturedLevel;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows on the user's models. */
final class ModelRows {
  private static final String J3O = "j3o";

  private ModelRows() {}

  static void load(Lab lab, Section out) throws Exception {
    Map<String, Figure> peers = new LinkedHashMap<>();
    for (String peer : Survey.get().peers()) {
      peers.put(peer, lab.time(load("all", peer)));
    }
    out.chartTitle = "Load all models, warm JVM";
    Map<String, Line> lines = race(out, lab.time(load("all", "meshcache")), peers);
    Line j3o = lines.get(J3O);
    if (j3o != null) {
      j3o.goal(Goal.atLeast(10));
    }
    String fastest = fastestParser(peers, out);
    if (fastest != null) {
      requireNonNull(lines.get(fastest)).goal(Goal.atLeast(25));
    }
    if (fastest != null && lab.isThorough()) {
      Figure theirs = lab.time(load("all", fastest));
      String name = Names.of(fastest);
      out.speed("HEADERS", lab.time(load("all", "meshcache-headers")), name, theirs);
      out.speed(
          "checksums, every part decoded",
          lab.time(load("all", "meshcache-decoded")),
          name,
          theirs);
    }
    if (peers.containsKey("assimp")) {
      Figure ours = lab.time(load("largest", "meshcache"));
      out.speed("the largest file alone", ours, "Assimp", lab.time(load("largest", "assimp")));
    }
  }

  private static Case load(String method, String parser) {
    Pace pace = method.equals("all") ? Pace.LONG : Pace.OPTION;
    return Case.of(LoadBenchmark.class, method, pace, "parser", parser);
  }

  static void fresh(Lab lab, Section out) throws Exception {
    Map<String, Figure> peers = new LinkedHashMap<>();
    for (String peer : Survey.get().peers()) {
      peers.put(peer, lab.gauge(fresh(peer), "work"));
    }
    out.chartTitle = "Load all models, fresh JVM";
    Map<String, Line> lines = race(out, lab.gauge(fresh("meshcache"), "work"), peers);
    String fastest = fastestParser(peers, out);
    if (fastest != null) {
      requireNonNull(lines.get(fastest)).goal(Goal.atLeast(4));
      String name = Names.of(fastest);
      Figure theirs = lab.gauge(fresh(fastest), "work");
      out.speed("HEADERS", lab.gauge(fresh("meshcache-headers"), "work"), name, theirs);
      out.speed(
          "checksums, whole process", lab.time(fresh("meshcache")), name, lab.time(fresh(fastest)));
    }
  }

  private static Case fresh(String parser) {
    Pace pace = parser.startsWith("meshcache") || parser.equals("assimp") ? Pace.PROCESS : Pace.FEW;
    return Case.of(FreshJvmBenchmark.class, "all", pace, "parser", parser);
  }

  private static Map<String, Line> race(Section out, Figure ours, Map<String, Figure> peers) {
    Map<String, Line> lines = new HashMap<>();
    out.bars.put("meshcache", ours);
    peers.forEach(
        (peer, theirs) -> {
          lines.put(peer, out.speed("checksums", ours, Names.of(peer), theirs));
          out.bars.put(Names.of(peer), theirs);
        });
    if (peers.isEmpty()) {
      out.value("checksums", ours);
    }
    return lines;
  }

  private static @Nullable String fastestParser(Map<String, Figure> peers, Section out) {
    Optional<String> fastest =
        peers.entrySet().stream()
            .filter(peer -> !peer.getKey().equals(J3O))
            .min(Map.Entry.comparingByValue(Figure.BY_VALUE))
            .map(Map.Entry::getKey);
    if (fastest.isEmpty()) {
      out.notes.add("No parser reads these models, so the goal is not judged.");
    }
    return fastest.orElse(null);
  }

  static void firstImport(Lab lab, Section out) throws Exception {
    if (!Survey.get().peers().contains("assimp")) {
      out.notes.add("Assimp does not read these models, so the goal is not judged.");
      out.value("one thread", lab.time(Case.of(ImportBenchmark.class, "oneThread", Pace.LONG)));
      return;
    }
    Figure assimp = lab.time(load("all", "assimp"));
    Figure alone = lab.time(Case.of(ImportBenchmark.class, "oneThread", Pace.LONG));
    out.cost("one thread", alone, "Assimp's parse", assimp).goal(Goal.atMost(1));
    if (lab.isThorough()) {
      Figure parallel = lab.time(Case.of(ImportBenchmark.class, "preload", Pace.LONG));
      out.cost("preload, on all cores", parallel, "Assimp on one", assimp);
    }
  }

  static void options(Lab lab, Section out) throws Exception {
    Case plain = option("default");
    for (Map.Entry<String, String> option : Imports.FLAGS.entrySet()) {
      if (!option.getKey().equals("default")) {
        Case chosen = option(option.getKey());
        String flags = option.getValue();
        out.cost(
            flags + ", pack", lab.gauge(chosen, "pack"), "no option", lab.gauge(plain, "pack"));
        out.cost(flags + ", restore", lab.time(chosen), "no option", lab.time(plain));
      }
    }
  }

  private static Case option(String name) {
    return Case.of(OptionsBenchmark.class, "restore", Pace.OPTION, "options", name);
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
    if (TexturedLevel.get().peers().contains("assimp-stb")) {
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
