package dev.meshcache.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Labelled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CrashTest {
  private static final boolean LONG = Boolean.getBoolean("meshcache.long");

  @TempDir Path directory;

  /** Each step's name once, in the last phase that reaches it; in a long run, in every phase. */
  static Collection<Arguments> steps() throws IOException {
    Path scratch = Files.createTempDirectory("meshcache-steps");
    Map<String, Arguments> steps = new LinkedHashMap<>();
    Script.run(
        scratch,
        (index, step) -> {
          String phase = Script.OPS.get(index).phase();
          // When a background force ends is not fixed, except where the store closes.
          boolean certain =
              phase.equals("reopen")
                  || !(step.equals("segment forced") || phase.equals("after clear"));
          if (certain) {
            steps.put(LONG ? phase + step : step, Arguments.of(phase, step));
          }
        });
    Folders.discard(scratch);
    assertThat(steps.size()).isGreaterThanOrEqualTo(19);
    return steps.values();
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("steps")
  @Tag("slow")
  void aWriterKilledAtAStepLosesNothing(String phase, String step) throws Exception {
    // This store is open all along, as another process's would be.
    try (ModelStore store = ModelStore.open(directory)) {
      Process writer = ChildJvm.of(Script.class, directory, phase, step).start();
      try {
        int during = Integer.parseInt(writer.inputReader().readLine());
        store.keys().forEach(key -> Labelled.version(key, store.get(key)));
        writer.destroyForcibly().waitFor();
        Script.checkAfterCrash(directory, store, during);
      } finally {
        writer.destroyForcibly();
      }
    }
  }

  @Test
  void theFilesAtEveryOccurrenceOfEveryStepAreASoundStore() {
    Map<Path, Integer> images = new LinkedHashMap<>();
    Path live = directory.resolve("live");
    Set<String> seen = new HashSet<>();
    Script.run(
        live,
        (index, step) -> {
          if (seen.add(Script.OPS.get(index).phase() + step) || LONG) {
            Path image = directory.resolve("image" + images.size());
            Folders.copy(live, image);
            images.put(image, index);
          }
        });
    assertThat(images).hasSizeGreaterThan(50);
    images.forEach(
        (image, during) -> {
          try (ModelStore store = ModelStore.open(image)) {
            Script.checkAfterCrash(image, store, during);
          }
          Folders.discard(image);
        });
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void writersKilledAtRandomLoseNothing() throws Exception {
    assertThat(new KillRun(directory, 3).run(4, 8 << 20)).isGreaterThan(7);
  }

  @Test
  @Tag("slow")
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "stops a process with a signal")
  void aStoppedWriterHoldsUpWritersButNoReader() throws Exception {
    Process writer = ChildJvm.of(Script.class, directory, "replace", "slot prepared").start();
    try {
      assertThat(writer.inputReader().readLine()).isEqualTo("2");
      ChildJvm.signal(writer, "STOP");
      try (ModelStore store = ModelStore.builder(directory).maxBytes(1 << 20).open()) {
        assertThat(Labelled.version("a", store.get("a"))).isEqualTo(1);
        assertThat(store.keys()).containsExactly("a", "hot");
        assertThatThrownBy(() -> store.put("b", Labelled.model("b", 1, 3)))
            .isInstanceOfSatisfying(
                StoreException.class,
                e -> assertThat(e.reason()).isEqualTo(StoreException.Reason.LOCKED));
        writer.destroyForcibly().waitFor();
        assertThat(Labelled.version("b", store.put("b", Labelled.model("b", 1, 3)))).isEqualTo(1);
        assertThat(store.stats().maxBytes()).isEqualTo(1 << 20);
      }
    } finally {
      writer.destroyForcibly();
    }
  }
}
