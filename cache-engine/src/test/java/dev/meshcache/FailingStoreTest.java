package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.testing.CheckedStores;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.Threadless;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Failures are told truly, and none leaves a caller waiting. */
class FailingStoreTest {
  @RegisterExtension final CheckedStores stores = new CheckedStores();
  @TempDir Path temp;

  private static Map<String, ModelData> models(int count, int vertices) {
    Map<String, ModelData> models = new HashMap<>();
    for (int i = 0; i < count; i++) {
      models.put("m" + i, Labelled.model("m" + i, 1, vertices));
    }
    return models;
  }

  static Stream<Arguments> causes() {
    return Stream.of(
        Arguments.of(new OutOfMemoryError("Java heap space"), "OUT_OF_MEMORY"),
        Arguments.of(
            new UncheckedIOException(new IOException("Map failed", new OutOfMemoryError())),
            "OUT_OF_MEMORY"),
        Arguments.of(new NullPointerException(), "INTERNAL"),
        Arguments.of(new AssertionError(), "INTERNAL"),
        Arguments.of(new UncheckedIOException(new IOException("No space left")), "IO"),
        Arguments.of(new InternalError("a fault in an unsafe memory access"), "IO"));
  }

  @ParameterizedTest
  @MethodSource("causes")
  void aFailedPutHasTheReasonOfItsCause(Throwable cause, String reason) {
    ModelStore store = stores.open(temp);
    CrashPoints.observer =
        step -> {
          if (step.equals("entry written") && cause instanceof Error error) {
            throw error;
          } else if (step.equals("entry written")) {
            throw (RuntimeException) cause;
          }
        };
    try {
      assertThatThrownBy(() -> store.put("a", Labelled.model("a", 1, 9)))
          .hasCause(cause)
          .isInstanceOfSatisfying(
              StoreException.class, e -> assertThat(e.reason().name()).isEqualTo(reason));
    } finally {
      CrashPoints.observer = null;
    }
    assertThat(Labelled.version("a", store.put("a", Labelled.model("a", 2, 9)))).isEqualTo(2);
  }

  @Test
  void putAllStoresAllThatItFindsInAMapWhoseSizeHasChanged() {
    Map<String, ModelData> found = models(10, 9);
    for (int size : new int[] {1000, 1}) {
      ModelStore store = stores.open(temp.resolve("store" + size));
      store.putAll(
          new AbstractMap<>() {
            @Override
            public int size() {
              return size;
            }

            @Override
            public Set<Entry<String, ModelData>> entrySet() {
              return found.entrySet();
            }
          });
      assertThat(store.keys()).containsExactlyInAnyOrderElementsOf(found.keySet());
    }
  }

  static final class Closes {
    public static void main(String[] args) {
      ModelStore store = ModelStore.open(Path.of(args[0]));
      models(60, 4000).forEach(store::put);
      try {
        store.close();
      } catch (StoreException e) {
        System.out.println(e.reason() + " " + e.getMessage());
      }
      store.close();
    }
  }

  @Test
  @Tag("slow")
  @EnabledOnOs(OS.LINUX)
  void aFailedSyncIsLoggedOnceAndThrownByClose() throws IOException {
    closeWhileFailing("fdatasync");
  }

  @Test
  @Tag("slow")
  @Tag("chronicle")
  @EnabledOnOs(OS.LINUX)
  void whatChronicleWroteIsForcedThroughAMapping() throws IOException {
    closeWhileFailing("msync");
  }

  private void closeWhileFailing(String systemCall) throws IOException {
    String code = "#include <errno.h>\nint " + systemCall + "() { errno = EIO; return -1; }\n";
    Path source = Files.writeString(temp.resolve("sync.c"), code);
    Path library = temp.resolve("sync.so");
    String compile = "cc -shared -fPIC \"$0\" -o \"$1\"";
    Process compiler =
        new ProcessBuilder("sh", "-c", compile, source.toString(), library.toString()).start();
    assumeTrue(compiler.onExit().join().exitValue() == 0 || System.getenv("CI") != null);

    Path directory = temp.resolve("store");
    assertThat(ChildJvm.of(Closes.class, directory).under("env", "LD_PRELOAD=" + library).output())
        .containsOnlyOnce("could not force a segment to disk")
        .containsOnlyOnce("IO what was stored may not be on disk: " + directory);
    // No segment was called clean, so even this reader checks every byte.
    ModelStore store = stores.open(directory, it -> it.verification(Verification.HEADERS));
    assertThat(Labelled.version("m59", store.get("m59"))).isOne();
    int segments = store.stats().segments();
    store.put("next", Labelled.model("next", 1, 9));
    assertThat(store.stats().segments()).isEqualTo(segments + 1);
  }

  /** Repairs a store while there is no address space left to map its segment in. */
  static final class Cramped {
    public static void main(String[] args) throws IOException {
      try (ModelStore store = ModelStore.open(Path.of(args[0]));
          FileChannel segment =
              FileChannel.open(Folders.files(Path.of(args[0], "segments")).get(0))) {
        List<Object> filler = new ArrayList<>();
        try {
          while (true) {
            filler.add(segment.map(FileChannel.MapMode.READ_ONLY, 0, segment.size()));
          }
        } catch (IOException full) {
          System.out.println(store.repair().damaged().get(0) + " beside " + filler.size());
        }
      }
    }
  }

  @Test
  @Tag("slow")
  @EnabledOnOs(OS.LINUX)
  void aRepairKeepsWhatItCouldNotMap() {
    try (ModelStore store = ModelStore.open(temp)) {
      store.put("large", Labelled.model("large", 1, 3_000_000));
    }
    ChildJvm child = Threadless.limit(ChildJvm.of(Cramped.class, temp).withoutWriteFlags());
    assertThat(child.flags("-Xss1m").output()).contains("Map failed");
    assertThat(stores.open(temp).keys()).containsExactly("large");
  }

  static final class Starved {
    public static void main(String[] args) {
      Threadless.begin();
      try (ModelStore store =
          ModelStore.builder(Path.of(args[0])).segments(SegmentKind.PLAIN).open()) {
        store.putAll(models(200, 4000));
        store.put("m0", Labelled.model("m0", 2, 9));
        store.remove("m1");
        System.out.println("read " + Labelled.version("m2", store.get("m2")));
      }
    }
  }

  @Test
  @Tag("slow")
  @EnabledOnOs(OS.LINUX)
  void aStoreWorksWhereNoThreadCanBeStarted() {
    Path directory = temp.resolve("store");
    assertThat(Threadless.limit(ChildJvm.of(Starved.class, directory)).output())
        .contains("read 1")
        .containsOnlyOnce("could not start its thread");

    ModelStore store = stores.open(directory, it -> it.segments(SegmentKind.PLAIN));
    assertThat(store.keys()).hasSize(199);
    int segments = store.stats().segments();
    store.put("next", Labelled.model("next", 1, 9));
    assertThat(store.stats().segments()).as("closing released the segment").isEqualTo(segments);
  }
}
