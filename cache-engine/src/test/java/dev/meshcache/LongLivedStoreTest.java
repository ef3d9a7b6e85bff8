package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.testing.CheckedStores;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.MappedFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A store that stays open while its directory is deleted and made again. */
class LongLivedStoreTest {
  @RegisterExtension final CheckedStores stores = new CheckedStores();
  @TempDir Path temp;

  @BeforeEach
  void requireDeletion() {
    MappedFiles.assumeDeletable();
  }

  private static void write(Path directory, String key, long version) {
    try (ModelStore store = ModelStore.builder(directory).maxBytes(2 << 20).open()) {
      store.put(key, Labelled.model(key, version, 9));
    }
  }

  @Test
  void aReaderThatHasReadNothingFindsTheNewDirectory() {
    Path directory = temp.resolve("store");
    write(directory, "a", 1);
    ModelStore first = stores.open(directory);
    ModelStore second = stores.open(directory);
    Folders.delete(directory);
    write(directory, "a", 2);
    write(directory, "b", 1);
    assertThat(Labelled.version("a", first.get("a"))).isEqualTo(2);
    assertThat(Labelled.version("b", second.get("b"))).isEqualTo(1);
  }

  @Test
  void aStoreThatIsMadeAgainKeepsTheBudgetItWasOpenedWith() {
    Path directory = temp.resolve("store");
    write(directory, "a", 1);
    ModelStore store = stores.open(directory, builder -> builder.maxBytes(2 << 20));
    Folders.delete(directory);
    store.put("a", Labelled.model("a", 2, 9));
    assertThat(store.stats().maxBytes()).isEqualTo(2 << 20);
  }
}
