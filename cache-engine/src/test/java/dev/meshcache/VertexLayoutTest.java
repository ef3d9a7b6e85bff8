package dev.meshcache;

import static dev.meshcache.ComponentType.BYTE;
import static dev.meshcache.ComponentType.FLOAT;
import static dev.meshcache.ComponentType.SHORT;
import static dev.meshcache.ComponentType.UNSIGNED_BYTE;
import static dev.meshcache.ComponentType.UNSIGNED_INT;
import static dev.meshcache.ComponentType.UNSIGNED_SHORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Heap;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class VertexLayoutTest {
  private static final VertexLayout EMPTY = VertexLayout.EMPTY;
  private static final VertexLayout COLORED =
      EMPTY.with("POSITION", FLOAT, 3, false).with("COLOR_0", UNSIGNED_BYTE, 4, true);

  private static Geometry of(Attribute attribute) {
    return Geometry.builder().attribute(attribute).build();
  }

  private static Geometry of(String name, ComponentType type, int components, String hex) {
    ByteBuffer bytes = ByteBuffer.wrap(HexFormat.of().parseHex(hex));
    return of(Attribute.of(name, type, components, false, bytes));
  }

  private static String hex(Geometry geometry, VertexLayout layout) {
    byte[] bytes = new byte[geometry.vertexCount() * layout.stride()];
    Arrays.fill(bytes, (byte) 0x55);
    geometry.copyVerticesTo(layout, ByteBuffer.wrap(bytes), 0);
    return HexFormat.of().formatHex(bytes);
  }

  @Test
  void attributesStartOnMultiplesOfFour() {
    VertexLayout layout =
        EMPTY.with("NORMAL", BYTE, 3, true).with("_A", SHORT, 3, false).with("_B", FLOAT, 2, false);

    assertThat(new int[] {layout.offset(0), layout.offset(1), layout.offset(2), layout.stride()})
        .containsExactly(0, 4, 12, 20);
    assertThat(EMPTY.stride()).isZero();
  }

  @Test
  void normalisedIntegersTakeTheNearestValueInTheirRange() {
    Geometry geometry = of(Attribute.ofFloats("_A", 4, new float[] {-7, 0.25f, Float.NaN, 1e30f}));

    assertThat(hex(geometry, EMPTY.with("_A", UNSIGNED_BYTE, 4, true))).isEqualTo("004000ff");
    assertThat(hex(geometry, EMPTY.with("_A", BYTE, 4, true))).isEqualTo("8120007f");
    assertThat(hex(geometry, EMPTY.with("_A", SHORT, 3, true))).isEqualTo("0180002000000000");
    assertThat(hex(geometry, EMPTY.with("_A", UNSIGNED_INT, 1, true, 3))).isEqualTo("ffffffff");
  }

  @Test
  void theEndsOfEachRangeBecomeTheFloatsOfGetFloat() {
    ByteBuffer ends = ByteBuffer.wrap(HexFormat.of().parseHex("0080ff7fffff0180"));
    for (ComponentType type : List.of(BYTE, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT)) {
      for (boolean normalized : new boolean[] {true, false}) {
        Attribute stream = Attribute.of("_A", type, 2, normalized, ends);
        FloatBuffer wanted = FloatBuffer.allocate(2 * stream.count());
        FloatBuffer found = FloatBuffer.allocate(wanted.limit());
        stream.copyTo(wanted, 0);

        of(stream).copyVerticesTo(EMPTY.with("_A", FLOAT, 2, false), found, 0);

        assertThat(found.array()).as("%s", stream).isEqualTo(wanted.array());
      }
    }
  }

  @Test
  void whatIsLackingIsZeroButForColoursAndW() {
    Geometry grey = of(Attribute.ofFloats("COLOR_0", 3, new float[] {0.2f, 0.2f, 0.2f}));
    VertexLayout layout = EMPTY;
    for (String name : "COLOR_0 COLOR_1 POSITION TANGENT NORMAL WEIGHTS_0".split(" ", -1)) {
      layout = layout.with(name, UNSIGNED_BYTE, 4, true);
    }

    assertThat(hex(grey, layout))
        .isEqualTo("333333ff" + "ffffffff" + "000000ff".repeat(2) + "0".repeat(16));
  }

  @Test
  void aJointCanStandBesideItsWeight() {
    Geometry skinned =
        of("JOINTS_0", UNSIGNED_SHORT, 2, "07002c01").toBuilder()
            .attribute(Attribute.ofFloats("WEIGHTS_0", 2, new float[] {0.75f, 0.25f}))
            .build();
    VertexLayout pairs = EMPTY;
    for (int i = 0; i < 3; i++) {
      pairs = pairs.with("JOINTS_0", FLOAT, 1, false, i).with("WEIGHTS_0", FLOAT, 1, false, i);
    }
    float[] vertex = new float[7];

    skinned.copyVerticesTo(pairs, FloatBuffer.wrap(vertex), 1);

    assertThat(vertex).containsExactly(0, 7, 0.75f, 300, 0.25f, 0, 0);
  }

  @Test
  void otherIntegersAreExactOrRefusedWithNothingWritten() {
    VertexLayout bytes = COLORED.with("JOINTS_0", UNSIGNED_BYTE, 1, false);
    ByteBuffer target = ByteBuffer.allocate(2 * bytes.stride());

    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> of("JOINTS_0", UNSIGNED_SHORT, 1, "ff000001").copyVerticesTo(bytes, target, 0))
        .withMessage("attribute JOINTS_0 is 256.0 at vertex 1, which does not fit UNSIGNED_BYTE");
    for (float value : new float[] {-1, 0.5f, Float.NaN}) {
      Geometry floats = of(Attribute.ofFloats("JOINTS_0", 1, new float[] {value}));
      assertThatIllegalArgumentException()
          .isThrownBy(() -> floats.copyVerticesTo(bytes, target, 0));
    }
    assertThat(target.array()).containsOnly(0);
    assertThat(hex(of("JOINTS_0", UNSIGNED_SHORT, 1, "ff00"), bytes)).endsWith("ff000000");
    assertThat(
            hex(of("_ID", UNSIGNED_INT, 1, "fdffffff"), EMPTY.with("_ID", UNSIGNED_INT, 1, false)))
        .isEqualTo("fdffffff");
  }

  @Test
  void senselessAttributesAreRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> EMPTY.with("JOINTS_0", BYTE, 4, true));
    assertThatIllegalArgumentException().isThrownBy(() -> EMPTY.with("_A", BYTE, 0, true));
    assertThatIllegalArgumentException().isThrownBy(() -> EMPTY.with("_A", BYTE, 4, true, 13));
    assertThatIllegalArgumentException().isThrownBy(() -> EMPTY.with("_A", BYTE, 4, true, -1));
  }

  @Test
  void nothingIsWrittenUnlessAllFits() {
    Geometry geometry = Geometry.builder().positions(1, 2, 3, 4, 5, 6).build();
    ByteBuffer bytes = ByteBuffer.allocate(64).limit(32);
    FloatBuffer floats = FloatBuffer.allocate(8);

    for (int offset : new int[] {-1, 1, Integer.MAX_VALUE}) {
      assertThatThrownBy(() -> geometry.copyVerticesTo(COLORED, bytes, offset))
          .isInstanceOf(IndexOutOfBoundsException.class);
      assertThatThrownBy(() -> geometry.copyVerticesTo(COLORED, floats, offset))
          .isInstanceOf(IndexOutOfBoundsException.class);
    }
    assertThat(bytes.array()).containsOnly(0);
    assertThat(floats.array()).containsOnly(0);
  }

  @Test
  void everyConversionGivesWhatGetFloatReadsBack() {
    Random random = new Random(7);
    for (ComponentType from : ComponentType.values()) {
      for (ComponentType to : ComponentType.values()) {
        for (int round = 0; round < 6; round++) {
          boolean normalized = round % 2 == 0;
          Geometry built = of(random(from, normalized, random));
          Geometry source =
              round < 2
                  ? built
                  : Streams.restore(built, round < 4 ? Compression.NONE : Compression.ALL);
          assertConverts(source, to, normalized, random);
        }
      }
    }
  }

  /** Returns values that every type can hold, at an odd stride. */
  private static Attribute random(ComponentType type, boolean normalized, Random random) {
    int components = 1 + random.nextInt(6);
    int count = random.nextInt(600);
    int stride = components * type.bytes() + 1;
    ByteBuffer bytes = ByteBuffer.allocate(count * stride).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < count * components; i++) {
      int at = i / components * stride + i % components * type.bytes();
      int value = random.nextInt(128);
      if (type == FLOAT) {
        bytes.putFloat(at, normalized ? value / 128f : value);
      } else {
        bytes.put(normalized ? at + type.bytes() - 1 : at, (byte) value);
      }
    }
    return Attribute.of("_A", type, components, normalized && type != FLOAT, bytes, count, stride);
  }

  private static void assertConverts(
      Geometry geometry, ComponentType type, boolean normalized, Random random) {
    int components = 1 + random.nextInt(6);
    int first = random.nextInt(3);
    int count = geometry.vertexCount();
    VertexLayout layout =
        EMPTY.with("_NONE", BYTE, 1, false).with("_A", type, components, normalized, first);
    int size = count * layout.stride();
    ByteBuffer bytes =
        random.nextBoolean() ? ByteBuffer.allocate(size + 7) : ByteBuffer.allocateDirect(size + 7);
    bytes.order(random.nextBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN).position(7);
    ByteBuffer viaFloats = ByteBuffer.allocateDirect(size).order(ByteOrder.LITTLE_ENDIAN);

    geometry.copyVerticesTo(layout, bytes, 3);
    geometry.copyVerticesTo(layout, viaFloats.asFloatBuffer(), 0);

    assertThat(bytes.position()).isEqualTo(7);
    assertThat(viaFloats).isEqualTo(bytes.slice(3, size));
    Attribute source = geometry.attribute("_A");
    Attribute copy =
        Attribute.of("_A", type, components, normalized, bytes, count, layout.stride());
    double worst = 0;
    for (int i = 0; i < count * components; i++) {
      int component = first + i % components;
      float wanted =
          component < source.components() ? source.getFloat(i / components, component) : 0;
      worst = Math.max(worst, Math.abs(copy.getFloat(i / components, i % components) - wanted));
    }
    double halfStep = type == FLOAT || !normalized ? 0 : Math.scalb(1.01, -8 * type.bytes()) + 1e-7;
    assertThat(worst).as("%s to %s", source, copy).isLessThanOrEqualTo(halfStep);
  }

  // The interpreter optimises no allocation away.
  @Test
  @Tag("slow")
  void copiesAllocateNothing() {
    assertThat(ChildJvm.of(VertexLayoutTest.class).flags("-Xint").output())
        .contains("NONE allocated 0.", "ALL allocated 0.");
  }

  public static void main(String[] args) {
    VertexLayout layout = COLORED.with("COLOR_0", FLOAT, 4, false).with("NORMAL", SHORT, 3, true);
    for (Compression compression : Compression.values()) {
      Geometry sheet = Streams.restore(Streams.sheet(40, IndexType.UINT16, 1), compression);
      ByteBuffer bytes = ByteBuffer.allocateDirect(sheet.vertexCount() * layout.stride());
      FloatBuffer floats = bytes.asFloatBuffer();
      Runnable copy =
          () -> {
            sheet.copyVerticesTo(layout, bytes, 0);
            sheet.copyVerticesTo(layout, floats, 0);
          };
      Heap.allocatedBy(copy);
      long allocated = Heap.allocatedBy(copy);
      System.out.println(compression + " allocated " + allocated + ".");
    }
  }
}
