package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.meshcache.StoreException;
import dev.meshcache.loader.LoadResult.Outcome;
import dev.meshcache.testing.ChildJvm;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The cache failing does not fail the load. */
class StoreFailureTest extends Project {
  private Path first;
  private Path second;

  @BeforeEach
  void writeModels() {
    first = write("a.glb", GlbFiles.glb(70_000, GlbFiles.UNSIGNED_INT, 1));
    second = write("b.glb", GlbFiles.triangle(2));
  }

  private ChildJvm child() {
    return ChildJvm.of(LoadMain.class, cacheDirectory(), root, first, second);
  }

  private String lineOf(Outcome outcome, Path file) {
    try (ModelCache sound = ModelCache.builder(temp.resolve("sound")).assetRoot(root).open()) {
      return LoadMain.line(outcome, sound.load(file)) + " resident";
    }
  }

  private void assertBothUncached(ChildJvm child, String cause) {
    String output = child.output();
    assertThat(output)
        .contains(lineOf(Outcome.UNCACHED, first), lineOf(Outcome.UNCACHED, second), cause)
        .contains("2 imports", "0 failures, 2 uncached loads")
        .containsOnlyOnce("without caching");
    assertThat(output.lines().filter("heard StoreException"::equals)).hasSize(2);
  }

  @Test
  void chronicleWithoutItsJvmFlags() {
    assertBothUncached(
        child().withoutWriteFlags().flags(LoadMain.CHRONICLE),
        "--add-opens=java.base/java.lang=ALL-UNNAMED");
  }

  @Test
  void chronicleOnJavaBaseAlone() {
    assertBothUncached(
        child().withoutWriteFlags().flags(LoadMain.CHRONICLE, "--limit-modules=java.base"),
        "jdk.compiler");
  }

  @Test
  @Tag("slow")
  void aFileSizeLimit() {
    assertBothUncached(
        child().under("sh", "-c", "ulimit -f 256 && exec \"$@\"", "sh"), "cannot store");
  }

  @Test
  @Tag("slow")
  void aReadOnlyDirectoryStillServesWhatItHas() throws IOException {
    try (ModelCache cache = open()) {
      cache.loadModel(first);
    }
    ChildJvm child = child();
    if (System.getProperty("user.name").equals("root")) {
      // Permissions bind root only once it has given up overriding them.
      assumeTrue(Files.isExecutable(Path.of("/usr/bin/setpriv")), "root needs setpriv");
      child.under("/usr/bin/setpriv", "--bounding-set=-dac_override");
    }
    setWritable(false);
    try {
      assertThat(child.output())
          .contains(lineOf(Outcome.RESTORED, first), lineOf(Outcome.UNCACHED, second))
          .containsOnlyOnce("without caching");
    } finally {
      setWritable(true);
    }
  }

  private void setWritable(boolean writable) throws IOException {
    try (Stream<Path> all = Files.walk(cacheDirectory())) {
      all.forEach(path -> assertThat(path.toFile().setWritable(writable, writable)).isTrue());
    }
  }

  @Test
  void aDirectoryThatCannotBeMadeUntilLater() throws IOException {
    Path obstacle = write("obstacle", "a file");
    ModelCache cache = open(ModelCache.builder(obstacle.resolve("cache")).maxBytes(1 << 30));

    assertThat(cache.load(second).outcome()).isEqualTo(Outcome.UNCACHED);
    Files.delete(obstacle);
    assertThat(cache.load(second).outcome()).isEqualTo(Outcome.IMPORTED);
    assertThat(height(cache.getIfResident(second))).isEqualTo(2);
  }

  @Test
  void aModelLargerThanTheBudgetHidesItsStoredPredecessor() {
    ModelCache cache = open(settings().maxBytes(1 << 20));
    cache.loadModel(second);
    write("b.glb", GlbFiles.glb(70_000, GlbFiles.UNSIGNED_INT, 3));

    assertThat(cache.load(second).outcome()).isEqualTo(Outcome.UNCACHED);
    System.gc();
    assertThat(height(cache.getIfResident(second))).isEqualTo(3);
    assertThat(((StoreException) failures.remove()).reason())
        .isEqualTo(StoreException.Reason.TOO_LARGE);
  }

  @Test
  void theDirectoryDeletedWhileOpen() throws IOException {
    ModelCache cache = open();
    cache.loadModel(first);
    try (Stream<Path> all = Files.walk(cacheDirectory())) {
      all.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
    }

    assertThat(height(cache.loadModel(second))).isEqualTo(2);
    assertThat(height(cache.loadModel(first))).isEqualTo(1);
    assertThat(child().output()).contains("0 imports, 2 restores");
  }

  @Test
  void aThreadThatIsInterruptedAgainAndAgain() throws Exception {
    ModelCache cache = open();
    FutureTask<List<Object>> loads =
        new FutureTask<>(
            () -> {
              Thread.currentThread().interrupt();
              Outcome imported = cache.load(first).outcome();
              Outcome restored = open().load(first).outcome();
              return List.of(imported, restored, Thread.currentThread().isInterrupted());
            });
    Thread thread = new Thread(loads);
    thread.start();
    for (int i = 0; i < 300 && !loads.isDone(); i++) {
      thread.interrupt();
      LockSupport.parkNanos(100_000);
    }

    assertThat(loads.get()).containsExactly(Outcome.IMPORTED, Outcome.RESTORED, true);
    assertThat(LoadMain.line(Outcome.RESTORED, cache.load(first)) + " resident")
        .isEqualTo(lineOf(Outcome.RESTORED, first));
  }

  @Test
  @Tag("slow")
  void aStoppedProcessThatHoldsTheLock() throws Exception {
    ModelCache cache = open();
    cache.loadModel(first);
    Process holder = ChildJvm.of(LockHolder.class, cacheDirectory().resolve("write.lock")).start();
    try {
      assertThat(holder.inputReader().lines().anyMatch("locked"::equals)).isTrue();
      ChildJvm.signal(holder, "STOP");

      assertThat(open().load(first).outcome()).isEqualTo(Outcome.RESTORED);
      LoadResult result = cache.load(second);
      assertThat(result.outcome()).isEqualTo(Outcome.UNCACHED);
      assertThat(height(result.model())).isEqualTo(2);
      assertThat(((StoreException) failures.remove()).reason())
          .isEqualTo(StoreException.Reason.LOCKED);
    } finally {
      holder.destroyForcibly().waitFor();
    }
    assertThat(cache.load(second).outcome()).isEqualTo(Outcome.IMPORTED);
  }

  static final class LockHolder {
    public static void main(String[] args) throws IOException {
      try (FileChannel channel = FileChannel.open(Path.of(args[0]), StandardOpenOption.WRITE)) {
        channel.lock();
        System.out.println("locked");
        System.in.read();
      }
    }
  }
}
