package dev.meshcache.loader.internal.texture.decode;

import static dev.meshcache.loader.internal.texture.decode.ImageFiles.ascii;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.bytes;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.dds;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.decode;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.distance;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.little;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.rgba;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.texels;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.tga;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.webp;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.loader.internal.texture.blocks.BlockDecoder;
import dev.meshcache.loader.internal.texture.blocks.BlockFormat;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImageDecoderTest {
  private static final IntBinaryOperator RAMP =
      (x, y) -> rgba(40 + 3 * x, 90 + 3 * y, 150, 255 - x);
  private static final IntBinaryOperator OPAQUE = (x, y) -> RAMP.applyAsInt(x, y) | 0xFF000000;

  @ParameterizedTest
  @CsvSource({"png, 0", "bmp, 0", "gif, 0", "jpeg, 8"})
  void decodesWhatTheJdkWrites(String format, int tolerance) {
    ByteBuffer file = write(format, 13, 7, OPAQUE);
    ByteBuffer direct = ByteBuffer.allocateDirect(file.limit()).put(file).asReadOnlyBuffer();
    assertThat(distance(decode(direct), texels(13, 7, OPAQUE))).isLessThanOrEqualTo(tolerance);
  }

  @Test
  void tgaMayStartInAnyCorner() {
    assertThat(decode(tga(5, 3, RAMP))).isEqualTo(texels(5, 3, RAMP));
    assertThat(decode(tga(5, 3, RAMP).put(17, (byte) 0x18)))
        .isEqualTo(texels(5, 3, (x, y) -> RAMP.applyAsInt(4 - x, 2 - y)));
  }

  @Test
  void bmpMayStartAtTheTop() {
    ByteBuffer file = write("bmp", 5, 3, OPAQUE).putInt(22, Integer.reverseBytes(-3));
    assertThat(decode(file)).isEqualTo(texels(5, 3, (x, y) -> OPAQUE.applyAsInt(x, 2 - y)));
  }

  @ParameterizedTest
  @CsvSource({"lossless, 0", "lossy, 8"})
  void webpKeepsItsColourAndAlpha(String name, int tolerance) {
    int[] expected = texels(24, 20, ImageFiles::inWebp);
    int[] decoded = decode(webp(name));
    assertThat(distance(decoded, expected)).isLessThanOrEqualTo(tolerance);
    assertThat(alphas(decoded)).isEqualTo(alphas(expected));
  }

  /** Every stored byte is 1, so each filter counts up in its own way. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void webpAlphaMayBePlainAndFiltered(int filter) {
    ByteBuffer lossy = webp("lossy");
    int colour = 38 + (lossy.getInt(34) + 1) / 2 * 2;
    byte[] ones = new byte[24 * 20 + 1];
    Arrays.fill(ones, (byte) 1);
    ByteBuffer file = little(39 + ones.length + lossy.limit() - colour).put(lossy.slice(0, 34));
    file.putInt(ones.length).put((byte) (filter << 2)).put(ones).put(lossy.position(colour));

    int[] expected = new int[24 * 20];
    for (int i = 0; i < expected.length; i++) {
      int x = i % 24;
      int y = i / 24;
      boolean gradient = filter == 3 && x > 0 && y > 0;
      int guess =
          gradient
              ? Math.max(0, Math.min(255, expected[i - 1] + expected[i - 24] - expected[i - 25]))
              : x + y;
      expected[i] = filter == 0 ? 1 : (guess + 1) & 0xFF;
    }
    assertThat(alphas(decode(file))).isEqualTo(expected);
  }

  /** Five prefix codes of one symbol each, so that the texels take no bits at all. */
  @Test
  @Tag("slow")
  void aTinyWebpMayHoldALargeImageOfOneColour() {
    long codes = 0;
    int[] greenRedBlueAlpha = {20, 10, 30, 40};
    for (int i = 0; i < 4; i++) {
      codes |= (0b101L | greenRedBlueAlpha[i] << 3) << (3 + 11 * i);
    }
    ByteBuffer file = little(34).put(ascii("RIFF")).putInt(26).put(ascii("WEBPVP8L")).putInt(14);
    file.put((byte) 0x2F).putInt(255 | 255 << 14 | 1 << 28).putLong(codes | 1L << 47);
    assertThat(decode(file)).isEqualTo(texels(256, 256, (x, y) -> rgba(10, 20, 30, 40)));
  }

  @ParameterizedTest
  @CsvSource({
    "'', 0",
    "zstd, 0",
    "zlib, 0",
    "uastc, 8",
    "uastc zstd, 8",
    "etc1s, 16",
    "astc6x5, 12"
  })
  void ktx2GivesTheFirstLayerOfAnArray(String steps, int tolerance) {
    int[] expected = texels(13, 7, RAMP);
    ByteBuffer single = Ktx2File.of(13, 7, RAMP).write(steps);
    ByteBuffer array =
        new Ktx2File(Ktx2File.RGBA8, 13, 7, 2, 3, 1).set(0, bytes(expected)).write(steps);

    assertThat(distance(decode(single), expected)).isLessThanOrEqualTo(tolerance);
    assertThat(distance(decode(array), expected)).isLessThanOrEqualTo(tolerance);
    assertThat(ImageDecoder.textureFile(single).warnings()).isEmpty();
    assertThat(ImageDecoder.textureFile(array).warnings())
        .containsExactly("is an array of 3 layers, which glTF does not allow; the first is used");
  }

  @Test
  void cubesGiveTheirFirstFace() {
    int[] face = texels(4, 4, RAMP);
    ByteBuffer ktx2 = new Ktx2File(Ktx2File.RGBA8, 4, 4, 1, 1, 6).set(0, bytes(face)).write("");
    ByteBuffer dds = dds("28", 4, 4, 1, Arrays.copyOf(bytes(face), 6 * 64)).putInt(136, 4);
    for (ByteBuffer file : List.of(ktx2, dds)) {
      assertThat(decode(file)).isEqualTo(face);
      assertThat(ImageDecoder.textureFile(file).warnings())
          .singleElement()
          .asString()
          .contains("cube map");
    }
  }

  @Test
  void ktx2IsTurnedAndSwizzledAsItsMetadataSays() {
    ByteBuffer file =
        Ktx2File.of(3, 2, (x, y) -> rgba(x, y, 7, 9))
            .metadata("KTXorientation", "lu")
            .metadata("KTXswizzle", "ag01")
            .write("");
    assertThat(decode(file)).isEqualTo(texels(3, 2, (x, y) -> rgba(9, 1 - y, 0, 255)));
    file = Ktx2File.of(3, 2, RAMP).metadata("KTXorientation", "ld").write("");
    assertThat(decode(file)).isEqualTo(texels(3, 2, (x, y) -> RAMP.applyAsInt(2 - x, y)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"etc1s", "uastc"})
  void basisOfOneChannelIsGreyAndOfTwoIsRedAndGreen(String codec) {
    byte[] texels = new byte[32];
    Arrays.fill(texels, (byte) 60);
    ByteBuffer one = new Ktx2File(9, 8, 4, 1, 1, 1).set(0, texels).write(codec);
    for (int i = 1; i < texels.length; i += 2) {
      texels[i] = (byte) 200;
    }
    ByteBuffer two = new Ktx2File(16, 4, 4, 1, 1, 1).set(0, texels).write(codec);

    assertThat(distance(decode(one), texels(8, 4, (x, y) -> rgba(60, 60, 60, 255)))).isLessThan(4);
    assertThat(distance(decode(two), texels(4, 4, (x, y) -> rgba(60, 200, 0, 255)))).isLessThan(4);
  }

  /** The stored number is little-endian, and the colour is in the order of CSS. */
  @ParameterizedTest
  @CsvSource({
    "2, 0, 2, 1234, 11223344",
    "4, 85, 2, F810, FF0084FF",
    "8, 86, 2, FC00, FF0000FF",
    "9, 61, 1, 80, 800000FF",
    "23, 0, 3, 302010, 102030FF",
    "44, 87, 4, 40302010, 30201040",
    "64, 24, 4, 400003FF, FF000055",
    "77, 35, 4, FFFF8080, 80FF00FF",
    "91, 11, 8, 4040303020201010, 10203040"
  })
  void plainFormatsAreScaledToEightBits(
      int vkFormat, int dxgi, int size, String stored, String colour) {
    byte[] texel = Arrays.copyOf(little(8).putLong(Long.parseLong(stored, 16)).array(), size);
    int expected = Integer.reverseBytes(Integer.parseUnsignedInt(colour, 16));
    assertThat(decode(new Ktx2File(vkFormat, 1, 1, 1, 1, 1).set(0, texel).write("")))
        .containsExactly(expected);
    if (dxgi != 0) {
      assertThat(decode(dds(String.valueOf(dxgi), 1, 1, 1, texel))).containsExactly(expected);
    }
  }

  @Test
  void ddsMayGiveMasksOrLuminance() {
    ByteBuffer file = dds("    ", 1, 1, 0, new byte[] {1, 2, 3}).putInt(80, 0x40).putInt(88, 24);
    file.putInt(92, 0xFF0000).putInt(96, 0xFF00).putInt(100, 0xFF).putInt(104, 0xFF00);
    assertThat(decode(file)).containsExactly(rgba(3, 2, 1, 255));
    file.putInt(80, 0x20001).putInt(88, 16).putInt(92, 0xFF);
    assertThat(decode(file)).containsExactly(rgba(1, 1, 1, 2));
  }

  @ParameterizedTest
  @CsvSource({
    "DXT1, 71, 133, BC1_ALPHA",
    "DXT3, 74, 135, BC2",
    "DXT5, 78, 138, BC3",
    "ATI1, 80, 139, BC4",
    "ATI2, 83, 141, BC5",
    "99, 98, 145, BC7"
  })
  void blocksAreKnownByEachOfTheirNames(
      String code, String dxgi, int vkFormat, BlockFormat format) {
    byte[] blocks = new byte[(int) format.byteSize(7, 5)];
    new Random(1).nextBytes(blocks);
    ByteBuffer expected = ByteBuffer.allocate(4 * 7 * 5);
    BlockDecoder.decode(format, ByteBuffer.wrap(blocks), 7, 5, expected);

    assertThat(decode(dds(code, 7, 5, 1, blocks))).isEqualTo(texels(expected));
    assertThat(decode(dds(dxgi, 7, 5, 1, blocks))).isEqualTo(texels(expected));
    assertThat(decode(new Ktx2File(vkFormat, 7, 5, 1, 1, 1).set(0, blocks).write("zstd")))
        .isEqualTo(texels(expected));
  }

  private static int[] alphas(int[] texels) {
    return Arrays.stream(texels).map(texel -> texel >>> 24).toArray();
  }
}
