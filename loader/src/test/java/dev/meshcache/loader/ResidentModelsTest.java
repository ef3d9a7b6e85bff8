package dev.meshcache.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Compression;
import dev.meshcache.Model;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.ProcessMemory;
import dev.meshcache.testing.Threadless;
import dev.meshcache.testing.Waiting;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What a cache keeps of the models that it has loaded, and what it lets go. */
class ResidentModelsTest extends TexturedProject {
  private static final long BUDGET = 2 << 20;

  @Test
  void unloadLetsGoOfFilesAndFolders() {
    Path crate = write("level/props/crate.glb", GlbFiles.triangle(1));
    Path hero = write("hero.glb", GlbFiles.triangle(2));
    Path next = write("level2/crate.glb", GlbFiles.triangle(3));
    ModelCache cache = open();
    WeakReference<Model> unheld = new WeakReference<>(cache.loadModel(crate));
    Model held = cache.loadModel(hero);
    cache.loadModel(next);

    cache.unload(List.of(root.resolve("level2/../level"), hero));

    assertThat(cache.getIfResident(crate)).isNull();
    assertThat(cache.getIfResident(hero)).isNull();
    assertThat(height(cache.getIfResident(next))).isEqualTo(3);
    assertThat(height(held)).isEqualTo(2);
    awaitCollected(unheld);
    assertThat(cache.load(crate).outcome()).isEqualTo(LoadResult.Outcome.RESTORED);
    assertThat(height(cache.getIfResident(crate))).isEqualTo(1);
  }

  private static void awaitCollected(WeakReference<?> reference) {
    Waiting.until(
        "it is collected",
        () -> {
          System.gc();
          return reference.refersTo(null);
        });
  }

  @Test
  void thePathsOfModelsThatHaveGoneAreForgotten() {
    ModelCache cache = open(settings().maxResidentBytes(0));
    Path first = write("first.glb", GlbFiles.triangle(1));
    Path kept = write("kept.glb", GlbFiles.triangle(2));
    awaitCollected(new WeakReference<>(cache.loadModel(first)));
    Model held = cache.loadModel(kept);
    WeakReference<Path> path = new WeakReference<>(first);
    first = null;

    for (int i = 0; i < 300; i++) {
      cache.loadModel(write(i + ".glb", GlbFiles.triangle(i)));
    }

    awaitCollected(path);
    assertThat(cache.getIfResident(kept)).isSameAs(held);
  }

  /** Eight budgets of models, each with a texture of its own and one that all share. */
  private List<Path> level() {
    List<Path> files = new ArrayList<>();
    png("level/shared.png", 64, 64, 255, 255);
    write("level/triangle.bin", GlbFiles.triangleBin(1));
    for (int i = 0; i < 190; i++) {
      png("level/" + i + ".png", 128, 128, i, 255);
      files.add(modelOf("level/" + i + ".gltf", i + ".png", "shared.png"));
    }
    return files;
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  @Tag("slow")
  void preloadHandsNothingOutUntilAModelIsAskedFor() {
    List<Path> files = level();
    String segments = cacheDirectory().resolve("segments").toString();
    ModelCache cache = open(settings().importOptions(RGBA).maxBytes(BUDGET));

    assertThat(cache.preload(files).join().imported()).isEqualTo(files.size());
    cache.explain(files.get(189));

    assertThat(cache.stats().store().evictions()).isGreaterThan(100);
    assertThat(cache.stats().store().pinnedBytes()).isZero();
    Waiting.until("all are unmapped", () -> ProcessMemory.deletedMappedBytes(segments) == 0);
    Model last = cache.getIfResident(files.get(189));
    cache.clear();
    cache.close();
    assertThat(grey(last, 0)).isEqualTo(189);
    assertThat(grey(last, 1)).isEqualTo(255);
  }

  /** A model that was touched after its segment was unmapped would end this JVM. */
  @Test
  @Tag("slow")
  void modelsThatAreTakenWhilePreloadsEvictThemStayValid() {
    List<Path> files = level();
    for (int i = 0; i < 60; i++) {
      files.add(write("level/" + i + ".glb", GlbFiles.glb(3000, GlbFiles.UNSIGNED_SHORT, i)));
    }
    ImportOptions compressed = RGBA.withCompression(Compression.INDICES);
    ModelCache cache = open(settings().importOptions(compressed).maxBytes(BUDGET));
    SplittableRandom random = new SplittableRandom(15);
    for (int round = 0; round < 6; round++) {
      CompletableFuture<PreloadReport> one = cache.preload(files);
      CompletableFuture<PreloadReport> other = cache.preload(files.subList(round, files.size()));
      List<Runnable> checks = new ArrayList<>();
      while (!one.isDone()) {
        int i = random.nextInt(files.size());
        Model model =
            random.nextInt(4) == 0
                ? cache.loadModel(files.get(i))
                : cache.getIfResident(files.get(i));
        if (model != null) {
          checks.add(() -> assertThat(i < 190 ? grey(model, 0) : height(model) + 190).isEqualTo(i));
        }
        LockSupport.parkNanos(10_000_000);
      }
      assertThat(one.join().failures()).isEmpty();
      assertThat(other.join().failures()).isEmpty();
      checks.forEach(Runnable::run);
    }
  }

  /** Has each library of native code called by threads that then end. */
  static final class ManyThreads {
    public static void main(String[] args) throws InterruptedException {
      ImportOptions options = RGBA.withOptimize(true).withCompression(Compression.ALL);
      try (ModelCache cache = ModelCache.builder(Path.of(args[0])).importOptions(options).open()) {
        long before = 0;
        for (int i = 0; i < 60; i++) {
          before = i == 10 ? ProcessMemory.directBytes() : before;
          String obj = "v 0 0 0\nv 1 0 0\nv 0 " + (1 + i) + " 0\nf 1 2 3\n";
          Thread thread = new Thread(() -> cache.loadModel("a.obj", obj.getBytes(UTF_8)));
          thread.start();
          thread.join();
        }
        System.out.print(
            (ProcessMemory.directBytes() - before) / 50 / 1024 + " " + cache.stats().imports());
      }
    }
  }

  @Test
  @Tag("slow")
  void threadsThatHaveCalledNativeCodeLeaveNoDirectMemory() {
    ChildJvm child = ChildJvm.of(ManyThreads.class, cacheDirectory()).withoutWriteFlags();
    assertThat(child.flags(ProcessMemory.NO_COLLECTION).output()).isEqualTo("0 60");
  }

  static final class Starved {
    public static void main(String[] args) {
      Threadless.begin();
      try (ModelCache cache = ModelCache.builder(Path.of(args[0])).importOptions(RGBA).open()) {
        LoadResult result = cache.load(Path.of(args[1]));
        ByteBuffer half = result.model().images().get(0).pixels().level(1);
        System.out.println("loaded " + result.outcome() + " to " + half.get(half.limit() - 1));
        cache.loadModelAsync(Path.of(args[1])).join();
      } catch (CompletionException e) {
        System.out.println("failed with " + e.getCause().getClass().getSimpleName());
      }
    }
  }

  @Test
  @Tag("slow")
  @EnabledOnOs(OS.LINUX)
  void whereNoThreadCanBeStartedLoadsWorkAndFuturesFail() {
    png("a.png", 1024, 1024, 1, 255);
    Path file = modelOf("a.gltf", "a.png");
    ChildJvm child = ChildJvm.of(Starved.class, cacheDirectory(), file).withoutWriteFlags();
    assertThat(Threadless.limit(child).output())
        .contains("loaded IMPORTED to -1", "failed with OutOfMemoryError");
  }
}
