package dev.meshcache.loader.internal.importer.gltf;

import static dev.meshcache.loader.internal.importer.gltf.RefusalTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Geometry;
import dev.meshcache.Model;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.BufferUtils;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

class MeshoptTest {
  private static final String EXT = "EXT_meshopt_compression";
  private static final String KHR = "KHR_meshopt_compression";
  private static final int COUNT = 301;

  @ParameterizedTest
  @CsvSource({"TRIANGLES,2", "TRIANGLES,4", "INDICES,2", "INDICES,4"})
  void indices(String mode, int stride) {
    Model model = new MemorySource(Meshopt.indices(mode, stride, 0, 1, 2, 2, 1, 999)).load();
    Geometry geometry = Gltf.geometry(model);
    assertThat(IntStream.range(0, 6).map(geometry::index)).containsExactly(0, 1, 2, 2, 1, 999);
    assertThat(geometry.indexType().bytes()).isEqualTo(stride);
    assertThat(model.extensionsUsed()).isEmpty();
    assertThat(model.extensionsRequired()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {EXT, KHR})
  void theMostCompressibleDataIsNotTakenForAFalseClaim(String extension) {
    byte[] file =
        Meshopt.vertices(
            extension,
            BufferUtils.createByteBuffer(1 << 20),
            4,
            "NONE",
            "'type':'SCALAR','componentType':5126");
    assertThat(Gltf.geometry(new MemorySource(file).load()).attribute("_A").bytes())
        .isEqualTo(ByteBuffer.allocate(1 << 20));
  }

  @ParameterizedTest
  @CsvSource({
    "NONE,16,0,5126,0",
    "EXPONENTIAL,16,16,5126,0.0001",
    "OCTAHEDRAL,4,8,5120,0.03",
    "OCTAHEDRAL,8,12,5122,0.002",
    "QUATERNION,8,12,5122,0.002",
    "COLOR,4,8,5121,0.01",
    "COLOR,4,6,5121,0.04",
    "COLOR,8,12,5123,0.001"
  })
  void filters(String filter, int stride, int bits, int componentType, float tolerance) {
    float[] values = values(filter);
    FloatBuffer floats = BufferUtils.createFloatBuffer(values.length).put(0, values);
    ByteBuffer filtered = BufferUtils.createByteBuffer(COUNT * stride);
    switch (filter) {
      case "EXPONENTIAL" ->
          MeshOptimizer.meshopt_encodeFilterExp(
              filtered, COUNT, stride, bits, floats, MeshOptimizer.meshopt_EncodeExpSeparate);
      case "OCTAHEDRAL" ->
          MeshOptimizer.meshopt_encodeFilterOct(filtered, COUNT, stride, bits, floats);
      case "QUATERNION" ->
          MeshOptimizer.meshopt_encodeFilterQuat(filtered, COUNT, stride, bits, floats);
      case "COLOR" ->
          MeshOptimizer.meshopt_encodeFilterColor(filtered, COUNT, stride, bits, floats);
      default -> filtered.asFloatBuffer().put(values);
    }
    byte[] file =
        Meshopt.vertices(
            KHR,
            filtered,
            stride,
            filter,
            "'type':'VEC4','normalized':true,'componentType':" + componentType);
    assertThat(Gltf.values(Gltf.geometry(new MemorySource(file).load()).attribute("_A")))
        .containsExactly(values, within(tolerance));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "byteStride":2|"byteStride":3|cannot have byteStride 3 with mode TRIANGLES
      "count":300,"mode"|"count":301,"mode"|has 301 indices, which is no whole number of triangles
      "count":300,"mode"|"count":3e8,"mode"|claims 600000000 bytes
      "count":300,"mode"|"count":600,"mode"|buffer view 0: its meshopt data is damaged
      """)
  void badParametersAreRefused(String sound, String faulty, String message) {
    String file =
        new String(
            Meshopt.indices("TRIANGLES", 2, IntStream.range(0, 300).toArray()),
            StandardCharsets.ISO_8859_1);
    assertRefused(
        new MemorySource(file.replace(sound, faulty).getBytes(StandardCharsets.ISO_8859_1)),
        message);
  }

  /** Returns unit normals, colours, or unit quaternions whose largest component is positive. */
  private static float[] values(String filter) {
    Random random = new Random(1);
    float[] values = new float[4 * COUNT];
    for (int at = 0; at < values.length; at += 4) {
      double[] element = random.doubles(4, filter.equals("COLOR") ? 0 : -1, 1).toArray();
      if (filter.equals("OCTAHEDRAL")) {
        element[3] = 0;
      } else if (filter.equals("QUATERNION")) {
        element[at / 4 % 4] = 1.1;
      }
      double length =
          filter.equals("COLOR") ? 1 : Math.sqrt(Arrays.stream(element).map(x -> x * x).sum());
      for (int i = 0; i < 4; i++) {
        values[at + i] = (float) (element[i] / length);
      }
    }
    return values;
  }
}
