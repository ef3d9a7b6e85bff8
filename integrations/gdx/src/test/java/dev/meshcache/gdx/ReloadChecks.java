package dev.meshcache.gdx;

import static dev.meshcache.gdx.Made.GREEN;
import static dev.meshcache.gdx.Made.RED;
import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.utils.AnimationController;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.Transform;
import dev.meshcache.loader.Glb;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Saving a file while its model is loaded. */
final class ReloadChecks extends Checks {
  private static final String NAME = "model.glb";

  @Check
  void instancesShowTheOldModelUntilTheyAreRefreshed() throws IOException {
    AtomicBoolean failed = new AtomicBoolean();
    register(cache().onFailure(failure -> failed.set(true)), folder);
    save(LoadingChecks.square(RED));
    Model model = loadAndWatch(NAME);
    ModelInstance first = new ModelInstance(model, 0.5f, 0, 0);
    ModelInstance second = first.copy();
    int forOne = glObjects();
    assertThat(CachedModelLoader.refresh(first)).isFalse();

    Files.writeString(folder.resolve(NAME), "half-written");
    Waiting.until("the import fails", failed::get);
    assertThat(Game.nextFrame()).isFalse();
    save(LoadingChecks.square(GREEN));
    Waiting.until("the model is reloaded", Game::nextFrame);

    assertThat(CachedModelLoader.refresh(first)).isTrue();
    assertThat(CachedModelLoader.refresh(first)).isFalse();
    assertThat(studio.front(first)).containsOnly(Studio.BACKGROUND, GREEN);
    assertThat(studio.front(second)).containsOnly(Studio.BACKGROUND, RED);
    assertThat(studio.front(new ModelInstance(model))).containsOnly(GREEN);
    assertThat(glObjects()).as("with both textures").isEqualTo(forOne + 1);
    assertThat(CachedModelLoader.refresh(second)).isTrue();
    assertThat(glObjects()).isEqualTo(forOne);
  }

  @Check
  void aControllerPlaysOnAndAnInstanceOfOneNodeStaysOne() throws IOException {
    register(ImportOptions.DEFAULT, folder);
    save(sliding(1));
    Model model = loadAndWatch(NAME);
    ModelInstance whole = new ModelInstance(model);
    ModelInstance door = new ModelInstance(model, "door", true);
    door.transform.idt();
    AnimationController controller = new AnimationController(whole);
    controller.setAnimation("slide");
    controller.update(0.25f);

    save(sliding(0.5f));
    Waiting.until("the model is reloaded", Game::nextFrame);
    assertThat(List.of(whole, door)).allMatch(CachedModelLoader::refresh);
    controller.update(0.25f);

    assertThat(Studio.shareDrawn(studio.front(whole))).isEqualTo(0.75);
    assertThat(door.nodes).extracting(node -> node.id).containsExactly("door");
    assertThat(Studio.shareDrawn(studio.front(door))).isEqualTo(1);
  }

  @Check
  void aSavedImageReloadsAndUnloadingTakesEveryState() throws IOException {
    register(ImportOptions.DEFAULT, folder);
    Files.writeString(folder.resolve("a.mtl"), "newmtl a\nKd 1 1 1\nmap_Kd a.png\n");
    Files.writeString(
        folder.resolve("a.obj"),
        "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 2 0 0\nv 0 2 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    Files.write(folder.resolve("a.png"), Made.plain(RED));
    Model model = loadAndWatch("a.obj");
    ModelInstance neverRefreshed = new ModelInstance(model);

    Files.write(folder.resolve("a.png"), Made.plain(GREEN));
    Waiting.until("the model is reloaded", Game::nextFrame);
    assertThat(studio.front(new ModelInstance(model))).containsOnly(GREEN);
    Files.write(folder.resolve("a.png"), Made.quarters());
    Waiting.until("a reload waits for its frame", Game::hasPosted);
    assertThat(studio.front(neverRefreshed)).containsOnly(RED);

    assets.unload("a.obj");
    Game.nextFrame();
  }

  private Model loadAndWatch(String name) {
    Model model = load(name);
    Game.nextFrame();
    return model;
  }

  private static ModelData sliding(float distance) {
    float[] second = {0, 1};
    return Made.model(
            Made.square(),
            NodeData.of("door", Transform.translation(9, 0, 0), 0),
            NodeData.of("slider", Transform.IDENTITY, 0))
        .animations(
            List.of(
                Made.clip(
                    "slide",
                    1,
                    "translation",
                    Interpolation.LINEAR,
                    second,
                    0,
                    0,
                    0,
                    distance,
                    0,
                    0)))
        .build();
  }

  private void save(ModelData data) throws IOException {
    Glb.write(data.toModel(), folder.resolve(NAME));
  }
}
