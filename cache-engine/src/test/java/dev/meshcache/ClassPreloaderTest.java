package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.Waiting;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassPreloaderTest {
  @TempDir Path directory;

  /** With one processor there is no preloader, and each restore starts its own store's thread. */
  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void eachStoreOfAFreshJvmGetsItsThreadAndNoOtherStays(int processors) {
    try (ModelStore store = ModelStore.open(directory)) {
      store.put("a", Meshes.model(9, 0));
    }
    assertThat(
            ChildJvm.of(TwoStores.class, directory)
                .flags("-XX:ActiveProcessorCount=" + processors)
                .output())
        .contains("all ended");
  }

  static final class TwoStores {
    public static void main(String[] args) {
      try (ModelStore first = ModelStore.openReadOnly(Path.of(args[0]));
          ModelStore second = ModelStore.openReadOnly(Path.of(args[0]))) {
        first.require("a");
        second.require("a");
        Waiting.until("both have a thread", () -> threads("meshcache-store") == 2);
      }
      Waiting.until("all have ended", () -> threads("meshcache") == 0);
      System.out.println("all ended");
    }

    private static long threads(String prefix) {
      return Thread.getAllStackTraces().keySet().stream()
          .filter(thread -> thread.getName().startsWith(prefix))
          .count();
    }
  }
}
