package dev.meshcache.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.Packs;
import dev.meshcache.internal.bytes.OwnedBuffer;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.MappedFiles;
import dev.meshcache.testing.ProcessMemory;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Windows deletes no file that is mapped, so ours are unmapped first or deleted later. */
class LeftoversTest {
  @TempDir Path directory;

  private void pack(long version) {
    Packs.write(directory, Map.of("a", Labelled.model("a", version, 30).toModel()));
  }

  @Test
  void theShimRefusesWhatWindowsDoes() throws IOException {
    assumeTrue(MappedFiles.underShim(), "tests the shim, without which its runs prove nothing");
    Path file = Files.writeString(directory.resolve("mapped"), "a");
    Path other = Files.writeString(directory.resolve("other"), "b");
    try (OwnedBuffer mapping = OwnedBuffer.map(file, false)) {
      assertThat(file.toFile().delete()).isFalse();
      assertThatThrownBy(() -> Files.delete(file)).isInstanceOf(AccessDeniedException.class);
      assertThatThrownBy(() -> Files.move(other, file, StandardCopyOption.ATOMIC_MOVE))
          .isInstanceOf(AccessDeniedException.class);
      assertThat(new ProcessBuilder("rm", file.toString()).start().onExit().join().exitValue())
          .as("another process's deletion")
          .isNotZero();
      assertThat(mapping.bytes().get(0)).isEqualTo((byte) 'a');
    }
    Files.delete(file);
  }

  @Test
  void aPackHasOneCatalogAndOnlyItsOwnSegments() {
    for (int version = 1; version <= 3; version++) {
      pack(version);
      assertThat(new StoreDirectory(directory).generations()).hasSize(1);
      assertThat(Folders.files(directory.resolve("segments"))).hasSize(1);
    }
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "reads /proc/self/maps")
  void packingLeavesNothingMapped() {
    pack(1);
    pack(2);
    assertThat(ProcessMemory.mappings(directory.toString())).isEmpty();
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "reads /proc/self/maps")
  void askingWhetherAFolderIsAStoreMapsNothing() throws IOException {
    Files.writeString(directory.resolve("catalog-1"), "a list of somebody's records");
    assertThatThrownBy(() -> new StoreDirectory(directory).requireOurs())
        .hasMessageContaining("not a meshcache store");
    assertThat(ProcessMemory.mappings(directory.toString())).isEmpty();
  }

  @Test
  void anOpenForWritingDeletesTheCatalogsThatWereLeft() throws IOException {
    pack(1);
    Path left = Files.write(directory.resolve("catalog-1"), new byte[4096]);
    ModelStore.openReadOnly(directory).close();
    assertThat(left).exists();
    ModelStore.open(directory).close();
    assertThat(left).doesNotExist();
  }

  @Test
  void aWriterDeletesAnOldCatalogOnceItIsNoLongerMapped() throws IOException {
    StoreDirectory files = new StoreDirectory(directory);
    try (ModelStore store = ModelStore.open(directory)) {
      store.put("a", Labelled.model("a", 1, 9));
      try (OwnedBuffer reader = OwnedBuffer.map(files.catalog(1), false)) {
        store.clear();
        store.clear();
        assertThat(reader.bytes().capacity()).isPositive();
      }
      MappedFiles.collectUntil("one catalog is left", () -> files.generations().size() == 1);
    }
  }
}
