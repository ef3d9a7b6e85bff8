package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.as;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.LONG;

import dev.meshcache.Model;
import dev.meshcache.SegmentKind;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class StreamingTest extends Project {
  private final BlockingQueue<Runnable> handedOver = new LinkedBlockingQueue<>();

  private Path list(String text) {
    return write(text + ".list", text);
  }

  private Path padded(String text, int mebibytes) {
    return write(text + ".list", text + " ".repeat(mebibytes << 20));
  }

  private static String text(CompletableFuture<Model> future) {
    return ListImporter.textOf(future.join());
  }

  /** Returns a cache whose one import thread is held up by the file "first". */
  private ModelCache busyCache() throws InterruptedException {
    ModelCache cache = open(settings().maxImportsInFlight(1));
    importer.hold("first");
    cache.loadModelAsync(list("first"));
    assertThat(next(importer.begun)).isEqualTo("first");
    return cache;
  }

  /** Waits until every request so far has been found to miss. */
  private static void awaitIdleRestores() throws InterruptedException {
    for (int calm = 0; calm < 3; ) {
      Thread.sleep(20);
      boolean busy =
          Thread.getAllStackTraces().entrySet().stream()
              .filter(thread -> thread.getKey().getName().startsWith("meshcache-restore"))
              .anyMatch(thread -> !Arrays.toString(thread.getValue()).contains("getTask"));
      calm = busy ? 0 : calm + 1;
    }
  }

  @Test
  void requestsShareOneImportWhetherItIsQueuedOrRunning() throws Exception {
    ModelCache cache = busyCache();
    Path queued = list("queued");
    List<CompletableFuture<Model>> all =
        List.of(
            cache.loadModelAsync(root.resolve("first.list")),
            cache.loadModelAsync(queued),
            cache.loadModelAsync(queued),
            cache.loadModelAsync(root.resolve("./queued.list")));
    importer.releaseAll();

    assertThat(all).map(StreamingTest::text).containsExactly("first", "queued", "queued", "queued");
    assertThat(importer.begun).containsExactly("queued");
    assertThat(cache.getIfResident(queued)).isSameAs(all.get(1).join());
  }

  @Test
  void aLaterUrgentRequestRaisesAQueuedOne() throws Exception {
    ModelCache cache = busyCache();
    Path raised = list("raised");
    Path lowered = list("lowered");
    CompletableFuture<Model> last = cache.loadModelAsync(lowered, -5);
    cache.loadModelAsync(raised, -1);
    cache.loadModelAsync(list("normal"));
    cache.loadModelAsync(list("high"), 5);
    awaitIdleRestores();
    cache.loadModelAsync(raised, 9);
    cache.loadModelAsync(lowered, 20).cancel(false);
    importer.releaseAll();
    last.join();

    assertThat(importer.begun).containsExactly("raised", "high", "normal", "lowered");
  }

  @Test
  void cancellingDropsOnlyWhatNobodyElseWants() throws Exception {
    ModelCache cache = busyCache();
    Path shared = list("shared");
    CompletableFuture<Model> dropped = cache.loadModelAsync(list("dropped"), 1);
    CompletableFuture<Model> leaver = cache.loadModelAsync(shared);
    CompletableFuture<Model> stayer = cache.loadModelAsync(shared);
    awaitIdleRestores();
    dropped.cancel(true);
    leaver.cancel(true);
    importer.releaseAll();

    assertThat(text(stayer)).isEqualTo("shared");
    assertThat(importer.begun).containsExactly("shared");
  }

  @Test
  void restoresPassSlowImports() throws Exception {
    Path stored = list("stored");
    open().loadModel(stored);
    importer.begun.clear();
    ModelCache cache = busyCache();
    for (int i = 0; i < 20; i++) {
      cache.loadModelAsync(list("slow" + i), 9);
      cache.loadModelAsync(root.resolve("./".repeat(i) + "first.list"), 9);
    }

    assertThat(text(cache.loadModelAsync(stored, -9))).isEqualTo("stored");
    assertThat(importer.begun).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void importsAreBoundedByBytesReferencesIncluded(boolean referenced) throws Exception {
    ModelCache cache = open(settings().maxImportsInFlight(4).maxImportBytesInFlight(1000));
    write("big.bin", new byte[600]);
    String padding = referenced ? "big.bin" : "x/".repeat(300);
    CompletableFuture<Void> gate = importer.hold("a");
    cache.loadModelAsync(write("a.list", "a", padding));
    assertThat(next(importer.begun)).isEqualTo("a");
    assertThat(text(cache.loadModelAsync(list("small")))).isEqualTo("small");
    assertThat(next(importer.begun)).isEqualTo("small");

    CompletableFuture<Model> second = cache.loadModelAsync(write("b.list", "b", padding));
    assertThat(importer.begun.poll(300, TimeUnit.MILLISECONDS)).isNull();
    gate.complete(null);
    assertThat(text(second)).startsWith("b");
    assertThat(text(cache.loadModelAsync(write("c.list", "c".repeat(5000))))).hasSize(5000);
  }

  @Test
  void importsRunOnTheUsersExecutor() throws Exception {
    ModelCache cache = open(settings().executor(handedOver::add));
    Path file = list("a");
    CompletableFuture<Model> future = cache.loadModelAsync(file);
    Runnable task = next(handedOver);
    assertThat(importer.begun).isEmpty();
    task.run();

    assertThat(future).isCompleted();
    assertThat(text(cache.loadModelAsync(file))).isEqualTo("a");
    assertThat(handedOver).isEmpty();
  }

  @Test
  void anExecutorMayRunTasksInPlaceOrRefuseThem() {
    write("big.bin", new byte[600]);
    for (int i = 0; i < 50; i++) {
      write(i + ".list", "a", "big.bin");
    }
    ModelCache inPlace =
        open(settings().executor(Runnable::run).maxImportsInFlight(4).maxImportBytesInFlight(100));
    assertThat(inPlace.preload(List.of(root)).join().imported()).isEqualTo(50);

    Executor refusing =
        task -> {
          throw new RejectedExecutionException("shut down");
        };
    assertThatThrownBy(open(settings().executor(refusing)).loadModelAsync(list("b"))::join)
        .hasCauseInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void anInvalidatedLoadNeverOverwritesANewerOne() throws Exception {
    ModelCache cache = open(settings().maxImportsInFlight(2));
    Path file = write("a.list", "old");
    CompletableFuture<Void> gate = importer.hold("old");
    CompletableFuture<Model> old = cache.loadModelAsync(file);
    next(importer.begun);
    write("a.list", "new");
    cache.invalidate(file);
    assertThat(text(cache.loadModelAsync(file))).isEqualTo("new");
    // Back to what the old import read, so that only the invalidation keeps it from being stored.
    write("a.list", "old");
    gate.complete(null);

    assertThat(text(old)).isEqualTo("old");
    assertThat(ListImporter.textOf(cache.getIfResident(file))).isEqualTo("new");
    assertThat(ListImporter.textOf(cache.peek("a.list"))).isEqualTo("new");
  }

  @Test
  void closeCompletesEveryPendingFuture() throws Exception {
    ModelCache cache = busyCache();
    List<CompletableFuture<?>> pending =
        List.of(
            cache.loadModelAsync(root.resolve("first.list")),
            cache.loadModelAsync(list("queued")),
            cache.preload(List.of(list("preloaded"))));

    cache.close();

    assertThat(pending).allMatch(CompletableFuture::isCancelled);
  }

  @Test
  void preloadReportsProgressAndEachFailure() {
    ModelCache cache = open();
    cache.loadModel(list("a"));
    list("b");
    Path broken = list("broken");
    Path absent = temp.resolve("absent.list");
    List<String> steps = new ArrayList<>();

    PreloadReport report =
        cache
            .preload(List.of(root, absent), (result, done, total) -> steps.add(done + "/" + total))
            .join();

    assertThat(report).hasToString("1 imported, 1 restored, 2 failed");
    assertThat(report.failures()).map(LoadResult::path).containsExactly(broken, absent);
    assertThat(steps).containsExactly("1/4", "2/4", "3/4", "4/4");
    assertThat(cache.preload(List.of()).join().imported()).isZero();
    assertThatThrownBy(cache.loadModelAsync(broken)::join)
        .hasCauseInstanceOf(ImportException.class);
  }

  @Test
  void aPreloadImportsItsLargeFilesFirstButAfterAnEarlierPreload() throws Exception {
    ModelCache cache = busyCache();
    cache.preload(List.of(list("early")));
    var later = cache.preload(List.of(list("small"), padded("large", 1), padded("largest", 2)));
    awaitIdleRestores();
    importer.releaseAll();
    later.join();

    assertThat(importer.begun.stream().map(String::strip))
        .containsExactly("early", "largest", "large", "small");
  }

  @Test
  void aPreloadSizesOneSegmentForTheFilesThatItCanImport() throws Exception {
    ModelCache cache = open(settings().segments(SegmentKind.PLAIN).executor(handedOver::add));
    for (int i = 0; i < 6; i++) {
      padded("model" + i, 1);
    }
    Path video = write("intro.mp4", new byte[8 << 20]);
    var report = cache.preload(List.of(root, video));
    awaitIdleRestores();
    next(handedOver).run();

    assertThat(report.join().imported()).isEqualTo(6);
    try (Stream<Path> segments = Files.list(cacheDirectory().resolve("segments"))) {
      assertThat(segments.map(segment -> segment.toFile().length()))
          .singleElement(as(LONG))
          .isBetween(6L << 20, 8L << 20);
    }
  }

  @Test
  void aPreloadThatStoresNothingLeavesNoForecast() throws Exception {
    ModelCache cache = open(settings().segments(SegmentKind.PLAIN));
    cache.preload(List.of(write("corrupt.glb", new byte[8 << 20]))).join();

    cache.loadModel(list("small"));

    assertThat(cache.stats().store().diskBytes()).isLessThan(2 << 20);
  }

  @Test
  void singleRequestsKeepTheirOrderWhateverTheirSize() throws Exception {
    ModelCache cache = busyCache();
    var small = cache.loadModelAsync(list("small"));
    var large = cache.loadModelAsync(padded("large", 1));
    awaitIdleRestores();
    importer.releaseAll();
    CompletableFuture.allOf(small, large).join();

    assertThat(importer.begun.stream().map(String::strip)).containsExactly("small", "large");
  }

  @Test
  void cancellingAPreloadDropsItsQueue() throws Exception {
    ModelCache cache = busyCache();
    cache.preload(List.of(list("a"), list("b"))).cancel(false);
    importer.releaseAll();
    cache.preload(List.of(list("c"))).join();

    assertThat(importer.begun).containsExactly("c");
  }

  @Test
  void aModelArrivesDecoded() {
    ModelCache cache = open();
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 3; i++) {
      Model model = cache.loadModelAsync(write(i + ".glb", GlbFiles.triangle(i))).join();
      long before = threads.getCurrentThreadAllocatedBytes();
      float height = height(model) + model.nodes().get(0).index();
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
      assertThat(height).isEqualTo(i);
    }
    assertThat(least).isZero();
  }
}
