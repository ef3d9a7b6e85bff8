package dev.meshcache.benchmarks.rig;

import dev.meshcache.benchmarks.parsers.Parser;
import dev.meshcache.benchmarks.rays.Collider;
import dev.meshcache.benchmarks.stores.MeshKey;
import dev.meshcache.benchmarks.stores.MeshStore;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Reference;
import java.nio.Buffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The main class of a fresh JVM. Before its clock starts it uses no lambda and no NIO, so that a
 * contender pays for whatever of those it needs.
 */
public final class Newcomer {
  static final String NANOS = "nanos";
  static final String BYTES = "bytes";

  private Newcomer() {}

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "first" -> first(args[1], args[2]);
      case "cold" -> cold(args[1], args[2], Integer.parseInt(args[3]));
      case "all" -> all(args[1], args[2], args[3], args[4]);
      case "hold" ->
          hold(args[1].equals("nothing") ? args : all(args[1], args[2], args[3], args[4]));
      case "ray" -> rays(args, false);
      case "hold-rays" -> hold(rays(args, true));
      default -> throw new IllegalArgumentException("there is no task named " + args[0]);
    }
    System.out.flush();
    Runtime.getRuntime().halt(0);
  }

  private static void first(String name, String directory) throws Exception {
    MeshKey key = MeshKey.sized(1024);
    long start = System.nanoTime();
    MeshStore store = MeshStore.open(name, Path.of(directory));
    Buffer indices = store.indices(key);
    print(NANOS, "work", System.nanoTime() - start);
    if (!indices.hasRemaining()) {
      throw new IllegalStateException(name + " gave no indices");
    }
  }

  private static void cold(String name, String directory, int props) throws Exception {
    MeshStore store = MeshStore.open(name, Path.of(directory));
    MeshKey[] keys = MeshKey.props(props);
    MeshKey large = MeshKey.sized(16 << 10);
    // This loads the classes.
    long sum = store.read(MeshKey.sized(1)).touch();
    long before = bytesFromDisk();
    long start = System.nanoTime();
    sum += store.read(large).touch();
    long between = System.nanoTime();
    for (int i = 0; i < props; i += 10) {
      sum += store.read(keys[(int) (i * 7919L % props)]).touch();
    }
    print(NANOS, "small", System.nanoTime() - between);
    print(NANOS, "large", between - start);
    print(BYTES, "disk", bytesFromDisk() - before);
    System.out.println(sum);
  }

  private static Object all(String name, String root, String prepared, String list)
      throws Exception {
    String[] files;
    try (InputStream in = new FileInputStream(list)) {
      files = new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\0", -1);
    }
    long start = System.nanoTime();
    Parser parser = Parser.of(name, Path.of(root), Path.of(prepared));
    Object[] models = parser.readAll(files);
    print(NANOS, "work", System.nanoTime() - start);
    return new Object[] {parser, models};
  }

  /** Takes a contender, the models' root, the fixture, the model and the file of rays. */
  private static Collider rays(String[] args, boolean all) throws IOException {
    float[] rays = floats(args[5]);
    long start = System.nanoTime();
    Collider collider = Collider.of(args[1], Path.of(args[2]), Path.of(args[3]));
    collider.open(args[4]);
    float distance = collider.cast(rays, 0);
    print(NANOS, "work", System.nanoTime() - start);
    if (distance == Float.POSITIVE_INFINITY) {
      throw new IllegalStateException(args[1] + " hit nothing");
    }
    for (int at = 0; all && at < rays.length; at += Collider.RAY_FLOATS) {
      collider.cast(rays, at);
    }
    return collider;
  }

  static float[] floats(String file) throws IOException {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(new FileInputStream(file)))) {
      float[] values = new float[in.available() / Float.BYTES];
      for (int i = 0; i < values.length; i++) {
        values[i] = in.readFloat();
      }
      return values;
    }
  }

  private static void hold(Object models) throws IOException {
    try {
      System.gc();
      System.out.println("ready");
      System.in.readAllBytes();
    } finally {
      Reference.reachabilityFence(models);
    }
  }

  private static long bytesFromDisk() throws IOException {
    Path counters = Path.of("/proc/self/io");
    if (Files.exists(counters)) {
      for (String line : Files.readAllLines(counters)) {
        if (line.startsWith("read_bytes:")) {
          return Long.parseLong(line.substring(line.indexOf(' ') + 1));
        }
      }
    }
    return 0;
  }

  private static void print(String unit, String name, long value) {
    System.out.println(unit + " " + name + " " + value);
  }
}
