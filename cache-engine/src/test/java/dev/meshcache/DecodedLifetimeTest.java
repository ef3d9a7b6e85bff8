package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Heap;
import dev.meshcache.testing.ProcessMemory;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Decoded memory comes back with no collection, and never from under a reader. */
@EnabledOnOs(OS.LINUX)
class DecodedLifetimeTest {
  private static final int MODELS = 48;
  private static final int SIDE = 150;
  // Indices and positions.
  private static final int MODEL_BYTES = (SIDE - 1) * (SIDE - 1) * 24 + SIDE * SIDE * 12;

  @TempDir static Path directory;

  enum Walk {
    ELEMENTS,
    COPIES,
    VIEWS
  }

  @BeforeAll
  static void fill() {
    try (ModelStore store = ModelStore.open(directory)) {
      for (int i = 0; i < MODELS; i++) {
        store.put("" + i, Streams.data(Streams.sheet(SIDE, IndexType.UINT32, i), Compression.ALL));
      }
    }
  }

  private static ChildJvm child(Class<?> main, Object argument) {
    return ChildJvm.of(main, directory, argument).withoutWriteFlags().flags("-Xmx512m", "-Xmn400m");
  }

  private static List<Geometry> restoreAll(String store) {
    try (ModelStore pack = ModelStore.openReadOnly(Path.of(store))) {
      List<Geometry> all = new ArrayList<>();
      for (int i = 0; i < MODELS; i++) {
        all.add(Streams.first(pack.require("" + i)));
      }
      return all;
    }
  }

  private static void check(int seed, int vertex, float height) {
    if (height != (float) Math.sin(vertex * 0.01 + seed)) {
      throw new AssertionError("vertex " + vertex + " of model " + seed + " is at " + height);
    }
  }

