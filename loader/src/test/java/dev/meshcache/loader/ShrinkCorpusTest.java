package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Attribute;
import dev.meshcache.Compression;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.Node;
import dev.meshcache.Primitive;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.loader.testing.Expected;
import dev.meshcache.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the import options do to real models. */
class ShrinkCorpusTest {
  private static final String GLTF = ".*\\.gl(b|tf)";
  private static final ImportOptions PLAIN = ImportOptions.DEFAULT;
  private static final ImportOptions SMALLEST =
      PLAIN.withOptimize(true).withQuantize(true).withCompression(Compression.ALL);

  @TempDir Path directory;

  @Test
  void compressingEverythingChangesNoValue() {
    Expected expected = Expected.read(Corpus.root());
    try (ModelCache cache = open(PLAIN.withCompression(Compression.ALL))) {
      assertThat(expected.files())
          .isNotEmpty()
          .allSatisfy(file -> expected.check(file, cache.loadModel(Corpus.root().resolve(file))));
    }
  }

  @ParameterizedTest
  @CsvSource({"game,false,0.60", "large,false,0.75", "game,true,0.80", "large,true,0.80"})
  void indicesShrink(String folder, boolean optimize, double saving) {
    long stored = 0;
    long decoded = 0;
    try (ModelCache cache =
        open(PLAIN.withOptimize(optimize).withCompression(Compression.INDICES))) {
      for (Path file : Corpus.files(folder, GLTF)) {
        for (RecordInfo record : ModelAccess.records(cache.loadModel(file))) {
          if (record.kind().equals(RecordInfo.INDICES)) {
            stored += record.storedBytes();
            decoded += record.decodedBytes();
          }
        }
      }
    }
    assertThat(1 - (double) stored / decoded).isGreaterThanOrEqualTo(saving);
  }

  @Test
  void theSmallestPackOfTheGameFitsFourMegabytes() throws IOException {
    Path game = Corpus.root().resolve("game");
    Path out = directory.resolve("pack");
    try (ModelCache cache = open(SMALLEST)) {
      cache.pack(game, out);
    }
    try (Stream<Path> files = Files.walk(out)) {
      assertThat(files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum())
          .isLessThanOrEqualTo(4_000_000);
    }
    try (ModelStore pack = ModelStore.openReadOnly(out);
        ModelCache cache = open(PLAIN)) {
      assertThat(pack.keys()).hasSameSizeAs(Corpus.files("game", GLTF));
      for (String key : pack.keys()) {
        assertThat(outline(pack.require(key)))
            .isEqualTo(outline(cache.loadModel(game.resolve(key))));
      }
    }
  }

  @Test
  void everyModelTakesEveryStep() {
    ImportOptions options = SMALLEST.withSplit16(true).withLods(0.5, 0.1).withNarrow(true);
    try (ModelCache plain = open(PLAIN);
        ModelCache shrunk = open(options)) {
      for (String folder : List.of("gltf", "compressed", "edge", "large")) {
        for (Path file : Corpus.files(folder, GLTF)) {
          Model model = shrunk.loadModel(file);
          assertThat(outline(model)).as("%s", file).isEqualTo(outline(plain.loadModel(file)));
          assertThat(geometries(model))
              .allMatch(geometry -> geometry.indexType() == IndexType.UINT16);
        }
      }
    }
  }

  private ModelCache open(ImportOptions options) {
    return ModelCache.builder(directory.resolve("cache"))
        .assetRoot(Corpus.root())
        .importOptions(options)
        .open();
  }

  private static Stream<Geometry> geometries(Model model) {
    return model.meshes().stream()
        .flatMap(mesh -> mesh.primitives().stream())
        .map(Primitive::geometry);
  }

  /** Returns what no lossy step may change. */
  private static List<Object> outline(Model model) {
    List<Object> parts = new ArrayList<>(model.materials());
    for (Node node : model.nodes()) {
      parts.addAll(List.of(node.metadata(), node.transform()));
    }
    model.meshes().forEach(mesh -> parts.add(mesh.metadata()));
    model.images().forEach(image -> parts.add(image.contentId()));
    for (var animation : model.animations()) {
      parts.addAll(List.of(animation.metadata(), animation.channels()));
      animation
          .samplers()
          .forEach(keys -> parts.addAll(List.of(keys.input().bytes(), keys.output().count())));
    }
    parts.add(
        geometries(model)
            .flatMap(geometry -> geometry.attributes().stream().map(Attribute::name))
            .collect(Collectors.toSet()));
    parts.add(geometries(model).mapToLong(ShrinkCorpusTest::triangles).sum());
    return parts;
  }

  private static int triangles(Geometry geometry) {
    int corners = geometry.isIndexed() ? geometry.indexCount() : geometry.vertexCount();
    return switch (geometry.mode()) {
      case TRIANGLES -> corners / 3;
      case TRIANGLE_STRIP, TRIANGLE_FAN -> Math.max(0, corners - 2);
      default -> 0;
    };
  }
}
