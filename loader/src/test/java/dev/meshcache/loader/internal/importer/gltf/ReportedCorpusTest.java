package dev.meshcache.loader.internal.importer.gltf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Geometry;
import dev.meshcache.Lod;
import dev.meshcache.Model;
import dev.meshcache.loader.Glb;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.testing.ReferencePose;
import dev.meshcache.testing.Corpus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The glTF files among the corpus's cases from bug reports. */
class ReportedCorpusTest {
  @TempDir Path temp;

  private Model load(Path file, ImportOptions options) {
    try (ModelCache cache = ModelCache.builder(temp.resolve("c")).importOptions(options).open()) {
      return cache.loadModel(Corpus.root().resolve("reported").resolve(file));
    }
  }

  @Test
  void aNodeWithTwoParentsShowsTwice() {
    Model model = load(Path.of("gltf-two-parents.gltf"), ImportOptions.DEFAULT);

    ReferencePose rest = ReferencePose.atRest(model.toData());
    assertThat(rest.triangles()).isEqualTo(2);
    assertThat(rest.max()).containsExactly(6, 1, 0);
    assertThat(model.warnings()).hasSize(1);
  }

  @Test
  void levelsKeepTheVertexThatTheTargetMoves() {
    Model model = load(Path.of("gltf-lod-morph.gltf"), ImportOptions.DEFAULT.withLods(0.5, 0.1));

    assertThat(Gltf.geometry(model).lods()).hasSize(2);
    for (Lod lod : Gltf.geometry(model).lods()) {
      Geometry level = lod.geometry();
      assertThat(IntStream.range(0, level.indexCount()).map(level::index)).contains(220);
    }
  }

  @Test
  void anAvatarSurvivesItsExport() throws IOException {
    Path avatar = Path.of("vrm-expression-named-accessory.vrm");
    Model model = load(avatar, ImportOptions.DEFAULT);

    assertThat(Glb.write(model, temp.resolve("a.glb"))).isEmpty();
    assertThat(load(temp.resolve("a.glb"), ImportOptions.DEFAULT).extensions())
        .isEqualTo(model.extensions());
    assertThat(load(avatar, ImportOptions.DEFAULT.withGeometryOnly(true)).extensions())
        .contains("AccessoryOff", "humanBones")
        .doesNotContain("material", "thumbnailImage");
  }
}
