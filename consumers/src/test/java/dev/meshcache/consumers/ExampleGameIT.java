package dev.meshcache.consumers;

import static dev.meshcache.consumers.BuildTool.GRADLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.ModelStore;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Folders;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays examples/libgdx from its sources, and as the jar that it ships. Needs Linux and Xvfb. */
class ExampleGameIT {
  private static final List<String> PICTURES = List.of("1.png", "2.png");

  @TempDir static Path project;
  @TempDir static Path player;
  @TempDir static Path playersCache;
  private static Path jar;
  private static String dependencies;

  @BeforeAll
  static void play() throws Exception {
    Path example = Corpus.home().resolve("examples/libgdx");
    for (String file : List.of("build.gradle.kts", "settings.gradle.kts", "gradle.properties")) {
      Files.copy(example.resolve(file), project.resolve(file));
    }
    for (String folder : List.of("assets", "src")) {
      Folders.copy(example.resolve(folder), project.resolve(folder));
    }
    dependencies =
        GRADLE.runInWindow(
            project,
            // The user's build cache might have the pack from an earlier run.
            "--no-build-cache",
            "jar",
            "run",
            "--args=" + String.join(" ", PICTURES),
            "dependencies",
            "--configuration=development");

    jar = Files.copy(project.resolve("build/libs/garden.jar"), player.resolve("garden.jar"));
    Command.run(
        player,
        List.of(
            "xvfb-run",
            "-a",
            "env",
            "XDG_CACHE_HOME=" + playersCache,
            System.getProperty("java.home") + "/bin/java",
            "-jar",
            "garden.jar",
            PICTURES.get(0),
            PICTURES.get(1)));
    for (String name : PICTURES) {
      Files.write(Path.of("target/garden-" + name), Folders.read(player.resolve(name)));
    }
  }

  @Test
  void bothRunsDrawTheSame() throws IOException {
    for (String name : PICTURES) {
      int[] shipped = pixels(player.resolve(name));
      assertThat(differences(shipped, pixels(project.resolve(name)))).as(name).isZero();
    }
  }

  @Test
  void theGnomeIsPaintedAndMovesAmongProps() throws IOException {
    int[] first = pixels(player.resolve(PICTURES.get(0)));

    // His material is white, so these come from his texture.
    assertThat(count(first, (r, g, b) -> r > 3 * g && r > 3 * b)).as("hat").isGreaterThan(1000);
    assertThat(count(first, (r, g, b) -> b > 3 * r && b > 1.8 * g)).as("coat").isGreaterThan(1000);
    assertThat(count(first, (r, g, b) -> r > 1.2 * g && r < 1.8 * g && g > 1.5 * b))
        .as("wood")
        .isGreaterThan(5000);
    assertThat(differences(first, pixels(player.resolve(PICTURES.get(1)))))
        .isBetween(2000L, first.length / 10L);
  }

  @Test
  void oneRunImportedAndTheOtherWroteOnlyItsCopyOfThePack() {
    try (ModelStore cache = ModelStore.openReadOnly(project.resolve(".meshcache"))) {
      assertThat(cache.keys()).hasSize(5).contains("gnome.glb?textures=rgba8");
    }
    assertThat(player.toFile().list())
        .containsExactlyInAnyOrder("garden.jar", "1.png", "2.png", "output.log");
    assertThat(Folders.files(playersCache.resolve("meshcache")))
        .anyMatch(file -> file.toString().endsWith(".cmap"));
  }

  @Test
  void theJarHoldsNothingThatImports() throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      assertThat(zip.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
          .noneMatch(
              name ->
                  name.matches(
                      "(net/openhft|com/fasterxml|org/joml|com/twelvemonkeys|com/github/benmanes|META-INF/meshcache"
                          + "|dev/meshcache/loader/internal/importer/\\w+)/.*|.*\\.glb"));
      assertThat(
              zip.stream()
                  .filter(entry -> entry.getName().contains("meshcache"))
                  .mapToLong(ZipEntry::getCompressedSize)
                  .sum())
          .isBetween(500_000L, 2_000_000L);
    }
  }

  @Test
  void libGdxKeepsItsLwjglBesideTheImporters() {
    assertThat(dependencies).contains("meshcache-natives-assimp");
    assertThat(dependencies.lines().filter(line -> line.contains("org.lwjgl:")))
        .isNotEmpty()
        .allMatch(line -> line.matches(".*:3\\.3\\.3( \\(\\*\\))?"));
  }

  private interface Shade {
    boolean test(int red, int green, int blue);
  }

  private static long count(int[] pixels, Shade shade) {
    return Arrays.stream(pixels)
        .filter(rgb -> shade.test(rgb >> 16 & 0xFF, rgb >> 8 & 0xFF, rgb & 0xFF))
        .count();
  }

  private static long differences(int[] a, int[] b) {
    assertThat(a.length).isEqualTo(b.length);
    return IntStream.range(0, a.length).filter(i -> a[i] != b[i]).count();
  }

  private static int[] pixels(Path file) throws IOException {
    BufferedImage image = ImageIO.read(file.toFile());
    return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
  }
}
