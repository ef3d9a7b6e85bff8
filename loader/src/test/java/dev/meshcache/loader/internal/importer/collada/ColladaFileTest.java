package dev.meshcache.loader.internal.importer.collada;

import static dev.meshcache.loader.internal.importer.ModelFolder.assertNear;
import static dev.meshcache.loader.internal.importer.ModelFolder.curve;
import static dev.meshcache.loader.internal.importer.ModelFolder.element;
import static dev.meshcache.loader.internal.importer.ModelFolder.floats;
import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static dev.meshcache.loader.internal.importer.ModelFolder.node;
import static dev.meshcache.loader.internal.importer.ModelFolder.vertexAt;
import static dev.meshcache.loader.internal.importer.ModelFolder.world;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Animation;
import dev.meshcache.Geometry;
import dev.meshcache.Mesh;
import dev.meshcache.Model;
import dev.meshcache.loader.internal.importer.ModelFolder;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColladaFileTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void instancesShareTheirMesh() {
    Model model = models.loadSample("scene.dae");
    assertThat(model.meshes()).extracting(Mesh::name).containsExactly("Quad & co");
    assertThat(node(model, "Leaning").mesh()).isSameAs(node(model, "Façade").mesh());
    assertNear(new Vector3f(4, 2, 0).mulPosition(world(node(model, "Leaning"))), 4, 0.5f, -1);
  }

  @Test
  void keysBeforeZeroMoveTheWholeAnimation() {
    Model model =
        models.load("early.dae", ModelFolder.sample("scene.dae").replace(">0 2<", ">-1 2<"));
    Animation.Keyframes slide = curve(model, node(model, "Façade"), "translation");
    assertThat(floats(slide.input())).containsExactly(0, 3);
    assertThat(floats(slide.output())).containsExactly(0, 0, 2, 4, 0, 2);
  }

  @ParameterizedTest
  @CsvSource({"NORMALIZED, 0", "RELATIVE, 1"})
  void colladaMorphsAreDisplacementsByEitherMethod(String method, float across) {
    String scene = ModelFolder.sample("scene.dae");
    String raised =
        scene
            .substring(scene.indexOf("<geometry "), scene.indexOf("</library_geometries>"))
            .replaceAll("(id=\"|source=\"#)", "$1up-")
            .replace("Quad &amp; co", "Raised")
            .replace("1 1 0 0 1 0", "1 1 3 0 1 0");
    String controller =
        """
    <library_controllers><controller id="morph"><morph source="#quad" method="%s">
      <source id="targets"><IDREF_array id="ids" count="1">up-quad</IDREF_array>
        <technique_common><accessor source="#ids" count="1">
          <param name="IDREF" type="IDREF"/></accessor></technique_common></source>
      <source id="weights"><float_array id="values" count="1">0.5</float_array>
        <technique_common><accessor source="#values" count="1">
          <param name="MORPH_WEIGHT" type="float"/></accessor></technique_common></source>
      <targets><input semantic="MORPH_TARGET" source="#targets"/>
        <input semantic="MORPH_WEIGHT" source="#weights"/></targets>
    </morph></controller></library_controllers>
    """
            .formatted(method);
    String morphed =
        scene
            .replace("</library_geometries>", raised + "</library_geometries>" + controller)
            .replace("instance_geometry", "instance_controller")
            .replace("url=\"#quad\"", "url=\"#morph\"")
            .replace("first/place.X", "weights(0)");
    Model model = models.load("morph.dae", morphed);
    assertThat(model.meshes()).hasSize(1);
    assertThat(floats(curve(model, node(model, "Façade"), "weights").output()))
        .containsExactly(0, 4);
    Geometry quad = geometry(model);
    assertThat(element(quad.morphTargets().get(0).attribute("POSITION"), vertexAt(quad, 1, 1, 0)))
        .containsExactly(across, across, 3);
    assertThat(model.meshes().get(0).weights()).containsExactly(0.5f);
    assertThat(model.meshes().get(0).extras()).contains("Raised");
  }
}
