package dev.meshcache.loader.internal.texture.blocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Random;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlockDecoderTest {
  /** The answers follow from the specification's formulas, for the first row of each block. */
  @ParameterizedTest
  @CsvSource({
    "BC1, 00f81f00e4000000, ff0000ff 0000ffff aa0055ff 5500aaff",
    "BC1, 1f00e007e4000000, 0000ffff 00ff00ff 008080ff 000000ff",
    "BC1_ALPHA, 1f00e007e4000000, 0000ffff 00ff00ff 008080ff 00000000",
    "BC2, 10f8000000000000 1f00e007e4000000, 0000ff00 00ff0011 0055aa88 00aa55ff",
    "BC3, 4600880e00000000 1f00e007e4000000, 0000ff46 00ff0000 0055aa3c 00aa550a",
    "BC4, 0a3caa0f00000000, 140000ff 320000ff 000000ff ff0000ff",
    "BC5, 0a3caa0f00000000 4600880e00000000, 144600ff 320000ff 003c00ff ff0a00ff"
  })
  void decodesKnownBlocks(BlockFormat format, String block, String row) {
    ByteBuffer rgba = ByteBuffer.allocate(16);
    BlockDecoder.decode(format, ByteBuffer.wrap(hex(block)), 4, 1, rgba);
    assertThat(rgba.array()).isEqualTo(hex(row));
  }

  /** Meets every mode, the reserved one too, with every partition, and blocks cut by the edge. */
  @Test
  void decodesRandomBc7AsMesaDoes() {
    byte[] blocks = new byte[(int) BlockFormat.BC7.byteSize(509, 511)];
    new Random(1).nextBytes(blocks);
    for (int i = 0; i < blocks.length; i += 16) {
      blocks[i] = (byte) ((blocks[i] | 1) << (i / 16 % 9));
    }
    ByteBuffer in = ByteBuffer.wrap(blocks).position(7);
    ByteBuffer rgba = ByteBuffer.allocate(509 * 511 * 4).position(9);
    BlockDecoder.decode(BlockFormat.BC7, in, 509, 511, rgba);

    CRC32 crc = new CRC32();
    crc.update(rgba.array());
    assertThat(crc.getValue()).as("what glGetTexImage gives in Mesa 22.3").isEqualTo(0x87901E19L);
    assertThat(in.position()).isEqualTo(7);
    assertThat(rgba.position()).isEqualTo(9);
  }

  @Test
  void refusesBuffersThatAreTooSmall() {
    ByteBuffer small = ByteBuffer.allocate(15);
    ByteBuffer large = ByteBuffer.allocate(20);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> BlockDecoder.decode(BlockFormat.BC1, small, 5, 1, large))
        .withMessage("5 by 1 texels do not fit 15 bytes of BC1 and 20 of RGBA8");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> BlockDecoder.decode(BlockFormat.BC1, large, 4, 1, small));
  }

  private static byte[] hex(String text) {
    return HexFormat.of().parseHex(text.replace(" ", ""));
  }
}
