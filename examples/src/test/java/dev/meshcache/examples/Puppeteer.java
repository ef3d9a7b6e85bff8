package dev.meshcache.examples;

import dev.meshcache.Geometry;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.instancing.Instances;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.testing.ReferencePose;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3f;

/**
 * A child JVM that saves three pictures of each skinned model: as the example plays it, and as
 * rigid triangles where the reference player puts them at that moment and at rest. Its arguments
 * are a folder, then the models.
 */
final class Puppeteer {
  private static final double SECONDS = 0.4;

  private Puppeteer() {}

  @SuppressWarnings("try") // The window only has to be open.
  public static void main(String[] args) throws IOException {
    try (Window window = new Window(64, 64, false);
        ModelCache cache = ModelCache.open(Path.of(args[0], "store"))) {
      Stage stage = new Stage();
      stage.setTime(SECONDS);
      for (String file : List.of(args).subList(1, args.length)) {
        Model model = cache.loadModel(Path.of(file));
        ModelData data = model.toData();
        ModelSize box = new ModelSize(model);
        float scale = 3.5f / box.size();
        String name = Path.of(args[0]).resolve(Path.of(file).getFileName()).toString();
        shoot(stage, model, scale, name + "-played.png");
        ReferencePose moment = ReferencePose.at(data, data.animations().get(0), SECONDS);
        shoot(stage, rigid(moment), scale, name + "-reference.png");
        shoot(stage, rigid(ReferencePose.atRest(data)), scale, name + "-rest.png");
      }
    }
  }

  private static Model rigid(ReferencePose pose) {
    float[] positions = new float[3 * pose.corners().size()];
    int next = 0;
    for (Vector3d corner : pose.corners()) {
      positions[next++] = (float) corner.x;
      positions[next++] = (float) corner.y;
      positions[next++] = (float) corner.z;
    }
    return ModelData.of(Geometry.builder().positions(positions).build()).toModel();
  }

  private static void shoot(Stage stage, Model model, float scale, String png) throws IOException {
    Instances world = new Instances(1, GlRenderer.USER_FLOATS);
    float[] matrix = new Matrix4f().scaling(scale).get(new float[16]);
    world.add(world.define(model, 1).build(), matrix, 0);
    stage.draw(world, new Vector3f(-3, 4.5f, 6.5f), 240, 240).save(Path.of(png));
  }
}
