package dev.meshcache.loader.internal.importer.off;

import static dev.meshcache.loader.internal.importer.ModelFolder.floats;
import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Geometry;
import dev.meshcache.loader.internal.importer.ModelFolder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OffFileTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void wholeNumbersRunTo255ThroughoutAFile() {
    String points = "0 0 0 1 1 0\n1 0 0 255 0 0 1\n2 0 0 1.0 1.0 0.0 255\n";
    Geometry cloud = geometry(models.load("a.off", "COFF 3 0 0\n" + points));
    assertThat(floats(cloud.attribute("COLOR_0")))
        .containsExactly(1 / 255f, 1 / 255f, 0, 1, 1, 0, 0, 1, 1, 1, 0, 1);
    Geometry plain = geometry(models.load("b.off", "COFF 1 0 0\n0 0 0 1 1 0\n"));
    assertThat(floats(plain.attribute("COLOR_0"))).containsExactly(1, 1, 0, 1);
  }

  @ParameterizedTest
  @CsvSource({
    "STCNOFF, 0 0 1 255 0 0 255 .5 .25",
    "NCSTOFF, 0 0 1 255 0 0 255 .5 .25",
    "NCSTOFF, 255 0 0 255 0 0 1 .5 .25",
    "CSTOFF, 255 0 0 255 .5 .25"
  })
  void theLettersMayComeInMeshLabsOrder(String keyword, String values) {
    Geometry cloud =
        geometry(models.load(keyword + values + ".off", keyword + " 1 0 0\n1 2 3 " + values));
    assertThat(floats(cloud.attribute("COLOR_0"))).containsExactly(1, 0, 0, 1);
    assertThat(floats(cloud.attribute("TEXCOORD_0"))).containsExactly(0.5f, 0.75f);
    if (keyword.contains("N")) {
      assertThat(floats(cloud.attribute("NORMAL"))).containsExactly(0, 0, 1);
    }
  }
}
