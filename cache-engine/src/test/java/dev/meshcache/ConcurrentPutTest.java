package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.write.Background;
import dev.meshcache.testing.CheckedStores;
import dev.meshcache.testing.Kinds;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.ModelDigest;
import dev.meshcache.testing.Waiting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Puts run on their callers' threads, side by side. */
class ConcurrentPutTest {
  private static final int THREADS = 6;

  @RegisterExtension final CheckedStores stores = new CheckedStores();
  @TempDir Path directory;

  @AfterEach
  void stopObserving() {
    CrashPoints.observer = null;
  }

  @Test
  void theDefaultKindFollowsTheFlags() {
    ModelStore store = stores.open(directory);
    store.put("a", Meshes.model(9, 0));

    assertThat(store.stats().segments(Kinds.current())).isEqualTo(store.stats().segments()).isOne();
  }

  @ParameterizedTest
  @ValueSource(longs = {256 << 10, 1 << 30})
  void everyThreadGetsItsOwnBytesBackHoweverSmallTheBudget(long budget) throws Exception {
    ModelStore store = stores.open(directory, builder -> builder.maxBytes(budget));

    inThreads(
        thread -> {
          for (int i = 0; i < 60; i++) {
            String key = thread + "/" + i % 20;
            assertThat(Labelled.version(key, store.put(key, Labelled.model(key, i, 30 * i + 3))))
                .isEqualTo(i);
          }
        });

    assertThat(store.stats().failures()).isZero();
    assertThat(store.keys())
        .isNotEmpty()
        .allMatch(key -> Labelled.version(key, store.get(key)) >= 40);
  }

  @Test
  void threadsThatPutEqualRecordsAtOnceStoreThemOnce() throws Exception {
    ModelStore store = stores.open(directory);
    ModelData shared = Meshes.model(20_000, 0);

    inThreads(thread -> store.put("m" + thread, shared));

    assertThat(store.stats().sharedBytes()).isGreaterThan((THREADS - 1) * 20_000L * 12);
    assertThat(store.stats().deadBytes()).isZero();
  }

  @Test
  void aPutCopiesBesideAnEarlierOneButIsNotPublishedBeforeIt() throws Exception {
    ModelStore store = stores.open(directory);
    store.put("first", Meshes.model(9, 0));
    ModelData shared = Meshes.model(900, 1);
    AtomicInteger written = new AtomicInteger();

    Semaphore proceed = new Semaphore(0);
    CrashPoints.observer =
        step -> {
          if (step.equals("entry written") && written.incrementAndGet() == 1) {
            proceed.acquireUninterruptibly();
          }
        };

    Future<Model> slow = Background.start("test", () -> store.put("slow", shared));
    Waiting.until("the first has copied", () -> written.get() == 1);
    Future<Model> quick = Background.start("test", () -> store.put("quick", shared));
    Waiting.until("the second has copied beside it", () -> written.get() == 2);
    assertThat(store.keys()).containsExactly("first");
    proceed.release();

    assertThat(ModelDigest.of(quick.get())).isEqualTo(ModelDigest.of(slow.get()));
  }

  @Test
  void putsThatWaitAreAllPublishedUnderOneLock() throws Exception {
    ModelStore store = stores.open(directory);
    store.put("first", Meshes.model(9, 0));
    AtomicInteger written = new AtomicInteger();
    AtomicInteger locks = new AtomicInteger();
    Semaphore proceed = new Semaphore(0);
    CrashPoints.observer =
        step -> {
          if (step.equals("entry written")) {
            written.incrementAndGet();
            proceed.acquireUninterruptibly();
          }
          if (step.equals("locked") && locks.incrementAndGet() == 1) {
            // While the first is published, the others finish their copies.
            proceed.release(THREADS);
            Waiting.until("all wait to publish", () -> blockedPuts() == THREADS - 1);
          }
        };
    List<Future<Model>> puts = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      int number = i;
      puts.add(Background.start("test", () -> store.put("m" + number, Meshes.model(9, number))));
      Waiting.until(
          "it has copied", () -> written.get() > number && proceed.getQueueLength() > number);
    }

    proceed.release();
    for (Future<Model> put : puts) {
      put.get();
    }

