package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.meshcache.internal.format.RecordInfo;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ReadOnlyBufferException;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CompressionTest {
  @Property(tries = 300, seed = "5")
  void indicesComeBackExactly(
      @ForAll PrimitiveMode mode, @ForAll IndexType width, @ForAll long seed) {
    Random random = new Random(seed);
    int vertices = 1 + random.nextInt(width == IndexType.UINT16 ? 65_536 : 80_000);
    int reach = 1 << random.nextInt(17);
    int[] indices = new int[random.nextInt(200) * (random.nextBoolean() ? 3 : 1)];
    for (int i = 0; i < indices.length; i++) {
      boolean reuse = i > 4 && random.nextInt(3) > 0;
      indices[i] =
          reuse ? indices[i - 2 - random.nextInt(3)] : (i / 3 + random.nextInt(reach)) % vertices;
    }
    Attribute flags =
        Attribute.of("_A", ComponentType.BYTE, 1, false, ByteBuffer.allocate(vertices));
    Geometry plain = Geometry.builder().mode(mode).attribute(flags).indices(width, indices).build();
    Model model = Streams.data(plain, Compression.INDICES).toModel();
    Geometry restored = Streams.first(model);

    IntBuffer copied = ints(indices.length, ByteOrder.LITTLE_ENDIAN);
    restored.copyIndicesTo(copied, 0);
    assertThat(copied).isEqualTo(IntBuffer.wrap(indices));
    assertThat(restored.indexType()).isEqualTo(width);
    assertThat(restored.indexBytes()).isEqualTo(plain.indexBytes());
    assertThat(restored.widenedIndices()).isEqualTo(IntBuffer.wrap(indices));
    assertThat(restored.contentId()).isEqualTo(plain.contentId());
    assertThat(RecordWalk.list(model)).allMatch(r -> r.storedBytes() <= r.decodedBytes());
  }

  @Property(tries = 300, seed = "5")
  void streamsComeBackExactly(@ForAll ComponentType type, @ForAll long seed) {
    Random random = new Random(seed);
    int components = 1 + random.nextInt(16);
    ByteBuffer bytes = ByteBuffer.allocate(random.nextInt(600) * components * type.bytes());
    bytes.order(ByteOrder.LITTLE_ENDIAN);
    int exponent = random.nextInt(280) - 150;
    int range = 1 << random.nextInt(26);
    float[] odd = {-0f, Float.NaN, Float.MIN_VALUE, Float.NEGATIVE_INFINITY};
    while (bytes.hasRemaining()) {
      if (type != ComponentType.FLOAT) {
        bytes.put((byte) random.nextInt(range));
      } else if (random.nextInt(5000) == 0) {
        bytes.putFloat(odd[random.nextInt(odd.length)]);
      } else {
        bytes.putFloat(Math.scalb((float) (random.nextInt(range) - range / 2), exponent));
      }
    }
    Geometry source =
        Geometry.builder()
            .attribute(Attribute.of("_A", type, components, false, bytes.flip()))
            .build();

    assertThat(Streams.restore(source, Compression.ALL).attributes().get(0).bytes())
        .isEqualTo(Streams.restore(source, Compression.NONE).attributes().get(0).bytes());
  }

  @Test
  void eachSettingCompressesWhatItNames() {
    Geometry sheet = Streams.sheet(40, IndexType.UINT16, 1);

    assertThat(shrunk(sheet, Compression.NONE)).isEmpty();
    assertThat(shrunk(sheet, Compression.INDICES)).containsExactly("indices");
    assertThat(shrunk(sheet, Compression.ALL)).containsExactly("indices", "POSITION", "COLOR_0");
  }

  @Test
  void noiseStaysPlain() {
    byte[] noise = new byte[4096];
    new Random(1).nextBytes(noise);
    Attribute stream = Attribute.of("_A", ComponentType.BYTE, 4, false, ByteBuffer.wrap(noise));

    assertThat(shrunk(Geometry.builder().attribute(stream).build(), Compression.ALL)).isEmpty();
  }

  @Test
  void aRecordIsAtLeastOne64thOfItsStream() {
    Geometry zeros = Geometry.builder().positions(new float[3 * 6400]).build();
    Model model = Streams.data(zeros, Compression.ALL).toModel();

    assertThat(Streams.record(model, "POSITION").storedBytes()).isEqualTo(1200);
    assertThat(Streams.first(model).attribute("POSITION").bytes())
        .isEqualTo(ByteBuffer.allocate(76_800));
  }

  @ParameterizedTest
  @CsvSource({"NONE,UINT16", "NONE,UINT32", "ALL,UINT16", "ALL,UINT32"})
  void everyKindOfTargetGetsTheSameValues(Compression compression, IndexType width) {
    Geometry source = Streams.sheet(20, width, 2);
    Geometry restored = Streams.restore(source, compression);
    DecodedMemory.clear();
    for (int pass = 0; pass < 2; pass++) {
      for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
        for (int offset : new int[] {0, 3, 8}) {
          checkCopies(source, restored, ByteBuffer.allocateDirect(1 << 14).order(order), offset);
          checkCopies(source, restored, ByteBuffer.allocate(1 << 14).order(order), offset);
        }
      }
      if (pass == 0) {
        assertThat(DecodedMemory.bytes()).as("copies keep nothing").isZero();
        restored.indexBytes();
        restored.attributes().forEach(Attribute::bytes);
      }
    }
  }

  private static void checkCopies(Geometry source, Geometry restored, ByteBuffer target, int at) {
    int count = source.indexCount();
    restored.copyIndicesTo(target, at);
    assertThat(target.slice(at, source.indexBytes().limit())).isEqualTo(source.indexBytes());
    restored.copyIndicesTo(target.asIntBuffer(), at);
    assertThat(target.asIntBuffer().slice(at, count))
        .isEqualTo(IntBuffer.wrap(IntStream.range(0, count).map(source::index).toArray()));
    if (source.indexType() == IndexType.UINT16) {
      restored.copyIndicesTo(target.asShortBuffer(), at);
      assertThat(target.asShortBuffer().slice(at, count)).isEqualTo(source.indices16());
    }
    Attribute positions = source.attribute("POSITION");
    restored.attribute("POSITION").copyTo(target, at);
    assertThat(target.slice(at, positions.byteSize())).isEqualTo(positions.bytes());
    for (Attribute stream : source.attributes()) {
      FloatBuffer floats = target.asFloatBuffer();
      restored.attribute(stream.name()).copyTo(floats, at);
      for (int i = 0; i < stream.count() * 3; i += 7) {
        assertThat(floats.get(at + i)).isEqualTo(stream.getFloat(i / 3, i % 3));
      }
    }
    assertThat(target.position()).isZero();
  }

  @ParameterizedTest
  @EnumSource(Compression.class)
  void aTargetThatCannotTakeAllGetsNothing(Compression compression) {
    Geometry geometry = Streams.restore(Streams.sheet(20, IndexType.UINT16, 3), compression);
    Attribute positions = geometry.attribute("POSITION");
    ByteBuffer room = ByteBuffer.allocateDirect(1 << 14).order(ByteOrder.LITTLE_ENDIAN);
    List<Runnable> tooFar =
        List.of(
            () -> geometry.copyIndicesTo(room, -2),
            () -> geometry.copyIndicesTo(room, 16_000),
            () -> geometry.copyIndicesTo(room.duplicate().limit(100), 0),
            () -> geometry.copyIndicesTo(room.asShortBuffer(), 8000),
            () -> geometry.copyIndicesTo(room.asIntBuffer(), 2500),
            () -> geometry.copyIndicesTo(room.asIntBuffer(), 1 << 30),
            () -> positions.copyTo(room, 16_000),
            () -> positions.copyTo(room.asFloatBuffer(), 4000));

    for (Runnable copy : tooFar) {
      assertThatThrownBy(copy::run).isInstanceOf(IndexOutOfBoundsException.class);
    }
    assertThatThrownBy(() -> geometry.copyIndicesTo(room.asReadOnlyBuffer(), 0))
        .isInstanceOf(ReadOnlyBufferException.class);
    assertThat(room).isEqualTo(ByteBuffer.allocate(1 << 14));
  }

  @ParameterizedTest
  @EnumSource(Compression.class)
  void copyingAllocatesNothing(Compression compression) {
    Geometry geometry = Streams.restore(Streams.sheet(20, IndexType.UINT16, 4), compression);
    ByteBuffer direct = ByteBuffer.allocateDirect(1 << 14).order(ByteOrder.LITTLE_ENDIAN);
    ByteBuffer heap = ByteBuffer.allocate(1 << 14);
    ShortBuffer shorts = direct.asShortBuffer();
    IntBuffer ints = direct.asIntBuffer();
    FloatBuffer floats = direct.asFloatBuffer();
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 5; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      geometry.copyIndicesTo(direct, 0);
      geometry.copyIndicesTo(heap, 0);
      geometry.copyIndicesTo(shorts, 0);
      geometry.copyIndicesTo(ints, 0);
      geometry.attribute("POSITION").copyTo(direct, 0);
      geometry.attribute("POSITION").copyTo(floats, 0);
      geometry.attribute("COLOR_0").copyTo(floats, 0);
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }

    assertThat(least).isZero();
  }

  @Test
  void curvesThatShareARecordAreCopiedApart() {
    List<Animation.Keyframes> samplers = new ArrayList<>();
    for (int curve = 0; curve < 20; curve++) {
      float[] values = new float[30];
      Arrays.fill(values, curve);
      samplers.add(
          new Animation.Keyframes(
              Metadata.NONE,
              Attribute.ofFloats("input", 1, new float[10]),
              Attribute.ofFloats("output", 3, values),
              Animation.Interpolation.STEP));
    }
    Model model =
        ModelData.builder()
            .animations(List.of(new Animation(Metadata.NONE, List.of(), samplers)))
            .compression(Compression.ALL)
            .build()
            .toModel();

    assertThat(RecordWalk.list(model))
        .anyMatch(
            r -> r.kind().equals(RecordInfo.ANIMATION) && r.storedBytes() < r.decodedBytes() / 2);
    for (int curve = 0; curve < 20; curve++) {
      FloatBuffer target =
          ByteBuffer.allocateDirect(120).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
      model.animations().get(0).samplers().get(curve).output().copyTo(target, 0);
      assertThat(target).isEqualTo(samplers.get(curve).output().floats());
    }
  }

  private static IntBuffer ints(int count, ByteOrder order) {
    return ByteBuffer.allocateDirect(count * Integer.BYTES).order(order).asIntBuffer();
  }

  private static List<String> shrunk(Geometry geometry, Compression compression) {
    return RecordWalk.list(Streams.data(geometry, compression).toModel()).stream()
        .filter(record -> record.storedBytes() < record.decodedBytes())
        .map(RecordInfo::kind)
        .toList();
  }
}
