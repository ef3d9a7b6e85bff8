package dev.meshcache.loader.internal.importer.fbx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.ModelFolder;
import dev.meshcache.loader.internal.importer.gltf.MemorySource;
import dev.meshcache.loader.testing.ExpectedPoses;
import dev.meshcache.loader.testing.ReferencePose;
import dev.meshcache.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FbxCorpusTest {
  /** The warnings that excuse a pose. */
  private static final String EXCUSES = ".*(dual-quaternion|cross).*";

  /** The warnings about what the right answers leave out too. */
  private static final String OTHERS = ".*(texture|vertex caches|has no keys for|lights).*";

  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"fbx", "reported"})
  void everyFileHasItsPosesOrSaysWhyNot(String folder) throws IOException {
    ExpectedPoses expected = ExpectedPoses.read(Corpus.root().resolve(folder));
    List<String> files = expected.files().stream().filter(file -> file.endsWith(".fbx")).toList();
    int matching = 0;
    for (String file : files) {
      MemorySource source =
          new MemorySource(Files.readAllBytes(Corpus.root().resolve(folder).resolve(file)));
      List<String> differences = expected.differences(file, FbxFile.read(source, source.bytes()));
      if (differences.isEmpty()) {
        matching++;
        assertThat(source.warnings).as(file).allMatch(warning -> warning.matches(OTHERS));
      } else {
        assertThat(source.warnings)
            .as("%s: %s", file, differences)
            .anyMatch(warning -> warning.matches(EXCUSES));
      }
    }
    assertThat(matching).isPositive().isGreaterThanOrEqualTo(files.size() * 98 / 100);
  }

  @Test
  void blendersTwoExportsOfOneSceneAgree() throws IOException {
    ModelData fbx = reported("blender-rig.fbx");
    ModelData glb = reported("blender-rig.glb");
    assertThat(ReferencePose.atRest(fbx).distanceTo(ReferencePose.atRest(glb))).isLessThan(1e-4);
    // Blender's first frame is at 1/24 s in a GLB file.
    for (int frame = 0; frame < 24; frame += 3) {
      assertThat(
              ReferencePose.at(fbx, frame / 24.0)
                  .distanceTo(ReferencePose.at(glb, (frame + 1) / 24.0)))
          .isLessThan(1e-2);
    }
    assertThat(ModelFolder.node(fbx.toModel(), "Body").extras())
        .isEqualTo(ModelFolder.node(glb.toModel(), "Body").extras());
    assertThat(fbx.extensionsUsed()).contains("KHR_lights_punctual");
  }

  private static ModelData reported(String name) throws IOException {
    Path file = Corpus.root().resolve("reported").resolve(name);
    return models.load(models.write(name, Files.readAllBytes(file))).toData();
  }
}
