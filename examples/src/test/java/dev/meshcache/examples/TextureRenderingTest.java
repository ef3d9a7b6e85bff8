package dev.meshcache.examples;

import static dev.meshcache.loader.TextureTarget.ASTC;
import static dev.meshcache.loader.TextureTarget.BC;
import static dev.meshcache.loader.TextureTarget.BC7;
import static dev.meshcache.loader.TextureTarget.RGBA8;
import static dev.meshcache.loader.TextureTarget.SOURCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.meshcache.examples.Readback.Result;
import dev.meshcache.loader.Footprint;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Pictures;
import dev.meshcache.testing.TexturedModels;
import dev.meshcache.testing.Xvfb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Uploads and draws textures of every target with Mesa, whose decoders share no code with ours. */
@Tag("slow")
class TextureRenderingTest {
  private static final double CLOSE_DB = 30;

  // Shared, so that each texture is encoded once.
  @TempDir static Path store;
  private static Xvfb screen;

  @TempDir Path folder;

  @BeforeAll
  static void startScreen() throws IOException {
    screen = Xvfb.start();
  }

  @AfterAll
  static void stopScreen() {
    if (screen != null) {
      screen.close();
    }
  }

  @Test
  void levelsReadBackCloseToTheSourceFromAFractionOfTheMemory() {
    List<Result> all =
        Result.allIn(screen.child(Readback.class, store, TexturedModels.folder()).output());
    double rgbaBytes = figures(all, RGBA8, Result::bytes).sum();
    for (TextureTarget target : List.of(RGBA8, BC, BC7, ASTC)) {
      System.out.printf(
          "%s: median %.1f dB, smaller levels at least %.1f dB, %.1f%% of the memory%n",
          target,
          median(all, target),
          figures(all, target, Result::againstRgba).min().orElseThrow(),
          100 * figures(all, target, Result::bytes).sum() / rgbaBytes);
      assertThat(figures(all, target, Result::againstRgba)).allMatch(db -> db > 25);
    }
    assertThat(figures(all, RGBA8, Result::againstRgba)).containsOnly(Double.POSITIVE_INFINITY);
    assertThat(median(all, RGBA8)).isInfinite();

    // The samples' few textures are small and busy, and the largest has alpha.
    boolean corpus = TexturedModels.inCorpus();
    assertThat(median(all, BC)).isGreaterThanOrEqualTo(corpus ? 40 : 38);
    assertThat(median(all, BC7)).isGreaterThanOrEqualTo(corpus ? 46 : 43);
    assertThat(median(all, ASTC)).isGreaterThanOrEqualTo(corpus ? 46 : 43);
    assertThat(figures(all, BC, Result::bytes).sum()).isLessThan(rgbaBytes / (corpus ? 6 : 5));
    assertThat(figures(all, BC7, Result::bytes).sum()).isLessThan(rgbaBytes * 0.26);
  }

  @Test
  void everyTargetLooksLikeTheSourceImages() throws IOException {
    Path models = TexturedModels.folder();
    screen
        .child(
            Portraits.class,
            store,
            models,
            folder,
            SOURCE,
            RGBA8,
            BC,
            BC7,
            ASTC,
            Portraits.NO_IMAGES)
        .output();

    List<Path> sources;
    try (Stream<Path> files = Files.list(folder.resolve(SOURCE.name()))) {
      sources = files.toList();
    }
    Path control =
        folder.resolve(TexturedModels.inCorpus() ? "SOURCE/Fox.glb.png" : "SOURCE/crate.glb.png");
    assertThat(sources).contains(control);
    assertThat(likeness(control, Portraits.NO_IMAGES)).as("without images").isLessThan(15);
    for (Path source : sources) {
      for (TextureTarget target : List.of(RGBA8, BC, BC7, ASTC)) {
        assertThat(likeness(source, target.name()))
            .as("%s with %s", source.getFileName(), target)
            .isGreaterThan(CLOSE_DB);
      }
    }
  }

  @Test
  void aChainThatEndsEarlyIsDrawn() throws IOException {
    Path models = Files.createDirectory(folder.resolve("models"));
    TexturedModels.writeShortChain(models, 1);
    TexturedModels.writeShortChain(models, 2);

    screen.child(Portraits.class, store, models, folder, BC).output();

    assertThat(Pictures.shareOfGreen(folder.resolve("BC/chain1.obj.png"))).isGreaterThan(0.2);
    assertThat(Pictures.shareOfGreen(folder.resolve("BC/chain2.obj.png"))).isGreaterThan(0.2);
  }

  @Test
  void equalTexturesOfTwoModelsAreUploadedOnceAtTheSizeAskedFor() throws IOException {
    Path models = Files.createDirectory(folder.resolve("models"));
    Files.copy(Corpus.home().resolve("samples/fern.glb"), models.resolve("a.glb"));
    Files.copy(Corpus.home().resolve("samples/fern.glb"), models.resolve("b.glb"));

    String output = viewer(models, "--textures", "bc7", "--max-texture-size", "4").output();

    // A level is one block. The bark and its normals have three, and the narrow frond two.
    assertThat(output).contains("2 models", "128 of 3 textures");
  }

  /** The report is run on the sources, with the levels of detail that the viewer adds. */
  @Test
  void theReportsGpuFigureIsWhatTheViewerUploads() {
    Path models = TexturedModels.folder();
    Matcher uploaded =
        Pattern.compile("uploaded (\\d+) bytes")
            .matcher(viewer(models, "--textures", "bc").output());
    assertThat(uploaded.find()).isTrue();

    ImportOptions options = ImportOptions.DEFAULT.withTextures(TextureTarget.BC).withLods(0.5, 0.2);
    try (ModelCache cache =
        ModelCache.builder(folder.resolve("unused")).importOptions(options).open()) {
      Footprint footprint = Footprint.ofAssets(cache, List.of(models));
      long reported = footprint.gpuBytes(footprint.total());
      System.out.println("reported " + reported + " bytes, " + uploaded.group());
      assertThat(reported).isCloseTo(Long.parseLong(uploaded.group(1)), withinPercentage(2));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "bc, GL_EXT_texture_compression_s3tc, BC1 and BC3, bc7 or astc or rgba8",
    "bc7, GL_ARB_texture_compression_bptc, BC7, bc or astc or rgba8",
    "astc, GL_KHR_texture_compression_astc_ldr, ASTC, bc or bc7 or rgba8"
  })
  void theViewerSaysWhichFormatTheGpuLacks(
      String target, String extension, String format, String others) {
    ChildJvm.Result result =
        screen
            .childWithout(extension, Viewer.class, folder, "--cache", store, "--textures", target)
            .run();

    assertThat(result.exitCode()).isOne();
    assertThat(result.output())
        .contains("this GPU lacks " + format + " (" + extension + "): use --textures " + others)
        .doesNotContain("\tat ");
  }

  private ChildJvm viewer(Path models, String... flags) {
    Stream<Object> fixed =
        Stream.of(
            models, "--cache", folder.resolve("store"), "--picture", folder.resolve("field.png"));
    return screen.child(Viewer.class, Stream.concat(fixed, Stream.of(flags)).toArray());
  }

  private double likeness(Path source, String target) {
    return Pictures.psnr(source, folder.resolve(target).resolve(source.getFileName()));
  }

  private static DoubleStream figures(
      List<Result> all, TextureTarget target, ToDoubleFunction<Result> figure) {
    return all.stream().filter(result -> result.target() == target).mapToDouble(figure);
  }

  private static double median(List<Result> all, TextureTarget target) {
    double[] sorted =
        figures(all, target, Result::againstSource).filter(db -> db > 0).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
