package dev.meshcache.loader.internal.importer.obj;

import static dev.meshcache.loader.internal.importer.ModelFolder.sample;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import dev.meshcache.loader.internal.importer.ModelFolder;
import java.nio.file.Path;
import java.text.Normalizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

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
}
