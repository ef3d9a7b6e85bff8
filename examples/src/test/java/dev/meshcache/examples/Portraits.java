package dev.meshcache.examples;

import dev.meshcache.Model;
import dev.meshcache.instancing.Instances;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/**
 * A child JVM that saves a close picture of each model in a folder. Its arguments are store,
 * models, output, and then texture targets or {@link #NO_IMAGES}, each of which gets a folder of
 * pictures.
 */
final class Portraits {
  static final String NO_IMAGES = "NO_IMAGES";

  private Portraits() {}

  @SuppressWarnings("try") // The window only has to be open.
  public static void main(String[] args) throws IOException {
    try (Window window = new Window(64, 64, false)) {
      Stage stage = new Stage();
      for (String target : List.of(args).subList(3, args.length)) {
        ImportOptions options =
            target.equals(NO_IMAGES)
                ? ImportOptions.DEFAULT.withImages(false)
                : ImportOptions.DEFAULT.withTextures(TextureTarget.valueOf(target));
        Path out = Files.createDirectories(Path.of(args[2], target));
        try (ModelCache cache =
            ModelCache.builder(Path.of(args[0])).importOptions(options).open()) {
          for (Path file : cache.findModels(List.of(Path.of(args[1])))) {
            shoot(stage, cache.loadModel(file), out.resolve(file.getFileName() + ".png"));
          }
        }
      }
    }
  }

  private static void shoot(Stage stage, Model model, Path png) throws IOException {
    ModelSize box = new ModelSize(model);
    Matrix4f fitted =
        new Matrix4f()
            .translation(0, 2, 0)
            .scale(4 / box.size())
            .translate(new Vector3f(box.min).add(box.max).mul(-0.5f));
    Instances world = new Instances(1, GlRenderer.USER_FLOATS);
    world.add(world.define(model, 1).build(), fitted.get(new float[16]), 0);
    stage.draw(world, new Vector3f(-3, 4.5f, 6.5f), 320, 320).save(png);
  }
}
