package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class HotReloadTest extends Project {
  private final BlockingQueue<Model> reloads = new LinkedBlockingQueue<>();
  private ModelCache cache;

  private Watch watch(Path file) {
    cache = open();
    cache.loadModel(file);
    return cache.watch(file, reloads::add);
  }

  private String nextText() throws InterruptedException {
    return ListImporter.textOf(next(reloads));
  }

  private void assertQuiet() throws InterruptedException {
    assertThat(reloads.poll(800, TimeUnit.MILLISECONDS)).isNull();
  }

  @Test
  void followsEditsRenamingSavesAndNewReferences() throws Exception {
    write("shared/t.txt", "red");
    Path file = write("props/a.list", "one", "../shared/t.txt");
    watch(file);
    write("props/a.list", "one", "../shared/t.txt");
    assertQuiet();

    write("shared/t.txt", "tan");
    assertThat(nextText()).isEqualTo("one+tan");

    Files.move(file, root.resolve("props/a.list~"));
    Files.move(write("props/a.tmp", "two", "../new/deep/u.txt"), file);
    assertThat(nextText()).isEqualTo("two");
    assertQuiet();

    write("new/deep/U.txt", "blue");
    Model latest = next(reloads);
    assertThat(ListImporter.textOf(latest)).isEqualTo("two+blue");
    assertThat(cache.getIfResident(file)).isSameAs(latest);
  }

  @Test
  @Tag("slow")
  void aBurstOfWritesIsDebouncedAndOtherFilesDoNotDelayIt() throws Exception {
    watch(write("a.list", "0"));
    for (int i = 1; i <= 50; i++) {
      Files.move(write("a.tmp", "v" + i), root.resolve("a.list"), StandardCopyOption.ATOMIC_MOVE);
      Thread.sleep(5);
    }
    List<String> heard = new ArrayList<>();
    for (int i = 0; !heard.contains("v50"); i++) {
      write("game.log", "frame " + i);
      Model model = reloads.poll(10, TimeUnit.MILLISECONDS);
      if (model != null) {
        heard.add(ListImporter.textOf(model));
      }
    }
    // More than one only if this thread was itself held up for as long as the debounce.
    assertThat(heard).hasSizeLessThan(4);
  }

  @Test
  @Tag("slow")
  void keepsTheOldModelWhileAnExportIsHalfWritten() throws Exception {
    write("a.bin", GlbFiles.triangleBin(1));
    Path file = write("a.gltf", GlbFiles.gltf("a.bin", "t.png"));
    watch(file);

    write("a.gltf", Arrays.copyOf(GlbFiles.gltf("data/b.bin", "t.png"), 100));
    assertThat(next(failures)).isInstanceOf(ImportException.class);
    write("a.gltf", GlbFiles.gltf("data/b.bin", "t.png"));
    while (!next(failures).getMessage().contains("b.bin")) {
      assertThat(reloads).isEmpty();
    }
    assertThat(height(cache.getIfResident(file))).isEqualTo(1);
    assertQuiet();

    write("data/b.bin", GlbFiles.triangleBin(2));
    assertThat(height(next(reloads))).isEqualTo(2);
  }

  @Test
  @Tag("slow")
  void survivesItsFolderBeingReplaced() throws Exception {
    Path file = write("props/a.list", "one");
    watch(file);
    assertQuiet();

    Files.delete(file);
    Files.delete(file.getParent());
    write("props/a.list", "two");
    assertThat(nextText()).isEqualTo("two");
    assertQuiet();
    write("props/a.list", "three");
    assertThat(nextText()).isEqualTo("three");
  }

  @Test
  void noticesAnEditMadeBeforeItBeganOrLoadedByAnotherCaller() throws Exception {
    Path file = write("a.list", "one");
    cache = open();
    cache.loadModel(file);
    write("a.list", "two");
    cache.watch(file, reloads::add);
    assertThat(nextText()).isEqualTo("two");

    cache.loadModel(write("a.list", "three"));
    assertThat(nextText()).isEqualTo("three");
  }

  @Test
  void aClosedWatchIsSilentAndAThrowingOneHarmsNoOther() throws Exception {
    Path file = write("a.list", "one");
    watch(file).close();
    BlockingQueue<Model> thrower = new LinkedBlockingQueue<>();
    cache.watch(
        file,
        model -> {
          thrower.add(model);
          throw new IllegalStateException("expected by this test");
        });

    write("a.list", "two");
    next(thrower);
    write("a.list", "three");
    assertThat(ListImporter.textOf(next(thrower))).isEqualTo("three");
    assertThat(reloads).isEmpty();
  }

  @Test
  @Tag("slow")
  void aFolderWatchFindsNewModelsAndReportsFailures() throws Exception {
    cache = open();
    cache.loadModel(write("old.list", "old"));
    BlockingQueue<LoadResult> results = new LinkedBlockingQueue<>();
    cache.watchFolder(root, results::add);
    assertThat(results.poll(800, TimeUnit.MILLISECONDS)).isNull();

    Path added = write("new/deep/a.list", "a");
    assertThat(next(results).path()).isEqualTo(added);
    write("new/deep/a.list", "broken");
    assertThat(next(results).outcome()).isEqualTo(LoadResult.Outcome.FAILED);

    cache.close();
    while (Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().matches("meshcache-(watch|events).*"))) {
      Thread.sleep(20);
    }
  }
}
