package dev.meshcache.loader.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.transform.QuantizationError.Quantity;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantizeTest {
  @Test
  void reportsTheErrorThatItMade() {
    Geometry hill = Samples.hill(30);
    ModelData source = ModelData.of(hill).toBuilder().asset("{\"version\":\"2.0\"}").build();

    ModelData result = Quantize.apply(source, Samples.budget());

    Geometry rounded = Samples.only(result);
    QuantizationError error = QuantizationError.read(result.toModel().asset());
    double moved =
        Math.max(
            difference(hill.attribute("POSITION"), rounded.attribute("POSITION")),
            difference(
                hill.morphTargets().get(0).attribute("POSITION"),
                rounded.morphTargets().get(0).attribute("POSITION")));
    double slid = difference(hill.attribute("TEXCOORD_0"), rounded.attribute("TEXCOORD_0"));
    assertThat(moved / 3).isPositive().isLessThanOrEqualTo(0.5 / 16_383);
    assertThat(error.of(Quantity.POSITION)).isBetween(moved / 3, moved / 3 * 1.01);
    assertThat(error.of(Quantity.TEXCOORD)).isBetween(slid, slid * 1.01).isLessThan(0.51 / 4095);
    assertThat(error.of(Quantity.NORMAL)).isBetween(0.1, 0.4);
    assertThat(difference(hill.attribute("NORMAL"), rounded.attribute("NORMAL"))).isLessThan(0.004);
    assertThat(rounded.attributes())
        .extracting(Attribute::componentType)
        .containsExactly(ComponentType.FLOAT, ComponentType.BYTE, ComponentType.UNSIGNED_SHORT);
    assertThat(result.nodes()).isEqualTo(source.nodes());
    assertThat(result.asset()).startsWith("{\"version\":\"2.0\",");
    assertThat(QuantizationError.read(source.asset())).isNull();
  }

  @Test
  void valuesOutsideTheUsualRangeAreNotClamped() {
    Geometry source =
        Geometry.builder()
            .positions(1e6f, 0, 0, 1e6f + 1, 0.3f, 0)
            .attribute(Attribute.ofFloats("TEXCOORD_0", 2, new float[] {-3.3f, 0, 500.7f, 1}))
            .attribute(Attribute.ofFloats("COLOR_0", 3, new float[] {4.1f, 0, 0, 0, 0, 0.3f}))
            .attribute(Attribute.ofFloats("NORMAL", 3, new float[] {0, 0.001f, 0, 0, 0, 1}))
            .attribute(Attribute.ofFloats("_HEAT", 1, new float[] {0.123456f, 7}))
            .build();

    Geometry result = Samples.only(Quantize.apply(ModelData.of(source), Samples.budget()));

    double[] limits = {1e-4, 2e-4, 0.002, 0, 0};
    for (int i = 0; i < limits.length; i++) {
      assertThat(difference(source.attributes().get(i), result.attributes().get(i)))
          .isLessThanOrEqualTo(limits[i]);
    }
  }

  @Property(tries = 50, seed = "5")
  void skinWeightsStillAddUpToOne(@ForAll long seed) {
    Random random = new Random(seed);
    double[] shares = random.doubles(8).map(x -> x < 0.3 ? 0 : x).toArray();
    shares[0] += 0.01;
    float[][] sets = new float[2][4];
    for (int i = 0; i < 8; i++) {
      sets[i / 4][i % 4] = (float) (shares[i] / Arrays.stream(shares).sum());
    }
    Geometry source =
        Geometry.builder()
            .attribute(Attribute.ofFloats("WEIGHTS_0", 4, sets[0]))
            .attribute(Attribute.ofFloats("WEIGHTS_1", 4, sets[1]))
            .build();

    List<Attribute> result =
        Samples.only(Quantize.apply(ModelData.of(source), Samples.budget())).attributes();

    int[] units =
        IntStream.range(0, 8).map(i -> result.get(i / 4).bytes().get(i % 4) & 0xFF).toArray();
    assertThat(Arrays.stream(units).sum()).isEqualTo(255);
    for (int i = 0; i < 8; i++) {
      assertThat(Math.abs(units[i] - sets[i / 4][i % 4] * 255)).isLessThan(1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "rotation,LINEAR,1,SHORT,1.3e-4",
    "rotation,CUBICSPLINE,9,FLOAT,1.4e-4",
    "translation,LINEAR,0.001,FLOAT,1.6e-8",
    "scale,STEP,100,FLOAT,1.6e-3",
    "weights,LINEAR,3,FLOAT,2e-3",
    "pointer,LINEAR,1,FLOAT,0"
  })
  void keepsEveryKeyframe(
      String path, Interpolation interpolation, float size, ComponentType type, double limit) {
    float[] values = new float[12 * 4];
    for (int key = 0; key < 12; key++) {
      values[4 * key] = size * (float) Math.sin(key);
      values[4 * key + 3] = size * (float) Math.cos(key);
    }
    Attribute times = Attribute.ofFloats("input", 1, new float[] {0, 0.1f, 0.2f, 0.7f});
    Attribute output = Attribute.ofFloats("output", 4, values);
    Animation source =
        new Animation(
            Metadata.named("walk"),
            List.of(new Animation.Channel(Metadata.NONE, 0, -1, path, Metadata.NONE)),
            List.of(new Animation.Keyframes(Metadata.NONE, times, output, interpolation)));

    Animation result =
        Quantize.apply(ModelData.builder().animations(List.of(source)).build(), Samples.budget())
            .animations()
            .get(0);

    assertThat(result.channels()).isEqualTo(source.channels());
    assertThat(result.samplers().get(0).input()).isSameAs(times);
    assertThat(result.samplers().get(0).output().componentType()).isEqualTo(type);
    assertThat(difference(output, result.samplers().get(0).output())).isBetween(limit / 10, limit);
  }

  private static double difference(Attribute before, Attribute after) {
    assertThat(after.count()).isEqualTo(before.count());
    int width = before.components();
    return IntStream.range(0, before.count() * width)
        .mapToDouble(
            i ->
                Math.abs(
                    after.getFloat(i / width, i % width) - before.getFloat(i / width, i % width)))
        .max()
        .orElseThrow();
  }
}
