package dev.meshcache.loader.internal.texture.decode;

import static dev.meshcache.loader.internal.texture.decode.ImageFiles.ascii;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.dds;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.decode;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.little;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.rgba;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.tga;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.webp;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.loader.internal.texture.image.BadImageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class BadImagesTest {
  private static final IntBinaryOperator RAMP = (x, y) -> rgba(20 * x, 30 * y, 150, 255 - x);

  static Stream<ByteBuffer> files() {
    ByteBuffer runs = little(28).put(0, tga(8, 4, RAMP), 0, 28).put(2, (byte) 10);
    return Stream.concat(
        Stream.of(
            write("png", 8, 4, RAMP),
            write("jpeg", 8, 4, RAMP),
            JpegTest.jpeg(true, 1),
            write("gif", 8, 4, RAMP),
            write("bmp", 8, 4, RAMP),
            tga(8, 4, RAMP),
            runs.put(18, (byte) 0x8F).put(23, (byte) 0x8F),
            webp("lossy"),
            webp("lossless"),
            dds("DXT5", 8, 4, 1, new byte[32]),
            dds("28", 2, 2, 1, new byte[16])),
        Stream.of("", "zstd", "zlib", "etc1s", "uastc", "astc6x5")
            .map(steps -> Ktx2File.of(8, 4, RAMP).write(steps)));
  }

  @ParameterizedTest
  @MethodSource("files")
  void aFileThatIsCutShortIsRefusedUnlessNoTexelIsLost(ByteBuffer file) {
    int[] whole = decode(file);
    for (int length = 0; length < file.limit(); length++) {
      try {
        assertThat(decode(file.slice(0, length))).as("%d bytes", length).isEqualTo(whole);
      } catch (BadImageException e) {
        assertThat(e).hasMessageStartingWith("is ");
      }
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void aChangedByteGivesAnImageOrIsRefused(ByteBuffer file) {
    Random random = new Random(1);
    for (int at = 0; at < file.limit(); at++) {
      byte sound = file.get(at);
      try {
        file.put(at, (byte) (sound ^ 1 << random.nextInt(8)));
        assertThat(decode(file).length).isPositive();
      } catch (BadImageException e) {
        assertThat(e.getMessage()).matches("(is|has|claims) .*");
      }
      file.put(at, sound);
    }
  }

  @ParameterizedTest
  @CsvSource({"16385, 16384", "32769, 1", "1, 32769", "65535, 65535"})
  void tooManyTexelsAreRefusedByTheHeader(int width, int height) throws IOException {
    for (ByteBuffer file :
        List.of(
            png(width, height, 8, 0),
            tga(1, 1, RAMP).putChar(12, (char) width).putChar(14, (char) height),
            dds("DXT1", width, height, 1, new byte[8]),
            webp("lossy").putChar(24, (char) (width - 1)).putChar(27, (char) (height - 1)),
            Ktx2File.of(1, 1, RAMP).write("").putInt(20, width).putInt(24, height))) {
      assertRefused(file, "claims " + width + " by " + height + " texels; the limit is 268435456");
    }
  }

  @Test
  void aKtx2LevelMayNotClaimMoreThanItsSizeNeeds() {
    assertRefused(
        Ktx2File.of(4, 4, RAMP).write("zstd").putLong(96, 1L << 40),
        "level 0 claims 1099511627776 bytes, but its size needs 64");
    assertRefused(Ktx2File.of(4, 4, RAMP).write("").putInt(40, 4), "claims 4 levels");
  }

  @Test
  void aWebpImageMayNotBeLargerThanItsCanvas() {
    assertRefused(webp("lossy").putChar(24, (char) 0), "differ in size");
  }

  /** The stream lacks its end, which only a decoder that reads past the last row would notice. */
  @Test
  void pngDataIsNotInflatedPastTheLastRow() throws IOException {
    assertThat(decode(png(1, 1, 8, 1 << 20))).containsExactly(rgba(0, 0, 0, 255));
    assertRefused(png(1, 1, 16, 1 << 20), "more data than its size needs");
    assertRefused(png(8, 8, 8, 20), "its data ends before its last row");
    assertRefused(png(8, 8, 16, 20), "its data ends before its last row");
  }

  @Test
  void aPngChunkMustMatchItsChecksum() {
    ByteBuffer file = write("png", 8, 4, RAMP);
    assertRefused(file.put(50, (byte) ~file.get(50)), "the chunk at byte 33 fails its checksum");
  }

  @Test
  void theCauseIsNamed() {
    assertRefused(
        ByteBuffer.wrap(ascii("version https://git-lfs.github.com/spec/v1")), "Git LFS pointer");
    assertRefused(ByteBuffer.wrap(ascii("<!DOCTYPE html><html>")), "HTML web page");
    assertRefused(ByteBuffer.wrap(ascii("\0\0\0 ftypavif")), "AVIF");
    assertRefused(ByteBuffer.wrap(ascii("8BPS")), "is not a PNG, JPEG");
    assertRefused(ByteBuffer.allocate(0), "is empty");
    assertRefused(write("bmp", 4, 4, RAMP).put(30, (byte) 1), "run-length encoding");
    assertRefused(webp("lossy").put(30, ascii("ANMF")), "an animation");
    assertRefused(dds("95", 4, 4, 1, new byte[16]), "BC6H");
    assertRefused(new Ktx2File(147, 4, 4, 1, 1, 1).write(""), "ETC2");
    assertRefused(new Ktx2File(97, 4, 4, 1, 1, 1).write(""), "floating-point");
  }

  static void assertRefused(ByteBuffer file, String cause) {
    assertThatThrownBy(() -> decode(file))
        .isInstanceOf(BadImageException.class)
        .hasMessageContaining(cause);
  }

  /** Returns a grey PNG file whose data is this many zeros. */
  private static ByteBuffer png(int width, int height, int bits, int zeros) throws IOException {
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    try (DeflaterOutputStream out = new DeflaterOutputStream(data)) {
      out.write(new byte[zeros]);
    }
    ByteBuffer file = ByteBuffer.allocate(100 + data.size()).put(ascii("\u0089PNG\r\n\u001A\n"));
    putChunk(
        file,
        "IHDR",
        ByteBuffer.allocate(13).putInt(width).putInt(height).put((byte) bits).array());
    putChunk(file, "IDAT", Arrays.copyOf(data.toByteArray(), data.size() - 6));
    putChunk(file, "IEND", new byte[0]);
    return file.flip();
  }

  static void putChunk(ByteBuffer file, String name, byte[] data) {
    CRC32 crc = new CRC32();
    crc.update(ascii(name));
    crc.update(data);
    file.putInt(data.length).put(ascii(name)).put(data).putInt((int) crc.getValue());
  }
}
