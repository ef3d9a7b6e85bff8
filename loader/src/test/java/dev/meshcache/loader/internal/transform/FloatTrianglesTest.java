package dev.meshcache.loader.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Geometry;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveMode;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FloatTrianglesTest {
  @Property(tries = 100, seed = "5")
  void givesTheSameTrianglesAsPackedFloats(@ForAll PrimitiveMode mode, @ForAll long seed) {
    Random random = new Random(seed);
    Geometry source =
        Samples.withLevel(
            Samples.random(seed, mode, 1 + random.nextInt(60), random.nextInt(40) - 10));

    ModelData result = FloatTriangles.apply(ModelData.of(source), Samples.budget());

    if (!mode.name().startsWith("TRIANGLE")) {
      assertThat(result.meshes().get(0).primitives()).isEmpty();
      assertThat(result.warnings()).singleElement().asString().contains("points or lines");
      return;
    }
    Geometry triangles = Samples.only(result);
    assertThat(Samples.shapes(triangles)).isEqualTo(Samples.shapes(source));
    for (Geometry level : List.of(triangles, triangles.lods().get(0).geometry())) {
      assertThat(level.mode()).isEqualTo(PrimitiveMode.TRIANGLES);
      assertThat(level.isIndexed()).isTrue();
      assertThat(level.attributes())
          .allMatch(a -> a.floats().limit() == a.count() * a.components());
    }
  }

  @Test
  void quantizedModelsNoLongerNeedTheExtension() {
    ModelData quantized = Quantize.apply(ModelData.of(Samples.hill(4)), Samples.budget());

    assertThat(quantized.extensionsRequired()).containsExactly("KHR_mesh_quantization");
    assertThat(FloatTriangles.apply(quantized, Samples.budget()).extensionsRequired()).isEmpty();
  }
}
