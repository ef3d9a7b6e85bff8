package dev.meshcache;

import static dev.meshcache.testing.Addresses.addressOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DecodedMemoryTest {
  private final long bound = DecodedMemory.maxBytes();

  @BeforeEach
  @AfterEach
  void reset() {
    DecodedMemory.setMaxBytes(bound);
    DecodedMemory.clear();
  }

  @Test
  void nothingIsDecodedUntilItIsRead() {
    Geometry geometry = Streams.restore(Streams.sheet(30, IndexType.UINT32, 1), Compression.ALL);

    assertThat(geometry.indexType()).isEqualTo(IndexType.UINT32);
    assertThat(geometry.indexCount()).isEqualTo(29 * 29 * 6);
    assertThat(geometry.attribute("POSITION").byteSize()).isEqualTo(900 * 12);
    assertThat(geometry.bounds().maxX()).isEqualTo(29);
    assertThat(DecodedMemory.bytes()).isZero();

    ByteBuffer indices = geometry.indexBytes();
    assertThat(DecodedMemory.bytes()).isEqualTo(29 * 29 * 6 * 4);
    assertThat(indices.isDirect() && indices.isReadOnly()).isTrue();
    assertThat(indices.order()).isEqualTo(ByteOrder.LITTLE_ENDIAN);
    assertThat(addressOf(indices) % 64).isZero();
  }

  @Test
  void modelsWithEqualIndicesShareThem() {
    Geometry sheet = Streams.sheet(30, IndexType.UINT16, 1);
    Geometry other = sheet.toBuilder().attributes(List.of()).positions(new float[2700]).build();
    Geometry first = Streams.restore(sheet, Compression.ALL);
    Geometry second = Streams.restore(other, Compression.INDICES);
    Geometry plain = Streams.restore(other, Compression.NONE);

    assertThat(addressOf(second.indices16())).isEqualTo(addressOf(first.indices16()));
    assertThat(addressOf(second.widenedIndices()))
        .isEqualTo(addressOf(first.widenedIndices()))
        .isEqualTo(addressOf(plain.widenedIndices()));
    assertThat(DecodedMemory.bytes()).isEqualTo(sheet.indexCount() * 6L);
  }

  @Test
  void wideningUsesThe32BitMappingAndIsUnsigned() {
    Geometry wide = Streams.restore(Streams.sheet(5, IndexType.UINT32, 1), Compression.NONE);
    assertThat(addressOf(wide.widenedIndices())).isEqualTo(addressOf(wide.indices32()));
    assertThat(DecodedMemory.bytes()).isZero();

    Geometry.Builder many = Geometry.builder().positions(new float[3 * 65_535]);
    assertThat(many.build().widenedIndices().remaining()).isZero();
    assertThat(many.indices(65_534, 0, 40_000).build().widenedIndices())
        .isEqualTo(IntBuffer.wrap(new int[] {65_534, 0, 40_000}));
  }

  @Test
  void heldModelsDoNotDefeatTheBoundAndHeldBuffersStay() {
    DecodedMemory.setMaxBytes(50_000);
    List<Geometry> held = new ArrayList<>();
    List<WeakReference<ByteBuffer>> decoded = new ArrayList<>();
    for (int seed = 0; seed < 20; seed++) {
      held.add(Streams.restore(Streams.sheet(30, IndexType.UINT32, seed), Compression.INDICES));
      decoded.add(new WeakReference<>(held.get(seed).indexRecord().data(0)));
    }
    ByteBuffer kept = held.get(3).indexBytes();
    assertThat(DecodedMemory.bytes()).isBetween(1L, 50_000L);
    System.gc();
    assertThat(decoded.stream().filter(bytes -> bytes.get() != null).count())
        .isLessThanOrEqualTo(2);

    DecodedMemory.setMaxBytes(0);
    System.gc();
    for (int seed = 0; seed < 20; seed++) {
      assertThat(held.get(seed).indexBytes())
          .isEqualTo(Streams.sheet(30, IndexType.UINT32, seed).indexBytes());
    }
    assertThat(kept).isEqualTo(Streams.sheet(30, IndexType.UINT32, 3).indexBytes());
    assertThat(DecodedMemory.bytes()).isZero();
  }

  @Test
  void threadsThatRaceGetOneCopy() throws Exception {
    Geometry sheet = Streams.sheet(100, IndexType.UINT32, 1);
    CyclicBarrier start = new CyclicBarrier(4);
    List<FutureTask<ByteBuffer>> reads = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      Geometry geometry = Streams.restore(sheet, Compression.INDICES);
      reads.add(
          new FutureTask<>(
              () -> {
                start.await();
                return geometry.indexBytes();
              }));
      new Thread(reads.get(i)).start();
    }

    for (FutureTask<ByteBuffer> read : reads) {
      assertThat(addressOf(read.get())).isEqualTo(addressOf(reads.get(0).get()));
    }
  }
}
