package dev.meshcache.benchmarks.suite;

import dev.meshcache.SegmentKind;
import dev.meshcache.benchmarks.FreshJvmBenchmark;
import dev.meshcache.benchmarks.ImportBenchmark;
import dev.meshcache.benchmarks.PutBenchmark;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Survey;
import dev.meshcache.benchmarks.rig.Turns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The rows that write, each for both kinds of segment. */
final class WriteRows {
  private static final String ASSIMP = "assimp";
  private static final int SMALL = 4;
  private static final int USUAL = 64;
  private static final String EACH = "-each/" + USUAL;
  private static final List<Integer> SIZES = List.of(SMALL, USUAL, 4096);
  private static final List<String> LMDB_MODES = List.of("lmdb", "lmdb-write");

  private WriteRows() {}

  static void firstImport(Lab lab, Section out) throws Exception {
    boolean assimp = assimpReads(out);
    int cores = Runtime.getRuntime().availableProcessors();
    // After a short warm-up the JIT compiler would still take its share of the one core.
    boolean confined = cores > 1 && Settings.isLinux() && lab.isThorough();
    List<String> sides = new ArrayList<>(assimp ? List.of(ASSIMP) : List.of());
    for (SegmentKind kind : Lab.BOTH_KINDS) {
      sides.addAll(List.of("loadModel/" + kind, "preload/" + kind));
      if (confined) {
        sides.add("preloadOnOneCore/" + kind);
      }
    }
    Case all = Case.inTurns(ImportBenchmark.class, "firstImport", Pace.IMPORT, sides);
    for (SegmentKind kind : Lab.BOTH_KINDS) {
      Figure alone = lab.gauge(all, "loadModel/" + kind);
      String work = "one thread, " + Names.of(kind);
      Line line =
          assimp
              ? out.cost(work, alone, "Assimp's parse", lab.gauge(all, ASSIMP)).goal(Goal.atMost(1))
              : out.value(work, alone);
      line.headline("First import of all models, one thread, " + Names.of(kind) + " segments");
      if (cores > 1) {
        Figure together = lab.gauge(all, "preload/" + kind);
        String preload = "preload on " + cores + " cores, " + Names.of(kind);
        out.speed(preload, together, "one thread", alone).goal(Goal.atLeast(1.6));
        if (confined) {
          out.speed(preload, together, "on one core", lab.gauge(all, "preloadOnOneCore/" + kind))
              .goal(Goal.atLeast(1.6));
        }
      }
    }
  }

  static void firstStored(Lab lab, Section out) throws Exception {
    if (!assimpReads(out)) {
      return;
    }
    out.notes.add(
        "The model of median size is " + Survey.get().median().replaceAll("\\p{Cc}", " ") + ".");
    Case plain =
        Case.inTurns(
            FreshJvmBenchmark.class, "firstImport", Pace.PROCESS, List.of("meshcache", ASSIMP));
    String peer = "Assimp's first parse";
    Figure parse = lab.gauge(plain, ASSIMP + " work");
    out.cost("no flags, plain", lab.gauge(plain, "meshcache work"), peer, parse)
        .goal(Goal.atMost(1.5))
        .headline("Fresh JVM with no flags and an empty cache, to the first model stored");
    out.cost(
        "no flags, plain, whole process",
        lab.gauge(plain, "meshcache"),
        peer,
        lab.gauge(plain, ASSIMP));
    if (lab.isThorough()) {
      String side = "meshcache-chronicle";
      Case flags = Case.inTurns(FreshJvmBenchmark.class, "firstImport", Pace.FEW, List.of(side));
      out.cost("five flags, Chronicle", lab.gauge(flags, side + " work"), peer, parse);
    }
  }

  private static boolean assimpReads(Section out) throws Exception {
    boolean reads = Survey.get().peers().contains(ASSIMP);
    if (!reads) {
      out.notes.add("Assimp does not read these models, so nothing is compared with it.");
    }
    return reads;
  }

