package dev.meshcache.internal.store.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.bytes.Mappings;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.Waiting;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.MappedByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class MappedSegmentTest {
  private static final int MODELS = 24;
  private static final int VERTICES = 20_000;

  @TempDir Path temp;
  private Path directory;
  private Path segment;

  /** The copy has one segment, which no process maps yet. */
  @BeforeEach
  void storeModels() {
    Map<String, ModelData> models = new LinkedHashMap<>();
    for (int i = 0; i < MODELS; i++) {
      models.put("m" + i, Meshes.model(VERTICES, i));
    }
    try (ModelStore store = ModelStore.open(temp.resolve("written"))) {
      store.putAll(models);
    }
    directory = temp.resolve("copy");
    Folders.copy(temp.resolve("written"), directory);
    assertThat(Folders.files(directory.resolve("segments"))).hasSize(1);
    segment = Folders.files(directory.resolve("segments")).get(0);
  }

  @Test
  void aSegmentThatIsCutShortAfterManyRestoresIsAMiss() throws IOException {
    try (ModelStore store = ModelStore.openReadOnly(directory)) {
      for (int i = 0; i < 5; i++) {
        store.require("m" + i);
      }
      try (RandomAccessFile file = new RandomAccessFile(segment.toFile(), "rw")) {
        file.setLength(4096);
      }
      assertThat(store.get("m5")).isNull();
      assertThat(store.get("m6")).isNull();
    }
  }

  @Test
  void aStoreHoldsOneDescriptorOfASegmentUntilItIsClosed() throws IOException {
    try (ModelStore store = ModelStore.openReadOnly(directory)) {
      for (int i = 0; i < 5; i++) {
        store.require("m" + i);
      }
      assertThat(descriptorsOfTheSegment()).isOne();
    }
    assertThat(descriptorsOfTheSegment()).isZero();
  }

  @Test
  void twoColdRestoresBringInTheRestOfTheSegment() throws Exception {
    try (RandomAccessFile file = new RandomAccessFile(segment.toFile(), "rw")) {
      file.getFD().sync();
    }
    new ProcessBuilder("dd", "if=" + segment, "iflag=nocache", "count=0").start().waitFor();
    int positionBytes = MODELS * VERTICES * 3 * Float.BYTES;
    MappedByteBuffer allModels = Mappings.map(segment, false).slice(0, positionBytes);
    assumeFalse(allModels.isLoaded(), "this file system keeps its files in memory");

    try (ModelStore store = ModelStore.openReadOnly(directory)) {
      store.require("m" + (MODELS - 1));
      // Not the first, which lies beside the indices that all share.
      store.require("m" + MODELS / 2);
      Waiting.until("the segment is in memory", allModels::isLoaded);
    }
  }

  @Test
  void warmRestoresReadNothingAheadAndLinkNoVarHandle() {
    assertThat(ChildJvm.of(RestoreAll.class, directory).flags("-verbose:class").output())
        .contains("CheckedRecords")
        .doesNotContain("ReadAhead", "Words$Handle", "AtomicReference ");
  }

  static final class RestoreAll {
    public static void main(String[] args) {
      try (ModelStore store = ModelStore.openReadOnly(Path.of(args[0]))) {
        for (int i = 0; i < MODELS; i++) {
          store.require("m" + i);
        }
      }
    }
  }

  private int descriptorsOfTheSegment() throws IOException {
    Path real = segment.toRealPath();
    int count = 0;
    for (File link : Objects.requireNonNull(new File("/proc/self/fd").listFiles())) {
      try {
        count += Files.readSymbolicLink(link.toPath()).equals(real) ? 1 : 0;
      } catch (IOException closedSince) {
        // As that of the listing itself is.
      }
    }
    return count;
  }
}
