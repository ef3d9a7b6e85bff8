package dev.meshcache.loader.internal.importer.threemf;

import static dev.meshcache.loader.internal.importer.ModelFolder.assertNear;
import static dev.meshcache.loader.internal.importer.ModelFolder.node;
import static dev.meshcache.loader.internal.importer.ModelFolder.origin;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.loader.internal.importer.GeneratedFiles;
import dev.meshcache.loader.internal.importer.ModelFolder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ThreeMfFileTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void a3mfFileFollowsItsPartsAndItsUnit() {
    String part =
        "<model><resources><basematerials id='2'><base name='Red' displaycolor='#FF0000'/></basematerials>"
            + "<object id='1' name='Tooth' pid='2' pindex='0'><mesh><vertices><vertex x='0' y='0' z='0'/>"
            + "<vertex x='1' y='0' z='0'/><vertex x='0' y='1' z='0'/></vertices><triangles>"
            + "<triangle v1='0' v2='1' v3='2'/></triangles></mesh></object></resources><build/></model>";
    String main =
        "<model unit='centimeter'><resources><object id='1' name='Gear'><components>"
            + "<component p:path='/3D/Objects/tooth.model' objectid='1'/></components></object></resources>"
            + "<build><item objectid='1' transform='1 0 0 0 1 0 0 0 1 0 0 300'/></build></model>";
    Model model =
        models.load(
            models.write(
                "a.3mf",
                GeneratedFiles.threeMf("3D/main.model", main, "3D/Objects/tooth.model", part)));
    Node tooth = node(model, "Tooth");
    assertThat(tooth.parent().name()).isEqualTo("Gear");
    assertThat(tooth.mesh().primitives().get(0).material().baseColorFactor())
        .containsExactly(1f, 0f, 0f, 1f);
    assertNear(origin(tooth), 0, 3, 0);
  }
}
