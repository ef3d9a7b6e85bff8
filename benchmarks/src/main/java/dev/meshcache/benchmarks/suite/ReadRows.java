package dev.meshcache.benchmarks.suite;

import dev.meshcache.benchmarks.FreshJvmBenchmark;
import dev.meshcache.benchmarks.HeapBenchmark;
import dev.meshcache.benchmarks.ResidentHitBenchmark;
import dev.meshcache.benchmarks.RestoreBenchmark;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Stock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rows that read the stock from each store. */
final class ReadRows {
  private static final String OURS = "meshcache";
  private static final String HEADERS = "meshcache-headers";
  private static final String PLAIN = "meshcache-plain";
  private static final String LMDB = "lmdb";
  private static final List<String> OTHERS = List.of("chronicle", "rocksdb", "files");
  private static final int MEBIBYTE = 1024;

  private ReadRows() {}

  static void hit(Lab lab, Section out) throws Exception {
    String together = "store" + ResidentHitBenchmark.TOGETHER;
    String theirsTogether = "caffeine" + ResidentHitBenchmark.TOGETHER;
    Case byPath = hit("cache", "caffeine-paths");
    Case byKey =
        lab.isThorough()
            ? hit("store", "caffeine", together, theirsTogether)
            : hit("store", "caffeine", together);
    Figure store = lab.gauge(byKey, "store");
    out.cost(
            "ModelCache",
            lab.gauge(byPath, "cache"),
            "Caffeine",
            lab.gauge(byPath, "caffeine-paths"))
        .goal(Goal.atMost(1.3))
        .headline("Find a resident model among 10,000, by `ModelCache`");
    out.cost("ModelStore", store, "Caffeine", lab.gauge(byKey, "caffeine")).goal(Goal.atMost(1.3));
    out.chartTitle = out.row.title();
    out.bars.put("meshcache", store);
    out.bars.put("Caffeine", lab.gauge(byKey, "caffeine"));
    hitBeside(lab, out, LMDB, "chronicle").forEach(line -> line.goal(Goal.atLeast(10)));
    if (lab.isThorough()) {
      hitBeside(lab, out, "rocksdb", "files");
    }
    out.value("allocated by ModelCache", lab.gauge(byPath, "cache allocated").withoutTrace())
        .goal(Goal.atMost(0));
    out.value("allocated by ModelStore", lab.gauge(byKey, "store allocated").withoutTrace())
        .goal(Goal.atMost(0));
    int threads = ResidentHitBenchmark.THREADS;
    if (threads == 1) {
      out.notes.add("Scaling with threads is not measured on one processor.");
      return;
    }
    String work = "ModelStore, " + threads + " threads together";
    out.speed(work, lab.gauge(byKey, together), "one thread", store)
        .goal(Goal.atLeast(0.75 * threads));
    if (lab.isThorough()) {
      out.speed(work, lab.gauge(byKey, together), "Caffeine", lab.gauge(byKey, theirsTogether));
    }
  }

  private static List<Line> hitBeside(Lab lab, Section out, String one, String other)
      throws Exception {
    Case turns = hit("store", one, other);
    List<Line> lines = new ArrayList<>();
    for (String peer : List.of(one, other)) {
      String name = peer.equals("files") ? "hash map of mapped files" : Names.of(peer);
      lines.add(out.speed("ModelStore", lab.gauge(turns, "store"), name, lab.gauge(turns, peer)));
      out.bars.put(name, lab.gauge(turns, peer));
    }
    return lines;
  }

  private static Case hit(String... sides) {
    return Case.inTurns(ResidentHitBenchmark.class, "hit", Pace.HIT, List.of(sides));
  }

  static void restore(Lab lab, Section out) throws Exception {
    Case all = restore(Pace.SHARED, Stock.KIBIBYTES, HEADERS, LMDB);
    List<Figure> times = new ArrayList<>();
    for (int size : Stock.KIBIBYTES) {
      Figure ours = lab.gauge(all, HEADERS + "/" + size);
      times.add(ours);
      out.cost("HEADERS, " + Names.size(size), ours, "LMDB", lab.gauge(all, LMDB + "/" + size))
          .goal(Goal.atMost(1.5));
    }
    out.spread("HEADERS, slowest size", times).goal(Goal.atMost(1.5));
    if (lab.isThorough()) {
      restoreDetails(lab, out, all);
    }
  }

  private static void restoreDetails(Lab lab, Section out, Case all) throws Exception {
    List<Integer> sizes = List.of(1, MEBIBYTE);
    out.chartTitle = "Restore 1 MiB to an index buffer";
    for (int size : sizes) {
      Map<String, Figure> times = new LinkedHashMap<>();
      Figure headers = lab.gauge(all, HEADERS + "/" + size);
      Figure lmdb = lab.gauge(all, LMDB + "/" + size);
      for (String peer : OTHERS) {
        Pace pace = peer.equals("chronicle") ? Pace.DEEP : Pace.SHARED;
        Figure theirs = lab.gauge(restore(pace, sizes, peer), peer + "/" + size);
        out.cost("HEADERS, " + Names.size(size), headers, Names.of(peer), theirs);
        times.put(Names.of(peer), theirs);
      }
      Figure checked = lab.gauge(restore(Pace.SHARED, sizes, OURS), OURS + "/" + size);
      out.cost("checksums, " + Names.size(size), checked, "LMDB", lmdb);
      if (size == MEBIBYTE) {
        out.bars.putAll(times);
        out.bars.putAll(Map.of(OURS, checked, Names.of(HEADERS), headers, "LMDB", lmdb));
      }
    }
    Figure peek = lab.gauge(restore(Pace.DEEP, List.of(1), "peek"), "peek/1");
    out.cost("HEADERS, 1 KiB, not kept resident", peek, "LMDB", lab.gauge(all, LMDB + "/1"));
  }

