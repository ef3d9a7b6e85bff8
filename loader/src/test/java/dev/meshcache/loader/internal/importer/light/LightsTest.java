package dev.meshcache.loader.internal.importer.light;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.Transform;
import dev.meshcache.loader.Glb;
import dev.meshcache.loader.internal.importer.ModelFolder;
import dev.meshcache.loader.internal.importer.gltf.MemorySource;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LightsTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void lightsAreHeldToGltfsRangesAndComeBackFromAnExport() {
    MemorySource source = new MemorySource(new byte[0]);
    Lights lights = new Lights(source);
    lights.add(new Light("", Light.Type.DIRECTIONAL, List.of(1.0, 1.0, Double.NaN), -1, 5, 0, 0));
    String spot =
        lights.add(new Light("a \"b\"", Light.Type.SPOT, List.of(4.0, 2.0, 0.0), 10, 2.5, 3, 3));
    NodeData node =
        new NodeData(
            new Metadata("", spot, null),
            Transform.IDENTITY,
            -1,
            -1,
            -1,
            List.of(),
            List.of(),
            List.of());
    ModelData model = lights.addTo(ModelData.builder().nodes(List.of(node)).build());
    assertThat(model.extensions())
        .isEqualTo(
            """
            {"KHR_lights_punctual":{"lights":[{"type":"directional","color":[1,1,0],"intensity":0},\
            {"name":"a \\"b\\"","type":"spot","color":[1,0.5,0],"intensity":40,"range":2.5,\
            "spot":{"innerConeAngle":1.569225,"outerConeAngle":1.570796}}]}}\
            """);
    assertThat(source.warnings).singleElement().asString().contains("negative");

    Path file = models.write("lit.glb", "");
    assertThat(Glb.write(model.toModel(), file)).isEmpty();
    Model read = models.load(file);
    assertThat(read.extensions()).isEqualTo(model.extensions());
    assertThat(read.extensionsUsed()).isEqualTo(model.extensionsUsed()).hasSize(1);
    assertThat(read.nodes().get(0).extensions()).isEqualTo(spot).contains("\"light\":1");
  }
}