    assertThat(locks).hasValue(2);
    assertThat(store.keys()).hasSize(THREADS + 1);
  }

  private static long blockedPuts() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(
            thread ->
                thread.getName().equals("meshcache-test")
                    && thread.getState() == Thread.State.BLOCKED)
        .count();
  }

  @Test
  void aFailedCopyCostsOnlyItsOwnPut() throws Exception {
    ModelStore store = stores.open(directory);
    store.put("first", Labelled.model("first", 1, 9));
    ModelData shared = Meshes.model(900, 1);
    AtomicInteger written = new AtomicInteger();
    CrashPoints.observer =
        step -> {
          if (step.equals("entry written") && written.incrementAndGet() == 1) {
            Waiting.until("another shares its records", () -> written.get() == 2);
            throw new UncheckedIOException(new IOException("the disk is full"));
          }
        };

    Future<Model> failing = Background.start("test", () -> store.put("failing", shared));
    Waiting.until("the first has copied", () -> written.get() == 1);
    store.put("other", shared);

    assertThatThrownBy(failing::get)
        .cause()
        .isInstanceOf(StoreException.class)
        .hasMessageContainingAll("cannot store failing", "the disk is full");
    assertThat(store.keys()).containsExactly("first", "other");
  }

  @Test
  void interruptsAtAnyMomentFailNoWrite() throws Exception {
    ModelStore store = stores.open(directory, builder -> builder.maxBytes(8 << 20));
    FutureTask<Boolean> writes =
        new FutureTask<>(
            () -> {
              for (int i = 0; i < 300; i++) {
                String key = "m" + i;
                Thread.interrupted();
                assertThat(
                        Labelled.version(
                            key, store.put(key, Labelled.model(key, i, i % 10 == 0 ? 12_000 : 9))))
                    .isEqualTo(i);
                if (i == 150) {
                  store.clear();
                }
              }
              return true;
            });
    Thread writer = new Thread(writes);

    writer.start();
    while (writer.isAlive()) {
      writer.interrupt();
      LockSupport.parkNanos(200_000);
    }

    assertThat(writes.get()).isTrue();
    assertThat(store.stats().failures()).isZero();
  }

  @Test
  void closingBesidePutsKeepsEachThatReturned() throws Exception {
    ModelStore store = ModelStore.open(directory);
    Set<String> returned = ConcurrentHashMap.newKeySet();

    inThreads(
        thread -> {
          if (thread == 0) {
            Waiting.until("the others work", () -> returned.size() > 50);
            store.close();
            return;
          }
          assertThatThrownBy(
                  () -> {
                    for (int i = 0; ; i++) {
                      String key = thread + "/" + i;
                      store.put(key, Labelled.model(key, 1, 300));
                      returned.add(key);
                    }
                  })
              .isInstanceOf(IllegalStateException.class);
        });

    assertThat(stores.open(directory).keys()).containsExactlyInAnyOrderElementsOf(returned);
  }

  @Test
  void aBulkPutOfMixedSizesStoresAllAndReadsItsMapOnOneThread() {
    ModelStore store = stores.open(directory);
    Map<String, ModelData> models = new LinkedHashMap<>();
    for (int i = 0; i < 900; i++) {
      models.put("m" + i, Labelled.model("m" + i, i, i % 300 > 295 ? 60_000 : 9));
    }
    Set<Thread> readers = ConcurrentHashMap.newKeySet();

    store.putAll(
        new AbstractMap<>() {
          @Override
          public int size() {
            return models.size();
          }

          @Override
          public Set<Map.Entry<String, ModelData>> entrySet() {
            return new AbstractSet<>() {
              @Override
              public int size() {
                return models.size();
              }

              @Override
              public Iterator<Map.Entry<String, ModelData>> iterator() {
                return models.entrySet().stream()
                    .peek(entry -> readers.add(Thread.currentThread()))
                    .iterator();
              }
            };
          }
        });

    assertThat(readers).containsExactly(Thread.currentThread());
    for (int i = 0; i < 900; i++) {
      assertThat(Labelled.version("m" + i, store.get("m" + i))).isEqualTo(i);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 300, 600, 1199})
  void aBulkPutReportsABadKeyWhicheverThreadMeetsIt(int bad) {
    ModelStore store = stores.open(directory);
    Map<String, ModelData> models = new LinkedHashMap<>();
    for (int i = 0; i < 1200; i++) {
      models.put(i == bad ? String.valueOf(Character.MIN_SURROGATE) : "m" + i, Meshes.model(9, i));
    }

    assertThatThrownBy(() -> store.putAll(models)).isInstanceOf(IllegalArgumentException.class);
  }

  private static void inThreads(IntConsumer work) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      List<Callable<Object>> tasks =
          IntStream.range(0, THREADS)
              .mapToObj(i -> Executors.callable(() -> work.accept(i)))
              .toList();
      for (Future<Object> done : threads.invokeAll(tasks)) {
        done.get();
      }
    } finally {
      threads.shutdown();
    }
  }
}
