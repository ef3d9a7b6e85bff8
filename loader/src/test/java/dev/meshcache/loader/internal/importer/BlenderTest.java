package dev.meshcache.loader.internal.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.meshcache.ModelData;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.testing.ReferencePose;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Blender exports one scene in three formats, and each must show what Blender itself shows. */
@Tag("long")
class BlenderTest {
  /** In metres, on a figure of three: the curves' error, added up along the bones. */
  private static final double CLOSE = 0.01;

  @TempDir static Path folder;

  @BeforeAll
  static void export() throws IOException, InterruptedException {
    Path log = folder.resolve("blender.log");
    List<String> command = new ArrayList<>(List.of("blender", "--background", "--factory-startup"));
    command.addAll(List.of("--python-exit-code", "1", "--python", "src/test/blender/rig.py"));
    command.addAll(List.of("--", folder.toString()));
    Process blender =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(blender.waitFor(10, TimeUnit.MINUTES)).isTrue();
      assertThat(blender.exitValue()).as(Files.readString(log)).isZero();
    } finally {
      blender.destroyForcibly();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"rig.fbx", "rig.dae"})
  void theRestPoseAndTheTextureAreThoseOfTheGlb(String file) {
    ModelData glb = load("rig.glb");
    ModelData other = load(file);
    assertThat(other.warnings()).isEmpty();
    assertSame(ReferencePose.atRest(other), ReferencePose.atRest(glb), "at rest");
    assertThat(other.materials())
        .anyMatch(each -> each.name().equals("Skin") && each.baseColorTexture() != null);
    assertThat(other.images().get(0).bytes()).isEqualTo(glb.images().get(0).bytes());
  }

  /** Blender's Collada exporter writes no curve for a shape key, so morph.dae is not here. */
  @ParameterizedTest
  @CsvSource({
    "rig, glb", "rig, fbx", "rig, dae",
    "travel, glb", "travel, fbx", "travel, dae",
    "morph, glb", "morph, fbx"
  })
  void everyVertexMovesAsInBlender(String scene, String format) throws IOException {
    ModelData glb = load(scene + ".glb");
    ModelData model = load(scene + "." + format);
    Map<Double, List<double[]>> frames =
        new ObjectMapper()
            .readValue(folder.resolve(scene + ".json").toFile(), new TypeReference<>() {});
    assertThat(frames).hasSize(9);
    frames.forEach(
        (time, vertices) -> {
          ReferencePose pose = ReferencePose.at(model, time);
          List<Vector3d> points = vertices.stream().map(Vector3d::new).toList();
          assertThat(pose.distanceTo(points)).as("at %s s", time).isLessThan(CLOSE);
          assertSame(pose, ReferencePose.at(glb, time), "at " + time + " s");
        });
  }

  private static void assertSame(ReferencePose actual, ReferencePose expected, String when) {
    assertThat(actual.triangles()).as(when).isEqualTo(expected.triangles()).isPositive();
    assertThat(actual.distanceTo(expected)).as(when).isLessThan(CLOSE);
    // A bent quad's area depends on the diagonal that splits it.
    assertThat(actual.area()).as(when).isCloseTo(expected.area(), withinPercentage(3));
  }

  private static ModelData load(String file) {
    try (ModelCache cache = ModelCache.open(folder.resolve("store"))) {
      return cache.loadModel(folder.resolve(file)).toData();
    }
  }
}
