package dev.meshcache.gdx;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.graphics.Camera;
import com.badlogic.gdx.graphics.PerspectiveCamera;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.math.Matrix4;
import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.ModelData;
import dev.meshcache.examples.Outlines;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.testing.ReferencePose;
import dev.meshcache.testing.Corpus;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;

/** Real models. */
final class CorpusChecks extends Checks {
  @Check
  void everyModelIsDrawnWhereTheReferencePlayerPutsIt() {
    Path root = Corpus.root();
    ModelCache cache = register(ImportOptions.DEFAULT, root);
    List<Path> files =
        cache.findModels(
            Stream.of("game large gltf compressed other textured fbx reported edge".split(" "))
                .map(root::resolve)
                .toList());
    assertThat(files).hasSizeGreaterThan(500);
    SoftAssertions softly = new SoftAssertions();
    for (Path file : files) {
      String name = root.relativize(file).toString();
      softly.assertThatCode(() -> check(name)).as(name).doesNotThrowAnyException();
    }
    softly.assertAll();
  }

  /** The example's pictures lie beside this check's folder. */
  @Check
  void largeAndSkinnedModelsHaveTheExamplesOutline() {
    register(ImportOptions.DEFAULT, Corpus.root());
    float degrees = (float) Math.toDegrees(Outlines.FIELD_OF_VIEW_RADIANS);
    Camera camera = new PerspectiveCamera(degrees, 1, 1);
    camera.position.set(Outlines.EYE.x(), Outlines.EYE.y(), Outlines.EYE.z());
    camera.lookAt(Outlines.TARGET.x(), Outlines.TARGET.y(), Outlines.TARGET.z());
    for (String name : Outlines.MODELS) {
      Model model = load(name);
      dev.meshcache.Model source = CachedModelLoader.source(model);
      ModelInstance instance = new ModelInstance(model, new Matrix4(Outlines.placement(source)));
      if (model.animations.notEmpty()) {
        float seconds = Outlines.seconds(source) % model.animations.first().duration;
        MotionChecks.play(instance, model.animations.first().id, seconds);
      }

      double difference =
          Outlines.difference(folder.getParent(), name, studio.draw(instance, camera));
      assertThat(difference).as(name).isLessThan(0.005);
      if (name.contains("CesiumMan")) {
        int[] atRest = studio.draw(new ModelInstance(model, instance.transform), camera);
        assertThat(Outlines.difference(folder.getParent(), name, atRest)).isGreaterThan(0.1);
      }
    }
  }

  private void check(String name) {
    Model model = load(name);
    ModelData data = CachedModelLoader.source(model).toData();
    ModelInstance instance = new ModelInstance(model);
    if (isPlayedAlike(data)) {
      new Drawn(instance).assertMatches(ReferencePose.atRest(data), 1e-3);
      Animation clip = data.animations().isEmpty() ? null : data.animations().get(0);
      if (clip != null
          && clip.channels().stream().allMatch(Clips::movesNode)
          && model.animations.notEmpty()) {
        float seconds = 0.37f * model.animations.first().duration;
        MotionChecks.play(instance, model.animations.first().id, seconds);
        new Drawn(instance).assertMatches(ReferencePose.at(data, clip, seconds), 5e-3);
      }
    }
    assertThat(studio.showsAnything(instance) || !new Drawn(instance).hasShape())
        .as("drawn")
        .isTrue();
    assets.unload(name);
  }

  /** The reference knows no GPU instances, and takes weights as they are, even if not four or 1. */
  private static boolean isPlayedAlike(ModelData data) {
    return data.nodes().stream().allMatch(node -> node.instances().isEmpty())
        && data.meshes().stream()
            .flatMap(mesh -> mesh.primitives().stream())
            .map(primitive -> primitive.geometry().attribute("WEIGHTS_0"))
            .allMatch(weights -> weights == null || sumsToOne(weights));
  }

  private static boolean sumsToOne(Attribute weights) {
    return IntStream.range(0, weights.count())
        .mapToDouble(v -> IntStream.range(0, 4).mapToDouble(i -> weights.getFloat(v, i)).sum())
        .allMatch(sum -> Math.abs(sum - 1) < 1e-3);
  }
}
