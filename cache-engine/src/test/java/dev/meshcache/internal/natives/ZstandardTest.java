package dev.meshcache.internal.natives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class ZstandardTest {
  private static final int SIZE = 10_000;

  private final Zstandard zstandard = Zstandard.get();
  private final ByteBuffer plain = ByteBuffer.allocateDirect(SIZE);
  private final ByteBuffer frame = ByteBuffer.allocateDirect((int) zstandard.bound(SIZE));
  private final ByteBuffer restored = ByteBuffer.allocateDirect(SIZE);

  ZstandardTest() {
    for (int i = 0; i < SIZE; i++) {
      plain.put(i, (byte) (i * i >> 3));
    }
  }

  @Test
  void restoresWhatItCompressed() {
    long size = compress(frame.capacity());
    assertThat(size).isLessThan(SIZE / 2);
    assertThat(decompress(size, SIZE)).isEqualTo(SIZE);
    assertThat(restored).isEqualTo(plain);
  }

  @Test
  void refusesEveryTruncationAndTooLittleRoom() {
    long size = compress(frame.capacity());
    for (long cut = 1; cut < size; cut++) {
      assertThat(decompress(cut, SIZE)).isEqualTo(-1);
    }
    assertThat(decompress(size, SIZE - 1)).isEqualTo(-1);
    assertThatIllegalArgumentException().isThrownBy(() -> compress(8));
  }

  private long compress(long capacity) {
    return zstandard.compress(address(plain), SIZE, address(frame), capacity);
  }

  private long decompress(long size, long capacity) {
    return zstandard.decompress(address(frame), size, address(restored), capacity);
  }

  private static long address(ByteBuffer buffer) {
    return NativeMemory.get().address(buffer);
  }
}
