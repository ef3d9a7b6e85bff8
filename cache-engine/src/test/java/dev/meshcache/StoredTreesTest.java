package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.internal.access.Bundles;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.LooseEntry;
import dev.meshcache.internal.store.layout.RecordData;
import dev.meshcache.query.Hit;
import dev.meshcache.query.Raycaster;
import dev.meshcache.testing.BruteForce;
import dev.meshcache.testing.Meshes;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredTreesTest {
  private static final double FAR = Double.POSITIVE_INFINITY;

  private static List<RecordInfo> trees(Model model) {
    return ModelAccess.records(model).stream()
        .filter(record -> record.kind().equals(RecordInfo.TREE))
        .toList();
  }

  /** Returns small triangles along a diagonal. */
  private static Geometry row(int triangles, IntToDoubleFunction place) {
    float[] xyz = new float[triangles * 9];
    for (int i = 0; i < xyz.length; i++) {
      xyz[i] = (float) (place.applyAsDouble(i / 9) * (i % 9 % 4 == 0 ? 1.01 : 1));
    }
    return Geometry.builder().positions(xyz).build();
  }

  private static Model checked(ModelData data) {
    Model model = ModelAccess.withTrees(data).toModel();
    ModelCheck.check(ModelAccess.entry(model));
    return model;
  }

  @Test
  @Tag("slow")
  void noArrangementTakesOver32BytesATriangleOrGoesTooDeep() {
    List<IntToDoubleFunction> arrangements =
        List.of(i -> 1, i -> i + 1, i -> Math.pow(3, i % 160 - 84), i -> Math.pow(17, i % 60 - 30));
    for (IntToDoubleFunction arrangement : arrangements) {
      for (int count : new int[] {1, 2, 4, 5, 7, 20, 60, 80, 160, 320, 1280}) {
        Model model = checked(ModelData.of(row(count, arrangement)));
        assertThat(trees(model).get(0).storedBytes()).isBetween(16 * count, 32 * count);
        new BruteForce(model).check(List.of(model), new Random(count), 3);
      }
    }
  }

  @Test
  void equalShapesShareATreeWhichIsNeverCompressed() {
    Geometry strip = Meshes.strip(300, 1);
    Geometry bare =
        Meshes.strip(300, 1).toBuilder().attributes(List.of(strip.attribute("POSITION"))).build();
    Geometry fan = strip.toBuilder().mode(PrimitiveMode.TRIANGLE_FAN).build();
    ModelData once = ModelAccess.withTrees(ModelData.of(strip, strip, fan));
    ModelData data =
        ModelAccess.withTrees(ModelData.of(strip, bare, fan)).toBuilder()
            .compression(Compression.ALL)
            .build();

    List<RecordInfo> trees = trees(checked(data));
    assertThat(trees).hasSize(4).allMatch(tree -> tree.storedBytes() == tree.decodedBytes());
    assertThat(ModelAccess.treeBytes(data))
        .isEqualTo(ModelAccess.treeBytes(once))
        .isGreaterThanOrEqualTo(trees.stream().mapToLong(RecordInfo::storedBytes).sum());
  }

  @Test
  void otherBytesNeedAnotherVersionOfTheBuilder() {
    Model model = checked(ModelData.of(Meshes.strip(900, 1), Meshes.strip(30, 2)));
    long hash =
        trees(model).stream().mapToLong(RecordInfo::contentId).reduce(0, ContentHash::combine);
    assertThat(ModelAccess.TREES_VERSION + " " + Long.toHexString(hash))
        .isEqualTo("trees/1 bbf233b0ea97ef1b");
  }

  private static ModelData instanced(List<PrimitiveData> primitives, int nodes, Attribute copies) {
    NodeData node =
        new NodeData(
            Metadata.NONE, Transform.IDENTITY, 0, -1, -1, List.of(), List.of(), List.of(copies));
    return ModelAccess.withTrees(
        ModelData.builder()
            .meshes(List.of(new MeshData(Metadata.NONE, primitives, List.of())))
            .nodes(Collections.nCopies(nodes, node))
            .build());
  }

  /** Rays that met each copy would take many minutes. */
  @Test
  @Tag("slow")
  @Timeout(60)
  void manyCopiesOfManyPrimitivesCostLittle() {
    int count = 100_000;
    float[] moves = new float[3 * count];
    for (int i = 0; i < count; i++) {
      moves[3 * i] = 2 * i;
    }
    Geometry triangle = Geometry.builder().positions(0, 0, 0, 1, 0, 0, 0, 1, 0).build();
    List<PrimitiveData> primitives = Collections.nCopies(5, new PrimitiveData(triangle, -1));
    Model model = checked(instanced(primitives, 1, Attribute.ofFloats("TRANSLATION", 3, moves)));
    assertThat(trees(model).stream().mapToLong(RecordInfo::storedBytes).sum())
        .isLessThan(128L * count);
    Raycaster rays = Raycaster.of(model);
    Hit hit = new Hit();
    int right = 0;
    for (int i = 0; i < count; i++) {
      right += rays.cast(2 * i + 0.2, 0.2, 1, 0, 0, -1, FAR, hit) && hit.instance() == i ? 1 : 0;
    }
    assertThat(right).isEqualTo(count);
  }

  @Test
  void aSceneTooLargeForOneTreeIsRefusedAtOnce() {
    List<PrimitiveData> one = List.of(new PrimitiveData(row(1, i -> 1), -1));
    ModelData data = instanced(one, 1000, Attribute.ofFloats("_ID", 1, new float[100_000]));
    assertThatIllegalArgumentException()
        .isThrownBy(data::toModel)
        .withMessageContaining("100000000 placed meshes would take more than 2 GiB");
  }

  /**
   * Has five records: the positions, the instances, then the trees of a geometry, a mesh and the
   * scene.
   */
  private static EntryData sound() {
    PrimitiveData primitive = new PrimitiveData(row(40, i -> i + 1), -1);
    Attribute moves = Attribute.ofFloats("TRANSLATION", 3, new float[] {0, 0, 0, 1, 1, 1});
    return ModelEncoder.encode(instanced(List.of(primitive, primitive), 1, moves));
  }

  /** The parts with another word in a record, whose content ID is made to fit as a forger would. */
  private static List<ByteBuffer> forged(EntryData sound, int record, int at, int word) {
    List<ByteBuffer> parts = RecordFuzzer.parts(sound);
    ByteBuffer bytes = parts.get(1 + record);
    bytes.putInt(at < 0 ? bytes.capacity() + at : at, word);
    ByteBuffer document = parts.get(0);
    document.putLong(
        document.getInt(0) + 4 + 16 * record, ContentHash.of(bytes, 0, bytes.capacity()));
    return parts;
  }

  @ParameterizedTest
  @CsvSource({
    "2, 112, 1, form no tree",
    "2, 48, 1000, form no tree",
    "2, 48, 0, has no parent",
    "2, 48, -1000, overlap or overrun",
    "2, 4, 2146435072, box is not finite",
    "2, -16, 0, overlap or overrun",
    "2, -16, -2147483608, triangle does not exist",
    "2, -4, 120, past the last vertex",
    "3, -8, -2147483647, no tree below",
    "3, -4, 2, primitive does not exist",
    "4, -64, -2147483646, no tree below",
    "4, -56, 1, has no mesh",
    "4, -52, 2, instance does not exist",
    "4, -4, 2143289344, matrix is not finite"
  })
  void aMalformedTreeIsRefused(int record, int at, int word, String cause) {
    EntryData sound = sound();
    byte[] bundle = RecordFuzzer.bundle(sound, forged(sound, record, at, word));
    assertThatThrownBy(() -> Bundles.read(ByteBuffer.wrap(bundle)))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining(cause);
  }

  @Test
  @Tag("slow")
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void noWordMakesAQueryEndlessAndWhatPassesTheCheckCanBeQueried() {
    EntryData sound = sound();
    Random random = new Random(1);
    int circles = 0;
    for (int round = 0; round < 600; round++) {
      int record = 2 + round % 6 / 4 + round % 6 / 5;
      int at = 4 * random.nextInt(sound.records().get(record).bytes().limit() / 4);
      List<ByteBuffer> parts = forged(sound, record, at, random.nextInt(12) - 4);
      List<RecordData> records = parts.stream().skip(1).map(it -> RecordData.of(it, 0)).toList();
      LooseEntry entry =
          LooseEntry.copyOf(new EntryData(parts.get(0), records, List.of(), false, true));
      try {
        Raycaster rays = Raycaster.of(new Model(entry));
        rays.overlap(-FAR, -FAR, -FAR, FAR, FAR, FAR, new Hit(), each -> true);
        rays.cast(0, 0, 0, 1, 1, 1, FAR, new Hit());
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        circles += String.valueOf(e.getMessage()).contains("form no tree") ? 1 : 0;
        assertThatThrownBy(() -> ModelCheck.check(entry)).isInstanceOf(RuntimeException.class);
      }
    }
    assertThat(circles).isPositive();
  }
}
