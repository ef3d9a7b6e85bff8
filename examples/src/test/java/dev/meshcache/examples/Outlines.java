package dev.meshcache.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import dev.meshcache.instancing.Instances;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Pictures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The example's pictures of large and skinned models, and the camera with which an engine's adapter
 * must draw the same outlines. As a child JVM it saves them in the folder that is its argument.
 */
public final class Outlines {
  public static final int SIDE = 320;
  public static final float FIELD_OF_VIEW_RADIANS = 0.7f;
  public static final Vector3fc EYE = new Vector3f(-3, 4.5f, 6.5f);
  public static final Vector3fc TARGET = new Vector3f(0, 2, 0);

  /** Paths in the corpus. */
  public static final List<String> MODELS =
      List.of(
          "large/large_building.glb",
          "large/SheenCloth.glb",
          "compressed/meshopt/large_building.glb",
          "game/characters/Knight.glb",
          "compressed/meshopt/Knight.glb",
          "textured/Fox.glb",
          "textured/CesiumMan.glb",
          "reported/blender-rig.fbx");

  private static final double SECONDS = 0.4;

  private Outlines() {}

  @SuppressWarnings("try") // The window only has to be open.
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    try (Window window = new Window(64, 64, false);
        ModelCache cache = ModelCache.open(folder.resolve("store"))) {
      Stage stage = new Stage();
      stage.setTime(SECONDS);
      for (String name : MODELS) {
        Model model = cache.loadModel(Corpus.root().resolve(name));
        Instances world = new Instances(1, GlRenderer.USER_FLOATS);
        world.add(world.define(model, 1).build(), placement(model), 0);
        stage.draw(world, EYE, SIDE, SIDE).save(picture(folder, name));
      }
    }
  }

  /** Returns the column-major matrix that puts a model before the camera. */
  public static float[] placement(Model model) {
    ModelSize box = new ModelSize(model);
    return new Matrix4f()
        .translation(TARGET)
        .scale(4 / box.size())
        .translate(new Vector3f(box.min).add(box.max).mul(-0.5f))
        .get(new float[16]);
  }

  /** Returns how long the model's first animation has looped, which depends on its place. */
  public static float seconds(Model model) {
    float[] matrix = placement(model);
    return (float) (SECONDS + Math.hypot(matrix[12], matrix[14]));
  }

  /**
   * Returns the pixels that one picture has drawn and the other has not, nor any next to them, as a
   * share of the example's. The example smooths its edges, and an engine need not.
   *
   * @param drawn row by row from the top, with the background in the first pixel
   */
  public static double difference(Path folder, String name, int[] drawn) {
    int[] example = Pictures.read(picture(folder, name));
    long covered = IntStream.of(example).filter(pixel -> pixel != example[0]).count();
    assertThat(covered).as("what the example shows of %s", name).isGreaterThan(SIDE * SIDE / 100);
    return (strays(example, drawn) + strays(drawn, example)) / (double) covered;
  }

  private static long strays(int[] picture, int[] other) {
    return IntStream.range(0, picture.length)
        .filter(i -> picture[i] != picture[0])
        .filter(
            i ->
                IntStream.range(0, 9)
                    .map(near -> i + (near / 3 - 1) * SIDE + near % 3 - 1)
                    .noneMatch(j -> j >= 0 && j < other.length && other[j] != other[0]))
        .count();
  }

  private static Path picture(Path folder, String name) {
    return folder.resolve(name.replace('/', '-') + ".png");
  }
}
