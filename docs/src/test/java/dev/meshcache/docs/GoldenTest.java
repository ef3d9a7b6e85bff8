package dev.meshcache.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.IndexType;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.loader.internal.freshness.Origin;
import dev.meshcache.testing.BruteForce;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Labelled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What users stored with a released version opens, whole, and can be added to. */
class GoldenTest {
  private static final Path GOLDEN = Corpus.home().resolve("docs/golden");

  @TempDir Path copy;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "v4/store",
        "v4/pack",
        "v5/store",
        "v5/pack",
        "v5-plain/store",
        "v5-plain/pack",
        "v6/store",
        "v6/pack"
      })
  void opensWithEveryValueAndTakesAnotherModel(String name) throws IOException {
    List<String> expected = Files.readAllLines(GOLDEN.resolve(name + ".txt"));
    Folders.copy(GOLDEN.resolve(name), copy);
    try (ModelStore store = ModelStore.openReadOnly(copy)) {
      assertThat(Golden.contents(store)).isNotEmpty().isEqualTo(expected);
      assertThat(store.verify().damaged()).isEmpty();
      assertThat(Origin.parse(ModelAccess.origin(store.require("worm.glb")))).isNotNull();
      assertThat(
              store.keys().stream()
                  .flatMap(key -> store.require(key).meshes().stream())
                  .flatMap(mesh -> mesh.primitives().stream())
                  .map(part -> part.geometry().indexType()))
          .contains(IndexType.values());
    }
    SegmentKind kind = name.contains("plain") ? SegmentKind.PLAIN : SegmentKind.CHRONICLE;
    try (ModelStore store = ModelStore.builder(copy).segments(kind).open()) {
      assertThat(store.stats().segments(kind)).isEqualTo(store.stats().segments());
      store.put("~added", Labelled.model("~added", 1, 30));
    }
    try (ModelStore store = ModelStore.openReadOnly(copy)) {
      assertThat(Golden.contents(store)).containsAll(expected).hasSize(expected.size() + 1);
      assertThat(Labelled.version("~added", store.get("~added"))).isEqualTo(1);
      assertThat(store.verify().damaged()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"v6/store", "v6/pack"})
  void keepsItsAttachmentsAndAnswersRays(String name) throws IOException {
    Folders.copy(GOLDEN.resolve(name), copy);
    try (ModelStore store = ModelStore.openReadOnly(copy)) {
      assertThat(GoldenDerived.rays(store))
          .isEqualTo(Files.readAllLines(GOLDEN.resolve(name + "-rays.txt")));
      List<Model> models = GoldenDerived.keys(store).stream().map(store::require).toList();
      for (Model model : models) {
        assertThat(model.attachment("note")).isEqualTo(GoldenDerived.note());
        assertThat(model.attachment("grid")).isEqualTo(GoldenDerived.grid());
        new BruteForce(model).check(List.of(model), new Random(1), 10);
      }
      assertThat(models)
          .anyMatch(model -> model.images().stream().anyMatch(image -> image.pixels() != null));
      List<RecordInfo> records =
          models.stream().flatMap(model -> ModelAccess.records(model).stream()).toList();
      assertThat(records).extracting(RecordInfo::kind).contains("TANGENT", RecordInfo.TREE);
      assertThat(records)
          .filteredOn(record -> record.kind().equals(RecordInfo.ATTACHMENT))
          .extracting(record -> record.storedBytes() < record.decodedBytes())
          .contains(true, false);
    }
  }
}