  @ParameterizedTest
  @EnumSource
  @Tag("slow")
  void aWalkPastTheLimitOnDirectMemoryNeedsNoCollection(Walk walk) {
    String output = child(Walks.class, walk).flags("-XX:MaxDirectMemorySize=24m").output();

    assertThat(output).startsWith("0 collections");
    if (walk != Walk.VIEWS) {
      assertThat(output).endsWith(" 0 files");
    }
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(strings = {"-XX:MaxDirectMemorySize=24m", "-XX:MaxDirectMemorySize=3m"})
  void heldViewsSurviveWhereNoCollectionCanBeAskedFor(String limit) {
    assertThat(child(Walks.class, Walk.VIEWS).flags(limit, "-XX:+DisableExplicitGC").output())
        .startsWith("0 collections");
  }

  /** Reads single elements here and there, beside an application that has all direct memory. */
  static final class Picks {
    public static void main(String[] args) {
      ByteBuffer application = ByteBuffer.allocateDirect(22 << 20);
      DecodedMemory.setMaxBytes(1 << 20);
      List<Geometry> all = new ArrayList<>();
      for (int i = 0; i < 2 * MODELS; i++) {
        Geometry sheet = Streams.sheet(Integer.parseInt(args[1]), IndexType.UINT32, i);
        all.add(Streams.first(Streams.data(sheet, Compression.ALL).toModel()));
      }
      long before = ProcessMemory.deletedMappedBytes(".scratch");
      long collections = ProcessMemory.collections();
      for (int step = 0; step < 40 * all.size(); step++) {
        int seed = step % all.size();
        check(seed, step / 2, all.get(seed).attribute("POSITION").getFloat(step / 2, 1));
      }
      long grown = ProcessMemory.deletedMappedBytes(".scratch") - before;
      System.out.print(
          ProcessMemory.collections()
              - collections
              + " "
              + (grown >> 22)
              + " "
              + (application.capacity() >> 20));
    }
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(ints = {60, 140})
  void streamsOfAnySizeAreFreedWhenTheyLieOutsideDirectMemory(int side) {
    ChildJvm child = child(Picks.class, side).flags(ProcessMemory.NO_COLLECTION);
    assertThat(child.flags("-Xmx2g", "-XX:MaxDirectMemorySize=24m").output()).isEqualTo("0 0 22");
  }

  /** Reads all models vertex by vertex, as a morph does. Each decode would make garbage. */
  static final class ManyInTurns {
    public static void main(String[] args) {
      DecodedMemory.setMaxBytes(Integer.parseInt(args[1]));
      List<Attribute> all =
          restoreAll(args[0]).stream().map(geometry -> geometry.attribute("POSITION")).toList();
      Runnable pass =
          () -> {
            for (int vertex = 0; vertex < 400; vertex++) {
              for (int seed = 0; seed < MODELS; seed++) {
                check(seed, vertex, all.get(seed).getFloat(vertex, 1));
              }
            }
          };
      pass.run();
      System.out.print(Heap.allocatedBy(pass) >> 16);
    }
  }

  @Test
  void manyStreamsThatAreReadInTurnsAreNotDecodedForEachElement() {
    assertThat(child(ManyInTurns.class, MODEL_BYTES).output()).isEqualTo("0");
  }

  /** Takes views of three GiB in all, and holds none. */
  static final class Views {
    public static void main(String[] args) {
      Geometry sheet = Streams.sheet(1000, IndexType.UINT32, 0);
      try (ModelStore store = ModelStore.open(Path.of(args[1]))) {
        store.put("large", Streams.data(sheet, Compression.ALL));
        long most = 0;
        for (long bytes = 0; bytes < 3L << 30; DecodedMemory.clear()) {
          store.unload("large");
          bytes += Streams.first(store.require("large")).indexBytes().capacity();
          most = Math.max(most, ProcessMemory.deletedMappedBytes(".scratch"));
        }
        System.out.print(most >> 20);
      }
    }
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(classes = {Views.class, IdleReaders.class})
  void streamsThatNobodyHoldsCannotFillTheTemporaryFolder(Class<?> main, @TempDir Path store) {
    String mebibytes =
        child(main, store)
            .flags(ProcessMemory.NO_COLLECTION)
            .flags("-XX:MaxDirectMemorySize=24m", "-Xmx2g")
            .output();
    assertThat(Integer.parseInt(mebibytes)).isLessThan(1400);
  }

  /** Has each of many threads read one large stream, and then wait for ever. */
  static final class IdleReaders {
    public static void main(String[] args) throws InterruptedException {
      Geometry sheet = Streams.sheet(1000, IndexType.UINT32, 0);
      try (ModelStore store = ModelStore.open(Path.of(args[1]))) {
        store.put("large", Streams.data(sheet, Compression.ALL));
        Semaphore read = new Semaphore(0);
        long most = 0;
        for (int i = 0; i < 80; i++) {
          Thread reader =
              new Thread(
                  () -> {
                    Streams.first(store.require("large")).index(0);
                    read.release();
                    new Semaphore(0).acquireUninterruptibly();
                  });
          reader.setDaemon(true);
          reader.start();
          read.acquire();
          store.unload("large");
          DecodedMemory.clear();
          most = Math.max(most, ProcessMemory.deletedMappedBytes(".scratch"));
        }
        System.out.print(most >> 20);
      }
    }
  }

  static final class Walks {
    public static void main(String[] args) {
      Walk walk = Walk.valueOf(args[1]);
      List<Geometry> all = restoreAll(args[0]);
      List<FloatBuffer> held = new ArrayList<>();
      IntBuffer indices = IntBuffer.allocate(all.get(0).indexCount());
      for (int step = 0; step < 5 * MODELS; step++) {
        int seed = step % MODELS;
        Geometry geometry = all.get(seed);
        Attribute positions = geometry.attribute("POSITION");
        if (walk == Walk.VIEWS) {
          held.add(positions.floats());
          geometry.indices32();
        } else if (walk == Walk.COPIES) {
          // As a background load does.
          geometry.indexRecord().prepareIndices(Integer.BYTES);
          geometry.copyIndicesTo(indices, 0);
        }
        for (int i = 0; walk == Walk.ELEMENTS && i < geometry.indexCount(); i += 97) {
          check(seed, geometry.index(i), positions.getFloat(geometry.index(i), 1));
        }
      }
      for (int step = 0; step < held.size(); step++) {
        check(step % MODELS, 100, held.get(step).get(301));
      }
      int files = ProcessMemory.mappings(".scratch").size();
      System.out.print(ProcessMemory.collections() + " collections, " + files + " files");
    }
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(ints = {0, 2 * MODEL_BYTES})
  void readersRaceWithFreeing(int bound) {
    // This makes the C library unmap what is freed, so that a late read crashes.
    assertThat(
            child(Races.class, bound)
                .under("env", "MALLOC_MMAP_THRESHOLD_=65536")
                .flags("-XX:TieredStopAtLevel=4")
                .output())
        .isEqualTo("done");
  }

  static final class Races {
    public static void main(String[] args) throws Exception {
      DecodedMemory.setMaxBytes(Integer.parseInt(args[1]));
      for (int round = 0; round < 60; round++) {
        List<Geometry> all = restoreAll(args[0]);
        List<FutureTask<Void>> readers = new ArrayList<>();
        for (int thread = 0; thread < 3 + round % 8; thread++) {
          Random random = new Random(100 * round + thread);
          readers.add(new FutureTask<>(() -> read(all, random), null));
          new Thread(readers.get(thread)).start();
        }
        for (FutureTask<Void> reader : readers) {
          reader.get();
        }
      }
      System.out.print("done");
    }

    private static void read(List<Geometry> all, Random random) {
      FloatBuffer copy = FloatBuffer.allocate(3 * SIDE * SIDE);
      for (int step = 0; step < 30; step++) {
        int seed = random.nextInt(10);
        Attribute positions = all.get(seed).attribute("POSITION");
        for (int vertex = 0; vertex < positions.count(); vertex += 7) {
          check(seed, vertex, positions.getFloat(vertex, 1));
        }
        positions.copyTo(copy, 0);
        check(seed, 100, copy.get(301));
        FloatBuffer view = random.nextInt(20) == 0 ? positions.floats() : copy;
        if (random.nextInt(4) == 0) {
          DecodedMemory.clear();
        }
        check(seed, 100, view.get(301));
      }
    }
  }

  @Test
  void threadsThatHaveCopiedKeepNoMemoryOfTheirOwn() {
    assertThat(Long.parseLong(child(Copiers.class, 200).output())).isLessThan(20L * MODEL_BYTES);
  }

  static final class Copiers {
    public static void main(String[] args) throws InterruptedException {
      Geometry geometry = restoreAll(args[0]).get(0);
      IntBuffer target = IntBuffer.allocate(geometry.indexCount());
      Semaphore copied = new Semaphore(0);
      Semaphore end = new Semaphore(0);
      int threads = Integer.parseInt(args[1]);
      for (int i = 0; i < threads; i++) {
        new Thread(
                () -> {
                  try {
                    geometry.copyIndicesTo(target, 0);
                  } finally {
                    copied.release();
                  }
                  end.acquireUninterruptibly();
                })
            .start();
        copied.acquire();
      }
      System.out.print(ProcessMemory.directBytes());
      end.release(threads);
    }
  }

  @Test
  void streamsThatDoNotFitTogetherAreNotDecodedForEveryElement() {
    long bound = DecodedMemory.maxBytes();
    Geometry geometry = restoreAll(directory.toString()).get(1);
    Attribute positions = geometry.attribute("POSITION");
    Runnable inTurns =
        () -> {
          for (int i = 0; i < 1000; i++) {
            int vertex = geometry.index(i);
            check(1, vertex, positions.getFloat(vertex, 1));
          }
        };
    DecodedMemory.setMaxBytes(0);
    try {
      inTurns.run();
      // Each decoding allocates hundreds of bytes.
      assertThat(Heap.allocatedBy(inTurns)).isLessThan(20_000);
    } finally {
      DecodedMemory.setMaxBytes(bound);
    }
  }

  @Test
  void aThreadsFirstReadOfAPreparedStreamAllocatesNothing() throws Exception {
    List<Geometry> all = restoreAll(directory.toString());
    all.get(2).index(0);
    Geometry geometry = all.get(3);
    geometry.indexRecord().prepareIndices(Integer.BYTES);
    IntBuffer target = IntBuffer.allocate(geometry.indexCount());
    all.get(2).copyIndicesTo(target, 0);
    all.get(4).copyIndicesTo(target, 0);
    Runnable read =
        () -> {
          geometry.index(5);
          geometry.copyIndicesTo(target, 0);
          all.get(4).copyIndicesTo(target, 0);
        };
    FutureTask<Long> allocated = new FutureTask<>(() -> Heap.allocatedBy(read));
    new Thread(allocated).start();

    assertThat(allocated.get()).isZero();
  }
}
