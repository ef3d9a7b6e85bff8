package dev.meshcache.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Pictures;
import dev.meshcache.testing.TexturedModels;
import dev.meshcache.testing.Xvfb;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Renders with real OpenGL, in child JVMs. */
@Tag("slow")
class RenderingTest {
  private static final int SIDE = 300;
  private Xvfb screen;

  @TempDir Path folder;

  @BeforeEach
  void startScreen() throws IOException {
    screen = Xvfb.start();
  }

  @AfterEach
  void stopScreen() {
    if (screen != null) {
      screen.close();
    }
  }

  @Test
  void aWideMeshLooksTheSameRestoredButNotCutTo16Bits() throws IOException {
    Path hills = writeHills();
    Path store = folder.resolve("store");

    assertThat(screen.child(Photographer.class, store, hills, folder.resolve("first")).output())
        .contains("IMPORTED 90000 UINT32", "pooled.png 0", "individual.png 2");
    assertThat(screen.child(Photographer.class, store, hills, folder.resolve("second")).output())
        .contains("RESTORED 90000 UINT32");

    int[] imported = pixels("first/pooled.png");
    assertThat(shareUnlike(imported, i -> imported[0])).as("not sky").isGreaterThan(0.2);
    assertThat(shareUnlike(pixels("second/pooled.png"), i -> imported[i])).as("restored").isZero();
    assertThat(shareUnlike(pixels("second/individual.png"), i -> imported[i]))
        .as("fallback")
        .isZero();
    assertThat(shareUnlike(pixels("second/cut.png"), i -> imported[i]))
        .as("cut")
        .isGreaterThan(0.05);
  }

  @Test
  void aSkinnedModelLooksLikeItsReferencePose() throws IOException {
    List<Path> files = new ArrayList<>(List.of(Corpus.home().resolve("samples/worm.glb")));
    if (TexturedModels.inCorpus()) {
      files.add(Corpus.root().resolve("game/characters/Knight.glb"));
      files.add(Corpus.root().resolve("textured/Fox.glb"));
    }
    List<Object> arguments = new ArrayList<>(List.of(folder));
    arguments.addAll(files);

    screen.child(Puppeteer.class, arguments.toArray()).output();

    for (Path file : files) {
      int[] played = pixels(file.getFileName() + "-played.png");
      double wrong =
          shareUnlike(outline(played), outline(pixels(file.getFileName() + "-reference.png")));
      double moved =
          shareUnlike(outline(played), outline(pixels(file.getFileName() + "-rest.png")));
      assertThat(moved).as("%s moves", file).isGreaterThan(0.01);
      assertThat(wrong).as("%s", file).isLessThan(0.0005);
    }
  }

  @Test
  void theViewerStreamsAFolderAndGoesOnPastABrokenFile() throws IOException {
    Path models = Files.createDirectory(folder.resolve("models"));
    Files.copy(Corpus.home().resolve("samples/crate.glb"), models.resolve("crate.glb"));
    Files.writeString(models.resolve("broken.gltf"), "{");

    String output =
        screen
            .child(
                Viewer.class,
                models,
                "--cache",
                folder.resolve("store"),
                "--picture",
                folder.resolve("field.png"))
            .output();

    assertThat(output).contains("broken.gltf", "2 models", (Field.PLOTS / 2 + 1) + " instances");
    assertThat(IntStream.of(pixels("field.png")).distinct().count()).isGreaterThan(1_000);
  }

  @Test
  void theViewerSaysWhyItCannotStart() {
    ChildJvm.Result result =
        ChildJvm.of(Viewer.class, Corpus.home(), "--cache", folder)
            .under("env", "-u", "WAYLAND_DISPLAY", "-u", "DISPLAY", "XDG_SESSION_TYPE=x11")
            .run();

    assertThat(result.exitCode()).isOne();
    assertThat(result.output())
        .contains("cannot open an OpenGL 3.3 window")
        .doesNotContain("\tat ");
  }

  private int[] pixels(String png) {
    return Pictures.read(folder.resolve(png));
  }

  /** Tells the model from the sky, whatever its materials. */
  private static int[] outline(int[] pixels) {
    return IntStream.of(pixels).map(pixel -> pixel == pixels[0] ? 0 : 1).toArray();
  }

  private static double shareUnlike(int[] pixels, int[] other) {
    return shareUnlike(pixels, i -> other[i]);
  }

  private static double shareUnlike(int[] pixels, IntUnaryOperator other) {
    return IntStream.range(0, pixels.length).filter(i -> pixels[i] != other.applyAsInt(i)).count()
        / (double) pixels.length;
  }

  /** Writes a square of rolling hills as glTF. Its nearest quarter has indices above 65,535. */
  private Path writeHills() throws IOException {
    int vertexBytes = SIDE * SIDE * 3 * Float.BYTES;
    int indices = (SIDE - 1) * (SIDE - 1) * 6;
    ByteBuffer bytes =
        ByteBuffer.allocate(vertexBytes + indices * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int vertex = 0; vertex < SIDE * SIDE; vertex++) {
      float x = vertex % SIDE * 10f / SIDE;
      float z = (vertex / SIDE) * 10f / SIDE;
      bytes.putFloat(x).putFloat((float) (1 + Math.sin(x) * Math.cos(z))).putFloat(z);
    }
    for (int corner = 0; corner < SIDE * (SIDE - 1); corner++) {
      if (corner % SIDE < SIDE - 1) {
        for (int step : new int[] {0, SIDE, 1, 1, SIDE, SIDE + 1}) {
          bytes.putInt(corner + step);
        }
      }
    }
    Files.write(folder.resolve("hills.bin"), bytes.array());
    return Files.writeString(
        folder.resolve("hills.gltf"),
        """
        {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
         "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
         "accessors": [
           {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": %1$s,
            "min": [0, 0, 0], "max": [10, 2, 10]},
           {"bufferView": 0, "byteOffset": %2$s, "componentType": 5125, "type": "SCALAR",
            "count": %3$s}],
         "bufferViews": [{"buffer": 0, "byteLength": %4$s}],
         "buffers": [{"uri": "hills.bin", "byteLength": %4$s}]}
        """
            .formatted(SIDE * SIDE, vertexBytes, indices, bytes.capacity()));
  }
}
