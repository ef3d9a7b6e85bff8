package dev.meshcache.loader.internal.texture.encode;

import static dev.meshcache.loader.internal.texture.decode.ImageFiles.channel;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.dds;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.decode;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.distance;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.rgba;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.texels;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.tga;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.PixelFormat;
import dev.meshcache.loader.internal.texture.encode.TextureUse.Alpha;
import dev.meshcache.loader.internal.texture.encode.TextureUse.Content;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TextureEncoderTest {
  // Smooth, and different in each strip and tile.
  private static final IntBinaryOperator WAVES =
      (x, y) -> rgba(wave(x / 97.0), wave(y / 89.0), wave((x + y) / 131.0), wave((x - y) / 113.0));

  @ParameterizedTest
  @CsvSource({
    "1, 1, 1",
    "2, 1, 2",
    "3, 5, 3",
    "1, 37, 6",
    "90, 54, 7",
    "521, 259, 10",
    "16390, 2, 15"
  })
  void anySizeGetsAFullChainInEachFormat(int width, int height, int levels) {
    ByteBuffer file = tga(width, height, WAVES);
    for (FormatFamily family : FormatFamily.values()) {
      Encoded texture = Encoded.of(file, Encoded.DATA, family);
      assertThat(texture.levels()).hasSize(levels);
      for (int i = 0; i < levels; i++) {
        assertThat((long) texture.levels().get(i).limit())
            .isEqualTo(texture.format().byteSize(texture.width(i), texture.height(i)));
      }
      assertThat(distance(texture.decoded(0), texels(width, height, WAVES)))
          .as("%s", family)
          .isLessThanOrEqualTo(family == FormatFamily.RGBA8 ? 0 : 9);
    }
  }

  @Test
  void colourIsAveragedInLinearLightAndDataAsItIs() {
    ByteBuffer file = tga(8, 8, (x, y) -> (x + y) % 2 == 0 ? 0 : -1);
    Encoded colour = Encoded.of(file, Encoded.COLOR, FormatFamily.RGBA8);
    Encoded data = Encoded.of(file, Encoded.DATA, FormatFamily.RGBA8);

    assertThat(colour.decoded(0)).isEqualTo(decode(file)).isEqualTo(data.decoded(0));
    assertThat(colour.srgb()).isTrue();
    assertThat(distance(colour.smallest(), new int[] {rgba(188, 188, 188, 128)})).isLessThan(2);
    assertThat(data.srgb()).isFalse();
    assertThat(distance(data.smallest(), new int[] {rgba(128, 128, 128, 128)})).isLessThan(2);
  }

  @Test
  void theLastRowAndColumnOfAnOddSizeCount() {
    ByteBuffer file = tga(5, 5, (x, y) -> rgba(x == 4 ? 250 : 0, y == 4 ? 250 : 0, 0, 255));
    assertThat(
            distance(
                Encoded.of(file, Encoded.DATA, FormatFamily.RGBA8).smallest(),
                new int[] {rgba(50, 50, 0, 255)}))
        .isLessThan(2);
  }

  @Test
  void stripsLeaveNoSeamsAndDoNotDependOnTheThreads() {
    ByteBuffer file = tga(1024, 600, WAVES);
    int[] expected = texels(512, 300, (x, y) -> WAVES.applyAsInt(2 * x, 2 * y));
    assertThat(distance(Encoded.of(file, Encoded.DATA, FormatFamily.RGBA8).decoded(1), expected))
        .isLessThan(3);

    ByteBuffer holes = tga(1024, 300, (x, y) -> x * y % 7 < 4 ? 0 : WAVES.applyAsInt(x, y));
    List<Encoded> results = new ArrayList<>();
    for (int threads : new int[] {1, 4}) {
      ForkJoinPool pool = new ForkJoinPool(threads);
      results.add(pool.submit(() -> Encoded.of(holes, Encoded.BLEND, FormatFamily.BC)).join());
      pool.shutdown();
    }
    assertThat(results.get(0)).isEqualTo(results.get(1));
  }

  @Test
  void normalsKeepUnitLength() {
    Random random = new Random(1);
    ByteBuffer file =
        tga(
            33,
            16,
            (x, y) -> {
              double angle = random.nextDouble() * 2 * Math.PI;
              return rgba(
                  (int) (128 + 102 * Math.cos(angle)),
                  (int) (128 + 102 * Math.sin(angle)),
                  204,
                  255);
            });
    Encoded texture = Encoded.of(file, Encoded.NORMAL, FormatFamily.RGBA8);
    assertThat(texture.srgb()).isFalse();
    assertThat(texture.decoded(0)).isEqualTo(decode(file));
    for (int level = 1; level < texture.levels().size(); level++) {
      for (int texel : texture.decoded(level)) {
        double xy = Math.hypot(channel(texel, 0) - 127.5, channel(texel, 1) - 127.5);
        assertThat(Math.hypot(xy, channel(texel, 2) - 127.5)).isCloseTo(127.5, within(1.0));
      }
    }
  }

  @Test
  void aNormalMapOfTwoChannelsGetsItsThird() {
    ByteBuffer file = dds("ATI2", 4, 4, 1, new byte[16]).put(128, (byte) 204).put(136, (byte) 128);
    assertThat(Encoded.of(file, Encoded.NORMAL, FormatFamily.RGBA8).decoded(0))
        .containsOnly(rgba(204, 128, 229, 255));
    assertThat(Encoded.of(file, Encoded.DATA, FormatFamily.RGBA8).decoded(0))
        .containsOnly(rgba(204, 128, 0, 255));
  }

  @ParameterizedTest
  @EnumSource
  void transparentBlackNeverShows(FormatFamily family) {
    ByteBuffer file =
        tga(45, 32, (x, y) -> Math.hypot(x - 20, y - 14) < 9 ? rgba(40, 220, 90, 255) : 0);
    for (TextureUse use : List.of(Encoded.BLEND, new TextureUse(Content.COLOR, Alpha.MASK, 128))) {
      Encoded texture = Encoded.of(file, use, family);
      for (int level = 0; level < texture.levels().size(); level++) {
        for (int texel : texture.decoded(level)) {
          assertThat(channel(texel, 1)).isCloseTo(220, within(10));
        }
      }
    }
  }

  @Test
  void bleedingTakesTheNearestColourAndChangesNothingVisible() {
    int red = rgba(255, 0, 0, 255);
    int blue = rgba(0, 0, 255, 9);
    ByteBuffer file = tga(8, 1, (x, y) -> x == 0 ? red : x == 3 ? blue : 0);
    assertThat(Encoded.of(file, Encoded.BLEND, FormatFamily.RGBA8).decoded(0))
        .startsWith(red, 0xFF, 0xFF0000, blue, 0xFF0000)
        .endsWith(0xFF);
  }

  @ParameterizedTest
  @CsvSource({
    "RGBA8, 128, 0.01",
    "RGBA8, 230, 0.01",
    "RGBA8, 20, 0.01",
    "BC, 128, 0.05",
    "BC7, 128, 0.07"
  })
  void aMaskKeepsItsCoverage(FormatFamily family, int cutoff, double tolerance) {
    Random random = new Random(1);
    for (IntBinaryOperator leaves :
        List.<IntBinaryOperator>of(
            (x, y) -> random.nextInt(4) == 0 ? -1 : 0, (x, y) -> x % 4 == 0 ? -1 : 0)) {
      ByteBuffer file = tga(128, 128, leaves);
      Encoded texture =
          Encoded.of(file, new TextureUse(Content.COLOR, Alpha.MASK, cutoff), family, 64);
      for (int level = 0; texture.width(level) >= 8; level++) {
        assertThat(coverage(texture.decoded(level), cutoff))
            .as("level %d", level)
            .isCloseTo(coverage(decode(file), cutoff), within(tolerance));
      }
    }
  }

  @Test
  void slatsDoNotTurnIntoBars() {
    ByteBuffer file = tga(256, 256, (x, y) -> y % 4 == 0 ? -1 : 0);
    TextureUse mask = new TextureUse(Content.COLOR, Alpha.MASK, 128);
    int[] level = Encoded.of(file, mask, FormatFamily.RGBA8).decoded(4);
    for (int i = 0; i < 16; i++) {
      int line = i;
      assertThat(coverage(texels(16, 1, (x, y) -> level[16 * line + x]), 128)).isBetween(0.1, 0.4);
      assertThat(coverage(texels(1, 16, (x, y) -> level[16 * y + line]), 128)).isBetween(0.1, 0.4);
    }
  }

  @ParameterizedTest
  @CsvSource({"4, 255, 0", "4, 255, 2", "1, 1, 0"})
  void hiddenBlackStaysOutOnceAlphaRoundsToZero(int side, int alpha, int maxSize) {
    int dot = rgba(255, 200, 90, alpha);
    ByteBuffer file = tga(256, 256, (x, y) -> x / side == 25 && y / side == 25 ? dot : 0);
    Encoded texture = Encoded.of(file, Encoded.BLEND, FormatFamily.RGBA8, maxSize);
    for (int level = 0; level < texture.levels().size(); level++) {
      assertThat(Arrays.stream(texture.decoded(level)).map(texel -> texel & 0xFFFFFF).distinct())
          .containsExactly(dot & 0xFFFFFF);
    }
  }

  @Test
  void bcHasAlphaOnlyWhereItIsUsed() {
    ByteBuffer opaque = tga(8, 8, (x, y) -> -1);
    ByteBuffer almost = tga(8, 8, (x, y) -> x + y == 14 ? 0xFEFFFFFF : -1);
    assertThat(Encoded.of(opaque, Encoded.BLEND, FormatFamily.BC).format())
        .isEqualTo(PixelFormat.BC1);
    assertThat(Encoded.of(almost, Encoded.COLOR, FormatFamily.BC).format())
        .isEqualTo(PixelFormat.BC1);
    assertThat(Encoded.of(almost, Encoded.BLEND, FormatFamily.BC).format())
        .isEqualTo(PixelFormat.BC3);
  }

  @ParameterizedTest
  @CsvSource({"1000, 0", "90, 0", "89, 1", "22, 2", "1, 6"})
  void theMaximumSizeDropsLevels(int maxSize, int dropped) {
    ByteBuffer file = tga(54, 90, WAVES);
    Encoded whole = Encoded.of(file, Encoded.NORMAL, FormatFamily.BC);
    Encoded limited = Encoded.of(file, Encoded.NORMAL, FormatFamily.BC, maxSize);
    assertThat(limited.width()).isEqualTo(whole.width(dropped));
    assertThat(limited.height()).isEqualTo(whole.height(dropped));
    assertThat(limited.levels()).isEqualTo(whole.levels().subList(dropped, 7));
  }

  @Test
  void closingEndsTheLevelsAndMayBeRepeated() {
    EncodedTexture texture =
        TextureEncoder.encode(tga(4, 4, WAVES), Encoded.COLOR, FormatFamily.BC, 0);
    texture.close();
    texture.close();
    assertThatThrownBy(texture.memory()::buffer).isInstanceOf(IllegalStateException.class);
  }

  private static int wave(double angle) {
    return (int) (128 + 120 * Math.sin(angle));
  }

  private static double coverage(int[] texels, int cutoff) {
    return (double) Arrays.stream(texels).filter(texel -> texel >>> 24 >= cutoff).count()
        / texels.length;
  }
}
