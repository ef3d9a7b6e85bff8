package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Attribute;
import dev.meshcache.Compression;
import dev.meshcache.Geometry;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.NodeData;
import dev.meshcache.Transform;
import dev.meshcache.query.Hit;
import dev.meshcache.query.Raycaster;
import dev.meshcache.testing.BruteForce;
import dev.meshcache.testing.Corpus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RaycastImportTest extends Project {
  private static final ImportOptions RAYCAST = ImportOptions.DEFAULT.withRaycast(true);

  private record Step(String id, UnaryOperator<ModelData> change) implements Processor {
    @Override
    public ModelData process(ModelData model) {
      return change.apply(model);
    }
  }

  private static ModelData floorAt(float z) {
    return ModelData.of(Geometry.builder().positions(0, 0, z, 4, 0, z, 0, 4, z).build());
  }

  private static float depth(Model model) {
    Hit hit = new Hit();
    assertThat(Raycaster.of(model).cast(1, 1, 10, 0, 0, -1, 100, hit)).isTrue();
    return hit.distance();
  }

  private Path triangle() {
    return write("a.glb", GlbFiles.glb(3, GlbFiles.UNSIGNED_INT, 1));
  }

  @Test
  void processorsCanCastRaysAndTheStoredTreeIsOfWhatTheyReturn() {
    Path file = triangle();
    ModelCache.Builder settings =
        settings()
            .importOptions(RAYCAST.withMaxTextureSize(4))
            .processor(new Step("a", model -> floorAt(2)))
            .processor(new Step("b", model -> floorAt(depth(model.toModel()) - 1)));

    assertThat(depth(open(settings).loadModel(file))).isEqualTo(3);
    assertThat(open().keys())
        .containsExactly("a.glb?max-texture-size=4&raycast&processor=a&processor=b");
    assertThatThrownBy(() -> Raycaster.of(open().loadModel(file)))
        .hasMessageContaining("--raycast");
  }

  private ModelCache instancing(ImportOptions options, Attribute copies) {
    NodeData node =
        new NodeData(
            Metadata.NONE, Transform.IDENTITY, 0, -1, -1, List.of(), List.of(), List.of(copies));
    return open(
        settings()
            .importOptions(options)
            .limits(ImportLimits.DEFAULT.withMaxDecodedBytes(50_000))
            .processor(
                new Step("copies", it -> floorAt(0).toBuilder().nodes(List.of(node)).build())));
  }

  @Test
  void treesCountAgainstTheLimit() {
    Path file = triangle();
    Attribute copies = Attribute.ofFloats("TRANSLATION", 3, new float[3000]);
    assertThatThrownBy(() -> instancing(RAYCAST, copies).loadModel(file))
        .isInstanceOf(ImportException.class)
        .hasMessageContainingAll("a.glb", "maxDecodedBytes");
    assertThat(open().keys()).isEmpty();
    assertThat(instancing(ImportOptions.DEFAULT, copies).loadModel(file).nodes()).hasSize(1);
  }

  @Test
  void instancesThatCannotBePlacedFailTheImport() {
    Path file = triangle();
    Attribute copies = Attribute.ofFloats("ROTATION", 3, new float[3]);
    assertThatThrownBy(() -> instancing(RAYCAST, copies).loadModel(file))
        .isInstanceOf(ImportException.class)
        .hasMessageContainingAll("a.glb", "node 0: instances need 4 components");
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "game, false",
    "large, false",
    "large, true",
    "gltf, false",
    "compressed, false",
    "compressed, true",
    "edge, false"
  })
  void theCorpusAgreesWithBruteForceImportedRestoredAndFromAPack(
      String folder, boolean small, @TempDir Path out) {
    Path root = Corpus.root().resolve(folder);
    ImportOptions options = RAYCAST.withImages(false);
    if (small) {
      options = options.withQuantize(true).withSplit16(true).withCompression(Compression.ALL);
    }
    ModelCache.Builder settings = settings().assetRoot(root).importOptions(options);
    ModelCache cache = open(settings);
    List<Path> files = Corpus.files(folder, ".*\\.gl(b|tf)");
    List<Model> imported = new ArrayList<>();
    files.forEach(file -> imported.add(cache.loadModel(file)));
    cache.pack(root, out.resolve("pack"));
    ModelCache again = open(settings);
    int hits = 0;
    int queries = folder.equals("large") ? 60 : 8;
    try (ModelStore pack = ModelStore.openReadOnly(out.resolve("pack"))) {
      assertThat(pack.verify().isSound()).isTrue();
      for (int i = 0; i < files.size(); i++) {
        String key = root.relativize(files.get(i)).toString().replace('\\', '/');
        List<Model> copies =
            List.of(imported.get(i), again.loadModel(files.get(i)), pack.require(key));
        BruteForce expected = new BruteForce(imported.get(i));
        try {
          expected.check(copies, new Random(key.hashCode()), queries);
        } catch (AssertionError e) {
          throw new AssertionError(key + ": " + e.getMessage(), e);
        }
        hits += expected.hits();
      }
    }
    assertThat(hits).isGreaterThan(files.size() * queries / 4);
  }
}
