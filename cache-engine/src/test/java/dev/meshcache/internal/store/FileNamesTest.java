package dev.meshcache.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.Packs;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.MappedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On Windows a deleted file keeps its name while it is mapped, so no name may come back. */
class FileNamesTest {
  @TempDir Path temp;
  private Path directory;
  private StoreDirectory files;

  @BeforeEach
  void nameTheStore() {
    directory = temp.resolve("store");
    files = new StoreDirectory(directory);
  }

  private void pack(long version) {
    Packs.write(directory, Map.of("a", Labelled.model("a", version, 3000).toModel()));
  }

  private List<Path> segments() {
    return Folders.files(directory.resolve("segments"));
  }

  private Path newestCatalog() {
    List<Long> generations = files.generations();
    return files.catalog(generations.get(generations.size() - 1));
  }

  @Test
  void packingAgainAndAgainLeavesAHeldModelAlone() {
    pack(1);
    try (ModelStore reader = ModelStore.openReadOnly(directory)) {
      Model held = reader.require("a");
      for (long version : new long[] {1, 1, 2, 1}) {
        pack(version);
        assertThat(Labelled.version("a", held)).isEqualTo(1);
        assertThat(Labelled.version("a", reader.require("a"))).isEqualTo(version);
      }
    }
  }

  @Test
  void eachPackHasNewNamesAndEqualAssetsEqualSegments() {
    Set<Path> names = new HashSet<>();
    pack(1);
    byte[] first = Folders.read(segments().get(0));
    for (long version : new long[] {1, 1, 2, 1}) {
      names.addAll(segments());
      pack(version);
      assertThat(segments()).hasSize(1).doesNotContainAnyElementsOf(names);
    }
    assertThat(segments().get(0)).hasBinaryContent(first);
  }

  @Test
  void aPackOverOneThatLostItsCatalogHasNewNames() throws IOException {
    pack(1);
    Path segment = segments().get(0);
    Path catalog = newestCatalog();
    Files.delete(catalog);
    pack(1);
    assertThat(List.of(segment, catalog)).allSatisfy(file -> assertThat(file).doesNotExist());
  }

  @Test
  void aLostCatalogIsNotReplacedUnderItsName() {
    try (ModelStore store = ModelStore.open(directory)) {
      store.put("a", Labelled.model("a", 1, 9));
    }
    Set<Path> lost = new HashSet<>();
    for (int round = 0; round < 3; round++) {
      Path catalog = newestCatalog();
      assertThat(lost.add(catalog)).as("%s is new", catalog).isTrue();
      MappedFiles.collectUntil(
          "it is deleted",
          () -> {
            catalog.toFile().delete();
            return files.generations().isEmpty();
          });
      try (ModelStore store = ModelStore.open(directory)) {
        store.put("a", Labelled.model("a", 1, 9));
      }
    }
  }

  @Test
  void aStoreThatIsDeletedWhileOpenComesBackUnderNewNames() {
    MappedFiles.assumeDeletable();
    try (ModelStore store = ModelStore.open(directory)) {
      store.put("a", Labelled.model("a", 1, 9));
      List<Path> before = List.of(newestCatalog(), segments().get(0));
      Folders.delete(directory);
      store.put("a", Labelled.model("a", 2, 9));
      assertThat(Folders.files(directory)).doesNotContainAnyElementsOf(before);
    }
  }

  @Test
  void anEmptiedCatalogThatOutlivesItsSuccessorRepeatsNoSegmentNumber() throws IOException {
    MappedFiles.assumeDeletable();
    Path first = files.catalog(1);
    Path kept = temp.resolve("kept");
    Set<Path> names = new HashSet<>();
    try (ModelStore store = ModelStore.open(directory)) {
      store.put("a", Labelled.model("a", 1, 9));
      // A second link keeps the file as a refused deletion would.
      Files.createLink(kept, first);
      store.clear();
      store.put("a", Labelled.model("a", 2, 9));
      names.addAll(List.of(newestCatalog(), segments().get(0)));
    }
    Files.delete(newestCatalog());
    Files.move(kept, first);
    try (ModelStore store = ModelStore.open(directory)) {
      store.put("a", Labelled.model("a", 3, 9));
    }
    assertThat(Folders.files(directory)).doesNotContainAnyElementsOf(names);
  }

  @Test
  void aDraftThatWasLeftBehindIsNotWrittenThrough() throws IOException {
    pack(1);
    Path other = Files.writeString(temp.resolve("other"), "kept");
    Files.createLink(files.catalogDraft(), other);
    pack(2);
    assertThat(other).hasContent("kept");
  }
}
