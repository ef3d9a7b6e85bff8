package dev.meshcache.loader.internal.importer.stl;

import static dev.meshcache.loader.internal.importer.ModelFolder.areas;
import static dev.meshcache.loader.internal.importer.ModelFolder.element;
import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Geometry;
import dev.meshcache.Model;
import dev.meshcache.loader.internal.importer.ModelFolder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.joml.Vector3f;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StlFileTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @ParameterizedTest
  @CsvSource({"1, 0", "1, 7", "0, 0"})
  void aBinaryStlMayStartWithSolidAndHaveASloppyLength(int count, int trailing) {
    ByteBuffer file = ByteBuffer.allocate(134 + trailing).order(ByteOrder.LITTLE_ENDIAN);
    file.put("solid part".getBytes(StandardCharsets.UTF_8))
        .putInt(80, count)
        .putFloat(108, 1)
        .putFloat(124, 1);
    assertThat(areas(geometry(models.load(models.write("a.stl", file.array())))))
        .containsExactly(new Vector3f(0, 0, 0.5f));
  }

  @ParameterizedTest
  @CsvSource({
    "part, FC00, 0000, 1 0 0 1, 1 1 1 1",
    "COLOR=3f3, 001F, 8000, 1 0 0 1, 0.2 0.4 0.2 1",
    "'made by COLOR=3f3.,MATERIAL=', 7C00, FFFF, 0 0 1 1, 0.2 0.4 0.2 1",
    "COLOR=3f3, 03E0, 0000, 0 1 0 1, 0 0 0 1",
    "COLOR=~~~ MATERIAL=, 801F, FC00, 1 0 0 1, 0 0 1 1"
  })
  void facetsHaveTheColorsThatTheirWriterMeans(
      String header, String one, String other, String first, String second) {
    Model model = colored(header, Integer.parseInt(one, 16), Integer.parseInt(other, 16));
    Geometry facets = geometry(model);
    assertThat(element(facets.attribute("COLOR_0"), facets.index(0))).containsExactly(rgba(first));
    assertThat(element(facets.attribute("COLOR_0"), facets.index(3))).containsExactly(rgba(second));
    assertThat(model.materials().get(0).baseColorFactor()).containsOnly(1f);
  }

  @ParameterizedTest
  @CsvSource({"0", "32768"})
  void facetsWithoutColorsHaveTheHeaders(int bits) {
    Model model = colored("COLOR=3f3\0", bits, bits);
    assertThat(geometry(model).attribute("COLOR_0")).isNull();
    assertThat(model.materials().get(0).baseColorFactor()).containsExactly(0.2f, 0.4f, 0.2f, 1f);
  }

  private static Model colored(String header, int... colors) {
    ByteBuffer file = ByteBuffer.allocate(84 + 50 * colors.length).order(ByteOrder.LITTLE_ENDIAN);
    file.put(header.replace('~', '\177').getBytes(StandardCharsets.UTF_8))
        .putInt(80, colors.length);
    for (int i = 0; i < colors.length; i++) {
      int at = 84 + 50 * i;
      file.putFloat(at + 24, 1).putFloat(at + 40, 1).putChar(at + 48, (char) colors[i]);
    }
    return models.load(models.write("a.stl", file.array()));
  }

  private static float[] rgba(String text) {
    float[] color = new float[4];
    String[] words = text.split(" ", -1);
    for (int i = 0; i < color.length; i++) {
      color[i] = Float.parseFloat(words[i]);
    }
    return color;
  }
}