  static void put(Lab lab, Section out) throws Exception {
    List<String> sides = new ArrayList<>(List.of("lmdb" + EACH));
    Lab.BOTH_KINDS.forEach(kind -> sides.add(store(kind) + EACH));
    for (int size : SIZES) {
      Lab.BOTH_KINDS.forEach(kind -> sides.add(store(kind) + "/" + size));
      LMDB_MODES.forEach(mode -> sides.add(mode + "/" + size));
    }
    Case all = puts(lab, Pace.BATCH, sides);
    inBulk(lab, out, all);
    oneByOne(lab, out, all);
    if (lab.isThorough()) {
      otherStores(lab, out);
    }
  }

  private static void inBulk(Lab lab, Section out, Case all) throws Exception {
    for (int size : SIZES) {
      Figure lmdb = fasterLmdb(lab, all, "/" + size);
      for (SegmentKind kind : Lab.BOTH_KINDS) {
        boolean plain = kind == SegmentKind.PLAIN;
        String side = store(kind) + "/" + size;
        String work = Names.size(size) + " in bulk, " + Names.of(kind);
        Line line =
            out.speed(work, lab.gauge(all, side), "LMDB", lmdb)
                .goal(size == SMALL ? lesserGoal(kind) : Goal.atLeast(plain ? 1 : 0.7));
        Figure synced = fasterLmdb(lab, all, "/" + size + " synced");
        out.speed(work + ", then synced", lab.gauge(all, side + " synced"), "LMDB", synced);
        if (size == USUAL) {
          out.speed(work + ", with validation", lab.gauge(all, side + " staged"), "LMDB", lmdb);
          out.bars.put("meshcache, " + Names.of(kind), lab.gauge(all, side));
          out.bars.put("LMDB", lmdb);
          line.headline("Store a model of 64 KiB in bulk, " + Names.of(kind) + " segments");
        }
      }
    }
    out.chartTitle = "Bulk put, for each model of 64 KiB";
  }

  private static void otherStores(Lab lab, Section out) throws Exception {
    List<String> sides =
        Stream.of(store(SegmentKind.PLAIN), "chronicle", "rocksdb", "files")
            .map(store -> store + "/" + USUAL)
            .toList();
    Case all = puts(lab, Pace.SLOW, sides);
    for (String side : sides.subList(1, sides.size())) {
      String peer = Names.of(Turns.contender(side));
      out.speed(
          Names.size(USUAL) + " in bulk, plain",
          lab.gauge(all, sides.get(0)),
          peer,
          lab.gauge(all, side));
      out.bars.put(peer, lab.gauge(all, side));
    }
  }

  private static Figure fasterLmdb(Lab lab, Case all, String gauge) throws Exception {
    List<Figure> times = new ArrayList<>();
    for (String mode : LMDB_MODES) {
      times.add(lab.gauge(all, mode + gauge));
    }
    return Collections.min(times, Figure.BY_VALUE);
  }

  private static void oneByOne(Lab lab, Section out, Case all) throws Exception {
    for (SegmentKind kind : Lab.BOTH_KINDS) {
      out.speed(
              Names.size(USUAL) + " alone, " + Names.of(kind),
              lab.gauge(all, store(kind) + EACH),
              "LMDB, a commit each",
              lab.gauge(all, "lmdb" + EACH))
          .goal(lesserGoal(kind))
          .headline("Store a model of 64 KiB alone, " + Names.of(kind) + " segments");
    }
  }

  /** Returns the goal where the work for each model outweighs that for its bytes. */
  private static Goal lesserGoal(SegmentKind kind) {
    return Goal.atLeast(kind == SegmentKind.PLAIN ? 0.5 : 0.3);
  }

  private static String store(SegmentKind kind) {
    return "meshcache-" + kind.name().toLowerCase(Locale.ROOT);
  }

  private static Case puts(Lab lab, Pace pace, List<String> sides) {
    return Case.inTurns(PutBenchmark.class, "put", pace, sides)
        .with("mebibytes", lab.isThorough() ? 64 : 32);
  }
}
