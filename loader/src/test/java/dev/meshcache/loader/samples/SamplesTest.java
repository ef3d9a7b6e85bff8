package dev.meshcache.loader.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.IndexType;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.loader.Glb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the committed models equal to what this package makes. */
class SamplesTest {
  private static final Path HOME = Path.of(System.getProperty("meshcache.home"));

  @Test
  void committedFilesEqualTheGeneratorsOutput() throws IOException {
    assertEqual("samples", Samples.all());
  }

  @Test
  void soDoTheExampleGames() throws IOException {
    Map<String, ModelData> samples = Samples.all();
    Map<String, ModelData> assets = new HashMap<>(Map.of("gnome.glb", Gnome.model()));
    for (String prop : List.of("crate.glb", "rock.glb", "stump.glb", "tree.glb")) {
      assets.put("props/" + prop, samples.get(prop));
    }
    assertEqual("examples/libgdx/assets", assets);
  }

  private static void assertEqual(String folder, Map<String, ModelData> models) throws IOException {
    Path committed = HOME.resolve(folder);
    Path made = Path.of("target", folder).toAbsolutePath();
    models.forEach(
        (name, data) -> assertThat(Glb.write(data.toModel(), made.resolve(name))).isEmpty());
    try (Stream<Path> files = Files.walk(committed)) {
      assertThat(files.filter(file -> file.toString().endsWith(".glb")))
          .containsExactlyInAnyOrderElementsOf(
              models.keySet().stream().map(committed::resolve).toList());
    }
    for (String name : models.keySet()) {
      assertThat(Files.mismatch(committed.resolve(name), made.resolve(name)))
          .as("first difference in %s; if it is meant, copy the file from %s", name, made)
          .isEqualTo(-1);
    }
  }

  @Test
  void theMeadowNeedsBothIndexWidths() {
    List<PrimitiveData> parts = Samples.all().get("meadow.glb").meshes().get(0).primitives();
    assertThat(parts.get(0).geometry().vertexCount()).isGreaterThan(65_536);
    assertThat(parts)
        .extracting(part -> part.geometry().indexType())
        .containsExactly(IndexType.UINT32, IndexType.UINT16);
  }
}
