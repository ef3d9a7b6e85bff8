package dev.meshcache.loader.internal.importer.obj;

import static dev.meshcache.loader.internal.importer.ModelFolder.floats;
import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import dev.meshcache.loader.internal.importer.ModelFolder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PolypaintTest {
  private static final String TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
  private static final String PAINT = "#MRGB ffff00000000FF00\n#MRGB ff000033\n# End of block\n";

  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void aBlockColoursTheVerticesBeforeIt() {
    String text = "v 5 5 5\n" + TRIANGLE + PAINT + "v 6 6 6\n#MRGB ff000000\nf 2 3 4\nf 1 5 2\n";
    Model model = models.load("a.obj", text);
    assertThat(floats(geometry(model).attribute("COLOR_0")))
        .containsExactly(1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0.2f, 1, 1, 1, 1, 1, 0, 0, 0, 1);
    assertThat(model.warnings()).isEmpty();
  }

  @Test
  void aTextureIsNotDarkenedByThePaintThatItWasBakedFrom() {
    models.write("a.mtl", "newmtl a\nmap_Kd wood.png\n");
    Model model =
        models.load("a.obj", "mtllib a.mtl\n" + TRIANGLE + PAINT + "vt 0 0\nf 1/1 2/1 3/1\n");
    assertThat(geometry(model).attribute("COLOR_0")).isNull();
    assertThat(model.warnings()).singleElement().asString().contains("polypaint");
  }

  @Test
  void aBlockThatIsNotHexadecimalIsAWarning() {
    Model model = models.load("a.obj", TRIANGLE + PAINT + "#MRGB ff00zz00\nf 1 2 3\n");
    assertThat(geometry(model).attribute("COLOR_0")).isNull();
    assertThat(model.warnings()).singleElement().asString().contains("line 7", "polypaint");
  }
}
