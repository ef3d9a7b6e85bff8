package dev.meshcache.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.anim.SkinningControl;
import com.jme3.asset.AssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.light.Light;
import com.jme3.light.PointLight;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.scene.CameraNode;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.meshcache.loader.ModelCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Extras, lights and cameras, beside what the engine's own glTF loader makes of them. */
class SceneContentsTest {
  private static final String LEVEL =
      """
      {"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_lights_punctual"], "extras": {"tool": "x"},
       "extensions": {"KHR_lights_punctual": {"lights": [
         {"type": "point", "name": "bulb", "color": [1, 0.5, 0.25], "intensity": 54.3},
         {"type": "spot", "range": 7, "intensity": 900, "spot": {"innerConeAngle": 0.2}},
         {"type": "directional", "name": "sun"}]}},
       "scenes": [{"name": "level", "nodes": [0, 1, 2, 3, 4, 5], "extras": {"gravity": -9.81}}],
       "nodes": [
         {"name": "crate", "mesh": 0, "extras": {"collider": "box", "hp": 100, "solid": true, "no": null,
           "size": [1, 2.5, "m", false, null], "loot": {"gold": 3, "tags": ["a", {"b": []}]}}},
         {"name": "bulb", "translation": [1, 2, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}},
         {"name": "torch", "translation": [0, 1, 0], "rotation": [0, 0.6, 0, 0.8],
           "extensions": {"KHR_lights_punctual": {"light": 1}}},
         {"name": "sun", "rotation": [0.6, 0, 0, 0.8], "extensions": {"KHR_lights_punctual": {"light": 2}}},
         {"name": "eye", "camera": 0, "translation": [0, 0, 5], "extras": {"main": true}},
         {"name": "map", "camera": 1, "rotation": [0.6, 0, 0, 0.8]}],
       "cameras": [
         {"type": "perspective", "perspective": {"yfov": 0.7, "znear": 0.1}},
         {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 3, "znear": 1, "zfar": 50}}],
       "meshes": [{"name": "box", "extras": {"surface": "wood"},
         "primitives": [{"attributes": {"POSITION": 0}, "extras": {"unread": 1}}]}],
       "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
       "bufferViews": [{"buffer": 0, "byteLength": 36}],
       "buffers": [{"byteLength": 36,
         "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}
      """;

  @TempDir Path folder;
  private final AssetManager assets = Spatials.assets();

  @Test
  void theyArriveAsFromTheEnginesLoaderAndSurviveCopies() throws IOException {
    Node ours = load(LEVEL);
    AssetManager engine = Spatials.assets();
    engine.registerLocator(folder.toString(), FileLocator.class);
    Node theirs = (Node) engine.loadModel("level.gltf");
    update(theirs);
    assertThat(userData(theirs)).containsOnlyKeys("level", "crate", "box_0", "eye");
    assertThat(lights(theirs)).hasSize(3);

    Node saved = BinaryExporter.saveAndLoad(assets, ours).clone(true);
    for (Node copy : List.of(ours, ours.clone(true), saved)) {
      update(copy);
      assertThat(userData(copy)).isEqualTo(userData(theirs));
      assertThat(lights(copy))
          .usingRecursiveFieldByFieldElementComparatorIgnoringFields("lastDistance")
          .containsExactlyInAnyOrderElementsOf(lights(theirs));
      for (String name : List.of("eye", "map")) {
        assertThat(camera(copy, name).getViewProjectionMatrix())
            .isEqualTo(camera(theirs, name).getViewProjectionMatrix());
      }
    }
  }

  @Test
  void aCloneMovesItsOwnLightsAndCameras() throws IOException {
    Node first = load(LEVEL);
    Node second = first.clone(true);
    second.move(10, 0, 0);

    update(first);
    update(second);

    assertThat(bulbs(first)).containsExactly(new Vector3f(1, 2, 3));
    assertThat(bulbs(second)).containsExactly(new Vector3f(11, 2, 3));
    assertThat(camera(first, "eye").getLocation()).isEqualTo(new Vector3f(0, 0, 5));
    assertThat(camera(second, "eye").getLocation()).isEqualTo(new Vector3f(10, 0, 5));
  }

