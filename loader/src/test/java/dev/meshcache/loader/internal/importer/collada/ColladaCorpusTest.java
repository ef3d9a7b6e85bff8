package dev.meshcache.loader.internal.importer.collada;

import static dev.meshcache.loader.internal.importer.ModelFolder.floats;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Animation;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.testing.ExpectedPoses;
import dev.meshcache.testing.Corpus;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColladaCorpusTest {
  @TempDir Path store;

  @Test
  void theReportedFilesGiveTheirRightValues() {
    Path folder = Corpus.root().resolve("reported");
    ExpectedPoses poses = ExpectedPoses.read(folder);
    try (ModelCache cache = ModelCache.open(store)) {
      for (String file : List.of("dae-bezier.dae", "dae-polygon-hole.dae")) {
        ModelData model = cache.loadModel(folder.resolve(file)).toData();
        assertThat(poses.differences(file, model)).as(file).isEmpty();
        assertThat(model.warnings()).as(file).isEmpty();
      }
      List<Animation> clips = cache.loadModel(folder.resolve("dae-clips.dae")).animations();
      assertThat(clips).extracting(Animation::name).containsExactly("walk", "run");
      clips.forEach(
          clip -> assertThat(floats(clip.samplers().get(0).input())).containsExactly(0, 1));
      Model clear = cache.loadModel(folder.resolve("dae-transparency-zero.dae"));
      assertThat(clear.materials().get(0).baseColorFactor()).containsExactly(1f, 0f, 0f, 1f);
      assertThat(clear.warnings()).singleElement().asString().contains("transparency");
    }
  }
}
