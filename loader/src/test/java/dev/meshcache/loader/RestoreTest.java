package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class RestoreTest extends Project {
  @Test
  void aBatchIsRestoredInTheOrderOfItsStoredBytes() {
    List<Path> stored = new ArrayList<>();
    ModelCache writer = open();
    for (int name = 39; name >= 10; name--) {
      stored.add(write(name + ".list", "model " + name));
      writer.loadModel(stored.get(stored.size() - 1));
    }

    List<Path> restored = new CopyOnWriteArrayList<>();
    open().preload(List.of(root), (result, done, total) -> restored.add(result.path())).join();

    assertThat(restored).containsExactlyInAnyOrderElementsOf(stored);
    // Up to four threads restore at once.
    assertThat(restored.get(0)).isIn(stored.subList(0, 4));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPathThatWasHitOftenFollowsItsLinkToAnotherStoredModel() throws Exception {
    ModelCache cache = open();
    Model one = cache.loadModel(write("one/a.list", "one"));
    Model two = cache.loadModel(write("two/a.list", "two"));
    Path link = Files.createSymbolicLink(root.resolve("current"), root.resolve("one"));
    Path file = link.resolve("a.list");
    cache.loadModel(file);
    // Long enough for the store's thread to give these hits a table.
    for (int i = 0; i < 10; i++) {
      Thread.sleep(100);
      assertThat(cache.getIfResident(file)).isSameAs(one);
    }

    Files.delete(link);
    Files.createSymbolicLink(link, root.resolve("two"));
    cache.loadModel(file);

    assertThat(cache.getIfResident(file)).isSameAs(two);
    cache.close();
    assertThat(cache.getIfResident(file)).isNull();
  }
}
