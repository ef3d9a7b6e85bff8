package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.PrimitiveMode;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What primitives share stays shared where it can, and no transform passes the limits. */
class TransformLimitsTest extends Project {
  private static final int LIMIT = 1 << 20;
  private static final ImportOptions PLAIN = ImportOptions.DEFAULT;

  private ImportLimits limits = ImportLimits.DEFAULT.withMaxDecodedBytes(LIMIT);
  private ModelCache cache;

  private Model load(ImportOptions options, List<MeshData> meshes) {
    Importer given =
        new Importer() {
          @Override
          public String version() {
            return "given/1";
          }

          @Override
          public Set<String> extensions() {
            return Set.of("given");
          }

          @Override
          public ModelData read(ImportSource source) {
            return ModelData.builder().meshes(meshes).build();
          }
        };
    cache = open(settings().importer(given).importOptions(options).limits(limits));
    return cache.loadModel(write("a.given", "a"));
  }

  private void assertRefused(ImportOptions options, List<MeshData> meshes, String limit) {
    assertThatThrownBy(() -> load(options, meshes))
        .isInstanceOf(ImportException.class)
        .hasMessageContainingAll("a.given", "with these import options", limit);
  }

  private static MeshData mesh(List<Geometry> geometries) {
    List<PrimitiveData> primitives =
        geometries.stream().map(geometry -> new PrimitiveData(geometry, -1)).toList();
    return new MeshData(Metadata.NONE, primitives, List.of());
  }

  private static List<MeshData> primitives(int count, IntFunction<Geometry.Builder> each) {
    return List.of(mesh(IntStream.range(0, count).mapToObj(i -> each.apply(i).build()).toList()));
  }

  private static Attribute floats(String name, int vertices, int components) {
    Random random = new Random(vertices);
    float[] values = new float[vertices * components];
    for (int i = 0; i < values.length; i++) {
      values[i] = random.nextFloat();
    }
    return Attribute.ofFloats(name, components, values);
  }

  private static int[] corners(int seed, int count, int vertices) {
    return new Random(seed).ints(count, 0, vertices).toArray();
  }

  private static List<String> triangles(Geometry geometry) {
    List<String> triangles = new ArrayList<>();
    for (int at = 0; at < geometry.indexCount(); at += 3) {
      List<Float> xs = new ArrayList<>();
      for (int corner = at; corner < at + 3; corner++) {
        xs.add(geometry.attribute("POSITION").getFloat(geometry.index(corner), 0));
      }
      List<String> turns = new ArrayList<>();
      for (int turn = 0; turn < 3; turn++) {
        Collections.rotate(xs, 1);
        turns.add(xs.toString());
      }
      triangles.add(Collections.min(turns));
    }
    Collections.sort(triangles);
    return triangles;
  }

  @Test
  @Tag("slow")
  void optimizeKeepsVerticesThatPrimitivesShare() {
    Attribute positions = floats("POSITION", 4000, 3);
    List<MeshData> meshes =
        primitives(
            40, i -> Geometry.builder().attribute(positions).indices(corners(i, 6000, 4000)));

    Model model = load(PLAIN.withOptimize(true), meshes);

    assertThat(cache.stats().store().liveBytes()).isLessThan(LIMIT);
    for (int i = 0; i < 40; i += 13) {
      assertThat(triangles(model.meshes().get(0).primitives().get(i).geometry()))
          .isEqualTo(triangles(meshes.get(0).primitives().get(i).geometry()));
    }
  }

  @Test
  void optimizeRefusesCopiesThatItCannotAvoid() {
    List<Attribute> positions =
        IntStream.range(0, 9).mapToObj(i -> floats("POSITION", 2000, 3)).toList();
    List<Attribute> colors =
        IntStream.range(0, 9).mapToObj(i -> floats("COLOR_0", 2000, 4)).toList();
    assertRefused(
        PLAIN.withOptimize(true),
        primitives(
            81,
            i -> Geometry.builder().attribute(positions.get(i / 9)).attribute(colors.get(i % 9))),
        "maxDecodedBytes");
  }