  private static Case restore(Pace pace, List<Integer> sizes, String... stores) {
    List<String> sides =
        sizes.stream().flatMap(size -> Stream.of(stores).map(store -> store + "/" + size)).toList();
    return Case.inTurns(RestoreBenchmark.class, "restore", pace, sides);
  }

  static void checksums(Lab lab, Section out) throws Exception {
    List<Integer> sizes = Stock.KIBIBYTES.subList(1, Stock.KIBIBYTES.size());
    Case all = restore(Pace.SHARED, sizes, OURS, "crc32c");
    for (int size : sizes) {
      Figure bare = lab.gauge(all, "crc32c/" + size);
      out.speed(Names.size(size), lab.gauge(all, OURS + "/" + size), "bare CRC32C", bare)
          .goal(Goal.atLeast(0.7));
    }
  }

  static void first(Lab lab, Section out) throws Exception {
    Case main =
        Case.inTurns(FreshJvmBenchmark.class, "first", Pace.PROCESS, List.of(OURS, HEADERS, LMDB));
    Figure ours = lab.gauge(main, HEADERS + " work");
    Figure lmdb = lab.gauge(main, LMDB + " work");
    out.speed("HEADERS", ours, "LMDB", lmdb).goal(Goal.atLeast(1));
    out.speed("checksums", lab.gauge(main, OURS + " work"), "LMDB", lmdb);
    out.speed("HEADERS, whole process", lab.gauge(main, HEADERS), "LMDB", lab.gauge(main, LMDB));
    out.chartTitle = out.row.title();
    for (String store : List.of(OURS, HEADERS, LMDB)) {
      out.bars.put(Names.of(store), lab.gauge(main, store + " work"));
    }
    for (String peer : lab.isThorough() ? OTHERS : List.<String>of()) {
      Case others = Case.inTurns(FreshJvmBenchmark.class, "first", Pace.FEW, OTHERS);
      Figure theirs = lab.gauge(others, peer + " work");
      out.speed("HEADERS", ours, Names.of(peer), theirs);
      out.bars.put(Names.of(peer), theirs);
    }
  }

  static void heap(Lab lab, Section out) throws Exception {
    for (int size : lab.isThorough() ? List.of(1, MEBIBYTE, 256 * MEBIBYTE) : List.of(1)) {
      out.value(Names.size(size), lab.gauge(heap(size), "used")).goal(Goal.atMost(1024));
    }
    out.value("1 KiB, every part decoded", lab.gauge(heap(1), "decoded"));
  }

  private static Case heap(int size) {
    return Case.of(HeapBenchmark.class, "held", Pace.HEAP, "kibibytes", size);
  }

  static void cold(Lab lab, Section out) throws Exception {
    if (!Settings.isLinux()) {
      out.notes.add("A cold page cache is measured on Linux only.");
      return;
    }
    List<String> sides =
        lab.isThorough() ? List.of(OURS, PLAIN, HEADERS, LMDB) : List.of(OURS, LMDB);
    Case main = Case.inTurns(FreshJvmBenchmark.class, "cold", Pace.DISK, sides);
    for (String gauge : List.of(" large", " small")) {
      boolean large = gauge.equals(" large");
      String work = large ? "one model of 16 MiB" : "1,000 models of 1 KiB";
      Figure lmdb = lab.gauge(main, LMDB + gauge);
      Line line =
          out.speed(work + ", checksums", lab.gauge(main, OURS + gauge), "LMDB", lmdb)
              .goal(Goal.atLeast(1));
      if (!large) {
        line.headline("Restore " + work + " with a cold page cache");
      }
      if (lab.isThorough()) {
        out.speed(work + ", checksums, plain", lab.gauge(main, PLAIN + gauge), "LMDB", lmdb)
            .goal(Goal.atLeast(1));
        Figure headers = lab.gauge(main, HEADERS + gauge);
        out.speed(work + ", HEADERS", headers, "LMDB", lmdb);
        Case others = Case.inTurns(FreshJvmBenchmark.class, "cold", Pace.FEW, OTHERS);
        for (String peer : OTHERS) {
          out.speed(work + ", HEADERS", headers, Names.of(peer), lab.gauge(others, peer + gauge));
        }
      }
    }
    Figure read = lab.gauge(main, OURS + " disk");
    out.cost("read from the disk", read, "LMDB", lab.gauge(main, LMDB + " disk"));
    if (read.value() == 0) {
      out.notes.add("The system counted no reads from a disk, so the page cache may not be cold.");
    }
  }
}
