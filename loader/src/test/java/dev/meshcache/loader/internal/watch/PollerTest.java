package dev.meshcache.loader.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.loader.internal.source.FileState;
import dev.meshcache.loader.internal.source.Stamp;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every change is found and no other is told, however the system's notices fare. */
@Timeout(60)
class PollerTest {
  enum Service {
    OF_THIS_SYSTEM,
    NONE,
    REFUSED,
    STUCK
  }

  @TempDir Path root;
  private final Set<String> told = new HashSet<>();
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private String extension = ".glb";
  private Poller poller;

  private void open(Service service) {
    Notices notices =
        switch (service) {
          case OF_THIS_SYSTEM -> Notices.ofThisSystem();
          case NONE -> new Notices(null);
          case REFUSED ->
              new Notices(
                  () -> {
                    throw new IOException("no watches are left, as this test expects");
                  });
          case STUCK ->
              new Notices(
                  () -> {
                    ended.join();
                    return FileSystems.getDefault().newWatchService();
                  });
        };
    poller = new Poller(notices, name -> name.endsWith(extension));
  }

  @AfterEach
  void close() {
    ended.complete(null);
    poller.close();
  }

  private void listen(String name, Subject subject) {
    poller.listen(() -> told.add(name), Set.of(subject));
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), text);
  }

  private void assertTold(String... names) throws InterruptedException {
    for (int extra = 5; extra > 0; extra -= told.containsAll(Set.of(names)) ? 1 : 0) {
      poller.poll();
      Thread.sleep(2);
    }
    assertThat(told).containsExactlyInAnyOrder(names);
    told.clear();
  }

  @ParameterizedTest
  @EnumSource
  void eachListenerHearsOnlyOfItsSubject(Service service) throws Exception {
    open(service);
    write("a/b/c/tree.glb", "1");
    Path folder = root.resolve("a/b/c");
    listen("file", new Subject.File(folder.resolve("tree.glb")));
    listen("name", new Subject.Name(folder, "bark.png"));
    listen("contents", new Subject.Contents(folder));
    assertTold("file", "name", "contents");

    write("a/b/game.log", "made");
    write("a/b/c/game.log", "made");
    assertTold();
    Files.move(folder.resolve("game.log"), folder.resolve("game.log.1"));
    assertTold();
    write("a/b/c/tree.glb", "22");
    assertTold("file");
    write("a/b/c/Bark.PNG", "");
    assertTold("name");
    write("a/b/c/rock.glb", "");
    assertTold("contents");
    Files.createDirectory(folder.resolve("more"));
    assertTold("contents");

    write("next/b/c/tree.glb", "333");
    Files.move(root.resolve("a"), root.resolve("old"));
    Files.move(root.resolve("next"), root.resolve("a"));
    assertTold("file", "name", "contents");
    write("old/b/c/tree.glb", "4444");
    assertTold();
    write("a/b/c/tree.glb", "55555");
    assertTold("file");
  }

  /** As on FAT under Windows. No folder here does that, so a file becomes a model instead. */
  @Test
  @Timeout(20)
  void aModelIsFoundThoughItsFolderKeepsItsTimes() throws Exception {
    open(Service.NONE);
    write("tree.obj", "");
    while (!isSettled(root)) {
      Thread.sleep(10);
    }
    listen("contents", new Subject.Contents(root));
    assertTold("contents");

    extension = ".obj";
    assertTold("contents");
  }

  private static boolean isSettled(Path folder) throws IOException {
    Stamp stamp = new Stamp();
    stamp.add(FileState.of(folder));
    return stamp.isSettled();
  }

  @ParameterizedTest
  @EnumSource(names = {"OF_THIS_SYSTEM", "NONE"})
  void moreChangesThanNoticesCanHoldAreAllFound(Service service) throws Exception {
    open(service);
    String[] names = new String[700];
    for (int i = 0; i < names.length; i++) {
      names[i] = i + ".glb";
      listen(names[i], new Subject.File(root.resolve(names[i])));
    }
    assertTold(names);
    for (String name : names) {
      write(name, "");
    }
    assertTold(names);
  }
}
