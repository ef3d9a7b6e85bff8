package garden;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.PerspectiveCamera;
import com.badlogic.gdx.graphics.VertexAttributes.Usage;
import com.badlogic.gdx.graphics.g3d.Environment;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelBatch;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.attributes.ColorAttribute;
import com.badlogic.gdx.graphics.g3d.environment.DirectionalLight;
import com.badlogic.gdx.graphics.g3d.utils.AnimationController;
import com.badlogic.gdx.graphics.g3d.utils.ModelBuilder;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.meshcache.gdx.CachedModelLoader;
import java.util.List;

/** The gnome, the props and the lawn. All of it but one call to refresh is plain libGDX. */
final class Scene implements Disposable {
  static final Color SKY = new Color(0.6f, 0.8f, 0.95f, 1);

  private record Prop(String file, float x, float z, float degrees) {}

  private static final String GNOME = "gnome.glb";
  private static final List<Prop> PROPS =
      List.of(
          new Prop("props/crate.glb", -2.2f, 0.2f, 25),
          new Prop("props/crate.glb", -3.2f, -1.2f, 60),
          new Prop("props/stump.glb", 1.6f, 1, 0),
          new Prop("props/rock.glb", 2.8f, -0.6f, 40),
          new Prop("props/tree.glb", -3.5f, -5, 0),
          new Prop("props/tree.glb", 2.6f, -6, 90),
          new Prop("props/tree.glb", 6, -4.5f, 200));

  private final ModelBatch batch = new ModelBatch();
  private final PerspectiveCamera camera = new PerspectiveCamera();
  private final Environment light = new Environment();
  private final Array<ModelInstance> instances = new Array<>();
  private final Model lawn;
  private final ModelInstance gnome;
  private final AnimationController dance;

  static void load(AssetManager assets) {
    assets.load(GNOME, Model.class);
    PROPS.forEach(prop -> assets.load(prop.file(), Model.class));
  }

  Scene(AssetManager assets) {
    Material grass = new Material(ColorAttribute.createDiffuse(0.4f, 0.6f, 0.25f, 1));
    lawn =
        new ModelBuilder().createCylinder(24, 0.2f, 24, 48, grass, Usage.Position | Usage.Normal);
    instances.add(new ModelInstance(lawn, 0, -0.1f, 0));
    for (Prop prop : PROPS) {
      Model model = assets.get(prop.file(), Model.class);
      ModelInstance instance = new ModelInstance(model, prop.x(), 0, prop.z());
      instance.transform.rotate(Vector3.Y, prop.degrees());
      instances.add(instance);
    }
    gnome = new ModelInstance(assets.get(GNOME, Model.class), 0, 0, 1);
    instances.add(gnome);
    dance = new AnimationController(gnome);
    dance.setAnimation("sway", -1);

    light.set(ColorAttribute.createAmbientLight(0.55f, 0.55f, 0.55f, 1));
    light.add(new DirectionalLight().set(0.6f, 0.6f, 0.55f, -0.5f, -0.8f, -0.6f));
    camera.fieldOfView = 45;
    camera.position.set(0, 2.2f, 6);
    camera.lookAt(0, 1.2f, 0);
  }

  void advance(float seconds) {
    for (ModelInstance instance : instances) {
      CachedModelLoader.refresh(instance);
    }
    gnome.transform.rotate(Vector3.Y, 180 * seconds * axis(Keys.LEFT, Keys.RIGHT));
    gnome.transform.translate(0, 0, 2 * seconds * axis(Keys.UP, Keys.DOWN));
    dance.update(seconds);
  }

  private static int axis(int more, int less) {
    return (Gdx.input.isKeyPressed(more) ? 1 : 0) - (Gdx.input.isKeyPressed(less) ? 1 : 0);
  }

  void draw() {
    camera.viewportWidth = Gdx.graphics.getWidth();
    camera.viewportHeight = Gdx.graphics.getHeight();
    camera.update();
    ScreenUtils.clear(SKY, true);
    batch.begin(camera);
    batch.render(instances, light);
    batch.end();
  }

  @Override
  public void dispose() {
    batch.dispose();
    lawn.dispose();
  }
}
