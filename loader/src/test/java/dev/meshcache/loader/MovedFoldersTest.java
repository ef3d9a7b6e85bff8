package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A watch follows a path, whatever becomes of the folders and links on the way. */
@Tag("slow")
class MovedFoldersTest extends Project {
  private static final String MODEL = "assets/models/props/a.list";

  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

  private void watch(String model, boolean wholeFolder) throws InterruptedException {
    ModelCache cache = open();
    Path file = root.resolve(model);
    cache.loadModel(file);
    if (wholeFolder) {
      cache.watchFolder(
          file.getParent(),
          result -> {
            if (result.outcome() != LoadResult.Outcome.FAILED) {
              heard.add(ListImporter.textOf(result.model()));
            }
          });
    } else {
      cache.watch(file, reloaded -> heard.add(ListImporter.textOf(reloaded)));
    }
    assertQuiet();
  }

  /** Also lets the watch come to rest, so that only the next change can wake it. */
  private void assertQuiet() throws InterruptedException {
    assertThat(heard.poll(1200, TimeUnit.MILLISECONDS)).isNull();
  }

  private void assertHeard(String text) throws InterruptedException {
    assertThat(heard.poll(10, TimeUnit.SECONDS)).isEqualTo(text);
    assertQuiet();
  }

  private void swap(String folder, String next) throws IOException {
    Files.move(root.resolve(folder), root.resolve("old"));
    Files.move(root.resolve(next), root.resolve(folder));
  }

  private void link(String name, String target) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Path link = Files.createSymbolicLink(temp.resolve("link"), root.resolve(target));
    Files.move(link, root.resolve(name), StandardCopyOption.ATOMIC_MOVE);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFolderFarAboveIsSwapped(boolean wholeFolder) throws Exception {
    write(MODEL, "one");
    write("next/models/props/a.list", "two");
    watch(MODEL, wholeFolder);

    swap("assets", "next");
    assertHeard("two");
    write(MODEL, "three");
    assertHeard("three");
  }

  @Test
  void aFolderAboveAReferenceIsSwapped() throws Exception {
    write("art/maps/wood/t.txt", "red");
    write("next/wood/t.txt", "tan");
    write(MODEL, "one", "../../../art/maps/wood/t.txt");
    Files.move(root.resolve("next"), Files.createDirectory(root.resolve("new")).resolve("maps"));
    watch(MODEL, false);

    swap("art", "new");
    assertHeard("one+tan");
    write("art/maps/wood/t.txt", "blue");
    assertHeard("one+blue");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theTreeIsDeletedAndMadeAgainLater(boolean wholeFolder) throws Exception {
    write(MODEL, "one");
    watch(MODEL, wholeFolder);

    try (Stream<Path> all = Files.walk(root.resolve("assets"))) {
      for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
    assertQuiet();
    write(MODEL, "two");
    assertHeard("two");
    write(MODEL, "three");
    assertHeard("three");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "making a link needs a privilege")
  void aLinkBehindALinkIsRepointed(boolean wholeFolder) throws Exception {
    write("builds/1/models/props/a.list", "one");
    write("builds/2/models/props/a.list", "two");
    link("links/current", "builds/1");
    link("assets", "links/current");
    watch(MODEL, wholeFolder);

    link("links/current", "builds/2");
    assertHeard("two");
    write("builds/2/models/props/a.list", "three");
    assertHeard("three");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "making a link needs a privilege")
  void aChainOfLinksToTheFileIsRepointed() throws Exception {
    write("builds/1/x/a.list", "one");
    write("builds/2/x/a.list", "two");
    link("links/far/latest.list", "builds/1/x/a.list");
    link(MODEL, "links/far/latest.list");
    watch(MODEL, false);

    link("links/far/latest.list", "builds/2/x/a.list");
    assertHeard("two");
    write("builds/2/x/a.list", "three");
    assertHeard("three");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "making a link needs a privilege")
  void aBrokenLinkInAWatchedFolderComesToLeadToModels() throws Exception {
    write(MODEL, "one");
    Files.createDirectories(root.resolve("far/away"));
    link("assets/models/props/more", "far/away/more");
    watch(MODEL, true);

    write("far/away/more/b.list", "two");
    assertHeard("two");
  }

  @Test
  void aWriteOfWhichTheSystemGivesNoNoticeIsFound() throws Exception {
    Path other = Files.createLink(temp.resolve("other"), write(MODEL, "one"));
    watch(MODEL, false);

    Files.writeString(other, "three");
    assertHeard("three");
  }

  @Test
  void anErrorInACallbackEndsNoWatch() throws Exception {
    Path file = write(MODEL, "one");
    AtomicBoolean first = new AtomicBoolean(true);
    open()
        .watch(
            file,
            model -> {
              heard.add(ListImporter.textOf(model));
              if (first.getAndSet(false)) {
                Thread.currentThread().interrupt();
                throw new StackOverflowError("expected by this test");
              }
            });
    assertHeard("one");
    write(MODEL, "two");
    assertHeard("two");
  }

  @Test
  void aLogBesideOrInAWatchedFolderCausesNoRescan() throws Exception {
    write(MODEL, "one", "missing.png");
    Path added = write("elsewhere/b.list", "two");
    for (int i = 0; i < 300; i++) {
      Files.createDirectories(root.resolve("assets/models/props/empty/" + i));
    }
    watch(MODEL, true);
    Set<Thread> watchers = Thread.getAllStackTraces().keySet();
    watchers.removeIf(thread -> !thread.getName().startsWith("meshcache-watch"));
    // However slow the machine, the first scans are over once an edit has come through.
    write(MODEL, "edited", "missing.png");
    assertHeard("edited");

    // A scan of 300 folders is long enough to be caught in the act.
    for (long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(2); System.nanoTime() < end; ) {
      write("assets/models/game.log", "frame");
      write("assets/models/props/game.log", "frame");
      for (Thread watcher : watchers) {
        assertThat(watcher.getStackTrace())
            .noneMatch(frame -> frame.getClassName().matches(".*\\.(ModelFiles|SourceScan)"));
      }
    }
    assertThat(watchers).isNotEmpty();
    Files.move(added, root.resolve("assets/models/props/empty/7/b.list"));
    assertHeard("two");
  }
}