  @Test
  void split16IsHeldToTheBytes() {
    Attribute positions = floats("POSITION", 66_000, 3);
    assertRefused(
        PLAIN.withSplit16(true),
        primitives(2, i -> Geometry.builder().mode(PrimitiveMode.values()[i]).attribute(positions)),
        "maxDecodedBytes");
  }

  @Test
  void split16IsHeldToTheObjects() {
    limits = ImportLimits.DEFAULT.withMaxObjects(10);
    Attribute positions = floats("POSITION", 66_000, 3);
    assertRefused(
        PLAIN.withSplit16(true),
        primitives(6, i -> Geometry.builder().attribute(positions)),
        "maxObjects");
  }

  @Test
  void levelsOfDetailCountWithWhatIsKept() {
    Attribute positions = floats("POSITION", 80_000, 3);
    assertRefused(
        PLAIN.withLods(0.9, 0.8),
        primitives(
            1, i -> Geometry.builder().attribute(positions).indices(corners(i, 15_000, 80_000))),
        "maxDecodedBytes");
  }

  @Test
  void floatTrianglesAreHeldToTheBytes() {
    Attribute bytes =
        Attribute.of("COLOR_0", ComponentType.UNSIGNED_BYTE, 4, true, ByteBuffer.allocate(300_000));
    assertRefused(
        PLAIN.withFloatTriangles(true),
        primitives(1, i -> Geometry.builder().attribute(bytes).indices(0, 1, 2)),
        "maxDecodedBytes");
  }

  @Test
  void normalsAndTangentsAreHeldToTheBytes() {
    Attribute positions = floats("POSITION", 1000, 3);
    assertRefused(
        PLAIN.withTangents(true),
        primitives(
            1, i -> Geometry.builder().attribute(positions).indices(corners(i, 48_000, 1000))),
        "maxDecodedBytes");
    List<Attribute> streams =
        List.of(
            floats("POSITION", 27_000, 3),
            floats("NORMAL", 27_000, 3),
            floats("TEXCOORD_0", 27_000, 2));
    assertRefused(
        PLAIN.withTangents(true),
        primitives(1, i -> Geometry.builder().attributes(streams)),
        "maxDecodedBytes");
  }

  /** Returns meshes that share positions, each with a triangle that sets its size. */
  private static List<MeshData> meshesOfSizes(IntFunction<Float> size) {
    Geometry shared = Geometry.builder().attribute(floats("POSITION", 9000, 3)).build();
    return IntStream.range(0, 20)
        .mapToObj(i -> Geometry.builder().positions(0, 0, 0, size.apply(i), 0, 0, 0, 1, 0).build())
        .map(own -> mesh(List.of(shared, own)))
        .toList();
  }

  @Test
  void quantizeSharesPositionsOnOneGrid() {
    assertThat(load(PLAIN.withQuantize(true), meshesOfSizes(i -> 40f + i)).meshes()).hasSize(20);
  }

  @Test
  void quantizeRefusesACopyForEachOfManyGrids() {
    assertRefused(
        PLAIN.withQuantize(true), meshesOfSizes(i -> (float) (2 << i)), "maxDecodedBytes");
  }

  @Test
  void sharedIndicesAreConvertedOnce() {
    Geometry first =
        Geometry.builder()
            .attribute(floats("POSITION", 3, 3))
            .indices(IndexType.UINT32, corners(1, 150_000, 3))
            .build();
    List<MeshData> meshes =
        primitives(300, i -> first.toBuilder().attributes(List.of(floats("POSITION", 3, 3))));
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (ImportOptions options :
        List.of(PLAIN.withNarrow(true), PLAIN.withSplit16(true), PLAIN.withFloatTriangles(true))) {
      long before = threads.getCurrentThreadAllocatedBytes();
      Model model = load(options, meshes);

      assertThat(threads.getCurrentThreadAllocatedBytes() - before)
          .as("%s, where a copy for each primitive would take 270 MB", options)
          .isLessThan(100 << 20);
      assertThat(model.meshes().get(0).primitives().get(299).geometry().index(149_999))
          .isEqualTo(first.index(149_999));
    }
  }
}