  @Test
  void twoNodesWithOneLightShineInTwoPlacesAndACameraHasItsAspect() throws IOException {
    Node level =
        load(
            LEVEL
                .replace("\"light\": 1", "\"light\": 0")
                .replace("\"yfov\"", "\"aspectRatio\": 2, \"yfov\""));
    update(level);

    assertThat(bulbs(level)).containsExactly(new Vector3f(1, 2, 3), Vector3f.UNIT_Y);
    Camera eye = camera(level, "eye");
    assertThat(eye.getFrustumRight() / eye.getFrustumTop()).isCloseTo(2, within(1e-5f));
  }

  @Test
  void oddValuesDoNotStopTheLoad() throws IOException {
    Node level =
        load(
            LEVEL
                .replace("54.3", "0")
                .replace("\"light\": 1", "\"light\": 9")
                .replace("directional", "area")
                .replace("{\"main\": true}", "[1]"));

    assertThat(lights(level)).extracting(Light::getColor).containsExactly(ColorRGBA.BlackNoAlpha);
    assertThat(level.getChild("eye").getUserDataKeys()).isEmpty();
  }

  @Test
  void whatAJointCarriesMovesWithIt() throws IOException {
    Node level =
        load(
            LEVEL
                .replace("\"mesh\": 0,", "\"mesh\": 0, \"skin\": 0,")
                .replace("\"cameras\"", "\"skins\": [{\"joints\": [1, 4]}], \"cameras\"")
                .replace("\"POSITION\": 0", "\"POSITION\": 0, \"JOINTS_0\": 1, \"WEIGHTS_0\": 2")
                .replace(
                    "\"VEC3\"}",
                    """
                    "VEC3"}, {"componentType": 5121, "count": 3, "type": "VEC4"},
                    {"componentType": 5126, "count": 3, "type": "VEC4"}
                    """));
    Spatials.control(level, SkinningControl.class)
        .getArmature()
        .getJoint("bulb")
        .setLocalTranslation(new Vector3f(4, 4, 4));
    update(level);
    update(level);

    assertThat(bulbs(level)).containsExactly(new Vector3f(4, 4, 4));
    assertThat(camera(level, "eye").getLocation()).isEqualTo(new Vector3f(0, 0, 5));
    assertThat(userData(level)).containsKeys("crate", "eye");
  }

  private Node load(String gltf) throws IOException {
    Files.writeString(folder.resolve("level.gltf"), gltf);
    try (ModelCache cache = ModelCache.open(folder.resolve("store"))) {
      CachedModelLoader.register(assets, cache, folder);
      return (Node) assets.loadModel("level.gltf");
    }
  }

  private static void update(Spatial root) {
    root.updateLogicalState(0);
    root.updateGeometricState();
  }

  private static Map<String, Map<String, Object>> userData(Spatial root) {
    Map<String, Map<String, Object>> all = new HashMap<>();
    root.depthFirstTraversal(
        spatial -> {
          for (String key : spatial.getUserDataKeys()) {
            all.computeIfAbsent(spatial.getName(), name -> new HashMap<>())
                .put(key, spatial.getUserData(key));
          }
        });
    return all;
  }

  private static List<Light> lights(Spatial root) {
    List<Light> lights = new ArrayList<>();
    root.getLocalLightList().forEach(lights::add);
    return lights;
  }

  private static List<Vector3f> bulbs(Spatial root) {
    return lights(root).stream()
        .filter(PointLight.class::isInstance)
        .map(light -> ((PointLight) light).getPosition())
        .toList();
  }

  private static Camera camera(Node root, String name) {
    Camera camera = ((CameraNode) root.getChild(name)).getCamera();
    camera.update();
    return camera;
  }
}
