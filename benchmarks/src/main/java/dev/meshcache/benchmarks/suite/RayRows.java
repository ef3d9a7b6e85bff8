package dev.meshcache.benchmarks.suite;

import dev.meshcache.benchmarks.RayBenchmark;
import dev.meshcache.benchmarks.SharingBenchmark;
import dev.meshcache.benchmarks.rig.RayScene;
import dev.meshcache.benchmarks.rig.Settings;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The row on rays, beside jMonkeyEngine's collision tree. */
final class RayRows {
  private static final String OURS = "meshcache";
  private static final String HEADERS = "meshcache-headers";
  private static final String SAVED = "j3o-trees";

  private RayRows() {}

  static void rays(Lab lab, Section out) throws Exception {
    RayScene scene = RayScene.get();
    if (scene.file().isEmpty()) {
      out.notes.add("jME hits what meshcache does in none of the largest models.");
      return;
    }
    firstHit(lab, out);
    casts(lab, out);
    double bytes = (double) scene.treeBytes() / scene.triangles();
    out.value(
            "trees of "
                + scene.file()
                + ", for each of "
                + Names.count((int) scene.triangles())
                + " triangles",
            new Figure(bytes, 0, Figure.Unit.BYTES))
        .goal(Goal.atMost(32));
    if (lab.isThorough() && Settings.isLinux()) {
      sharing(lab, out);
    }
  }

  private static void firstHit(Lab lab, Section out) throws Exception {
    List<String> builders = lab.isThorough() ? List.of("jme", "j3o") : List.of("j3o");
    List<String> peers = Stream.concat(builders.stream(), Stream.of(SAVED)).toList();
    Case warm =
        turns(Pace.DEEP, Stream.concat(peers.stream(), Stream.of(HEADERS)).toList(), "warm");
    String title = "first hit, warm JVM";
    race(lab, out, title, warm, builders, "warm").goal(Goal.atLeast(20));
    race(lab, out, title, warm, List.of(SAVED), "warm").goal(Goal.atLeast(20));
    out.speed(
        title + ", HEADERS",
        lab.gauge(warm, HEADERS + "/warm"),
        Names.of(SAVED),
        lab.gauge(warm, SAVED + "/warm"));
    if (lab.isThorough()) {
      race(lab, out, "first hit, fresh JVM", turns(Pace.FEW, peers, "fresh"), peers, "fresh work");
    }
  }

  private static void casts(Lab lab, Section out) throws Exception {
    List<String> trees = List.of("jme", "jme-tuned");
    Case casts = turns(Pace.RAYS, trees, RayScene.KINDS.toArray(String[]::new));
    for (String kind : RayScene.KINDS) {
      race(lab, out, "a ray, " + kind, casts, trees, kind).goal(Goal.atLeast(2));
    }
    out.value("allocated by a ray", lab.gauge(casts, OURS + "/aimed allocated").withoutTrace())
        .goal(Goal.atMost(0));
  }

  private static Case turns(Pace pace, List<String> peers, String... works) {
    List<String> sides =
        Stream.concat(Stream.of(OURS), peers.stream())
            .flatMap(contender -> Stream.of(works).map(work -> contender + "/" + work))
            .toList();
    return Case.inTurns(RayBenchmark.class, "rays", pace, sides);
  }

  /** Adds a line for each peer, and returns that of the fastest. */
  private static Line race(
      Lab lab, Section out, String title, Case all, List<String> peers, String gauge)
      throws Exception {
    NavigableMap<Figure, Line> lines = new TreeMap<>(Figure.BY_VALUE);
    for (String peer : peers) {
      Figure theirs = lab.gauge(all, peer + "/" + gauge);
      lines.put(
          theirs, out.speed(title, lab.gauge(all, OURS + "/" + gauge), Names.of(peer), theirs));
    }
    return lines.firstEntry().getValue();
  }

  private static void sharing(Lab lab, Section out) throws Exception {
    String side = OURS + SharingBenchmark.RAYS;
    Case ours = Case.of(SharingBenchmark.class, "fourJvms", Pace.FEW, "parser", side);
    Case theirs =
        Case.of(
            SharingBenchmark.class, "fourJvms", Pace.ONCE, "parser", "j3o" + SharingBenchmark.RAYS);
    out.cost(
            "the model and its trees in four JVMs, PSS",
            lab.gauge(ours, "segments pss"),
            "resident in one",
            lab.gauge(ours, "segments rss"))
        .goal(Goal.atMost(1.1));
    out.cost(
        "four whole JVMs, PSS", lab.gauge(ours, "pss"), Names.of("j3o"), lab.gauge(theirs, "pss"));
  }
}
