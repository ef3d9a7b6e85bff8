package dev.meshcache.loader.internal.importer.obj;

import static dev.meshcache.loader.internal.importer.ModelFolder.sample;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import dev.meshcache.loader.internal.importer.ModelFolder;
import java.nio.file.Path;
import java.text.Normalizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MtlFileTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void aMaterialIsFoundInEitherUnicodeForm() {
    models.write("quad.mtl", sample("quad.mtl"));
    Model model =
        models.load("a.obj", Normalizer.normalize(sample("quad.obj"), Normalizer.Form.NFD));
    assertThat(model.materials().get(0).baseColorTexture()).isNotNull();
  }

  @Test
  void missingFilesAreWarningsUntilTheyAppear() {
    Path file = models.write("model.obj", sample("quad.obj"));
    assertThat(models.load(file).warnings())
        .singleElement()
        .asString()
        .contains("quad.mtl was not found");
    models.write("quad.mtl", sample("quad.mtl").replace("wood", "oak"));
    Model untextured = models.load(file);
    assertThat(untextured.warnings()).singleElement().asString().contains("oak.png was not found");
    assertThat(untextured.images().get(0).byteSize()).isZero();
    models.write("oak.png", ModelFolder.PNG);
    assertThat(models.load(file).warnings()).isEmpty();
  }

  @Test
  void severalLibrariesAreReadEachWithItsOwnFolder() {
    models.write("a.mtl", "newmtl Other\n");
    models.write("lib/b.mtl", sample("quad.mtl").replace("wood", "oak"));
    models.write("lib/oak.png", ModelFolder.PNG);
    Model model = models.load("a.obj", sample("quad.obj").replace("quad.mtl", "a.mtl lib/b.mtl"));
    assertThat(model.warnings()).isEmpty();
    assertThat(model.images().get(0).uri()).isEqualTo("lib/oak.png");
  }

  @ParameterizedTest
  @CsvSource({
    "Tr 1, 1, would be invisible",
    "Tr 100, 1, would be invisible",
    "d 0~Tr 0, 1, would be invisible",
    "d 0~map_d wood.png, 1, would be invisible",
    "d 0~Tr 1, 0, nothing is visible",
    "d 1~Tr 1, 1, ",
    "Tr 0.25, 0.75, ",
    "Tr 0, 1, "
  })
  void aMaterialIsInvisibleOnlyIfItsFileLeavesNoDoubt(String lines, float alpha, String warning) {
    models.write(
        "quad.mtl", sample("quad.mtl").replace("d 0.5\n", lines.replace('~', '\n') + "\n"));
    Model model = models.load("a.obj", sample("quad.obj"));
    assertThat(model.materials().get(0).baseColorFactor().get(3)).isEqualTo(alpha);
    assertThat(model.warnings())
        .hasSize(warning == null ? 0 : 1)
        .allMatch(w -> w.contains(warning));
  }

  @Test
  void aMaterialThatIsChosenAgainAddsToItsPrimitiveAndItsLibraryMayComeLast() {
    models.write("a.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\n");
    String faces = "usemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\nusemtl a\nf 3 2 1\n";
    Model model = models.load("a.obj", faces + "v 0 0 0\nv 1 0 0\nv 0 1 0\nmtllib a.mtl\n");
    assertThat(model.meshes().get(0).primitives())
        .extracting(p -> p.material().baseColorFactor().get(0) + " " + p.geometry().indexCount())
        .containsExactly("1.0 6", "0.6 3");
    assertThat(model.warnings()).isEmpty();
  }
}
