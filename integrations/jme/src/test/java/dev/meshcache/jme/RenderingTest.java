package dev.meshcache.jme;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.examples.Outlines;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Pictures;
import dev.meshcache.testing.TexturedModels;
import dev.meshcache.testing.Xvfb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Draws with the engine's real renderer and Mesa, in child JVMs. */
@Tag("slow")
class RenderingTest {
  private static final Path FERN = Corpus.home().resolve("samples/fern.glb");
  private static final Path CRATE = Corpus.home().resolve("samples/crate.glb");
  private static final double CLOSE_DB = 30;
  private static Xvfb screen;

  @TempDir Path folder;

  @BeforeAll
  static void openScreen() throws IOException {
    screen = Xvfb.start();
  }

  @AfterAll
  static void closeScreen() {
    if (screen != null) {
      screen.close();
    }
  }

  @Test
  void everyTargetLooksLikeTheSourceImages() {
    List<Path> models = new ArrayList<>(List.of(FERN, CRATE));
    if (TexturedModels.inCorpus()) {
      models.addAll(Corpus.files("textured", "TextureSettingsTest\\.gltf|(Fox|GolfBall)\\.glb"));
    }

    screen.child(PortraitGame.class, arguments(true, "SOURCE,RGBA8,BC,BC7", models)).output();

    for (Path model : models) {
      for (String target : List.of("RGBA8", "BC", "BC7")) {
        assertThat(Pictures.psnr(picture("SOURCE", model), picture(target, model)))
            .as("%s with %s", model.getFileName(), target)
            .isGreaterThan(CLOSE_DB);
      }
    }
  }

  @Test
  void bc7LooksLikeTheSourceWithoutGammaCorrectionToo() {
    screen.child(PortraitGame.class, arguments(false, "SOURCE,BC7", List.of(CRATE))).output();

    assertThat(Pictures.psnr(picture("SOURCE", CRATE), picture("BC7", CRATE)))
        .isGreaterThan(CLOSE_DB);
  }

  @Test
  void aGpuWithoutBc7SaysSoAndStillDrawsShortChainsOfBc() throws IOException {
    List<Path> squares =
        List.of(
            TexturedModels.writeShortChain(folder, 1), TexturedModels.writeShortChain(folder, 2));

    String output =
        screen
            .childWithout(
                "GL_ARB_texture_compression_bptc",
                PortraitGame.class,
                arguments(true, "BC7,BC", squares))
            .output();

    assertThat(output)
        .contains(
            "supports BC7: false",
            "this GPU lacks the texture format BC7: import with TextureTarget.BC or RGBA8",
            "supports BC: true");
    assertThat(squares).allMatch(square -> Pictures.shareOfGreen(picture("BC", square)) > 0.2);
  }

  @Test
  void everyCorpusModelIsDrawnAndTheLargeAndSkinnedOnesHaveTheExamplesOutline() {
    String corpus = "-Dmeshcache.corpus=" + Corpus.root();
    screen.child(Outlines.class, folder).flags(corpus).output();

    List<String> lines =
        screen.child(CorpusGame.class, folder).flags(corpus).output().lines().toList();

    assertThat(after("drawn: ", lines)).hasSizeGreaterThan(500);
    assertThat(after("blank: ", lines)).isEmpty();
    for (String name : Outlines.MODELS) {
      assertThat(difference("outline " + name, lines)).as(name).isLessThan(0.005);
    }
    assertThat(difference("at rest textured/CesiumMan.glb", lines)).isGreaterThan(0.1);
  }

  private static double difference(String label, List<String> lines) {
    return Double.parseDouble(after(label + ": ", lines).get(0));
  }

  private static List<String> after(String prefix, List<String> lines) {
    return lines.stream()
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.substring(prefix.length()))
        .toList();
  }

  private Object[] arguments(boolean gamma, String targets, List<Path> models) {
    return Stream.concat(
            Stream.of(folder.resolve("store"), folder, gamma, targets), models.stream())
        .toArray();
  }

  private Path picture(String target, Path model) {
    return folder.resolve(target).resolve(model.getFileName() + ".png");
  }
}
