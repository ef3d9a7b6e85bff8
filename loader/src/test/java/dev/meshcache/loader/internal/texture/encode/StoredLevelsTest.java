package dev.meshcache.loader.internal.texture.encode;

import static dev.meshcache.loader.internal.texture.decode.ImageFiles.bytes;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.dds;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.distance;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.rgba;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.texels;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.PixelFormat;
import dev.meshcache.loader.internal.texture.decode.Ktx2File;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoredLevelsTest {
  private static final int[] COLOURS = {
    rgba(200, 30, 30, 100), rgba(30, 200, 30, 100), rgba(30, 30, 200, 100), rgba(99, 99, 99, 100)
  };

  @ParameterizedTest
  @CsvSource({
    "BC, BC1, ''",
    "BC, BC1_ALPHA, DXT1",
    "BC, BC3, DXT5",
    "BC7, BC7, 98",
    "ASTC, ASTC_4X4, ''",
    "RGBA8, RGBA8, 28"
  })
  void dataInTheTargetsFormatPassesThrough(
      FormatFamily family, PixelFormat format, String ddsFormat) {
    Ktx2File ktx2 = new Ktx2File(format.vkFormat(false), 30, 16, 2, 1, 1);
    List<ByteBuffer> levels = new ArrayList<>();
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (int level = 0; level < 2; level++) {
      byte[] bytes = new byte[(int) format.byteSize(30 >> level, 16 >> level)];
      new Random(level).nextBytes(bytes);
      levels.add(ByteBuffer.wrap(bytes));
      ktx2.set(level, bytes);
      all.writeBytes(bytes);
    }
    List<ByteBuffer> files = new ArrayList<>(List.of(ktx2.write("zstd")));
    if (!ddsFormat.isEmpty()) {
      files.add(dds(ddsFormat, 30, 16, 2, all.toByteArray()));
    }
    for (ByteBuffer file : files) {
      assertThat(Encoded.of(file, Encoded.BLEND, family))
          .isEqualTo(new Encoded(format, true, 30, 16, levels, List.of()));
      assertThat(Encoded.of(file, Encoded.DATA, family, 20))
          .isEqualTo(new Encoded(format, false, 15, 8, levels.subList(1, 2), List.of()));
      assertThat(Encoded.of(file, Encoded.DATA, family, 8).levels())
          .as("too short a chain")
          .hasSize(3);
    }
  }

  @Test
  void dxt1HasAlphaOnlyIfATexelIsTransparentAndItIsUsed() {
    ByteBuffer file = dds("DXT1", 4, 4, 1, new byte[8]);
    assertThat(Encoded.of(file, Encoded.BLEND, FormatFamily.BC).format())
        .isEqualTo(PixelFormat.BC1);
    file.put(135, (byte) 0xC0);
    assertThat(Encoded.of(file, Encoded.BLEND, FormatFamily.BC).format())
        .isEqualTo(PixelFormat.BC1_ALPHA);
    assertThat(Encoded.of(file, Encoded.COLOR, FormatFamily.BC).format())
        .isEqualTo(PixelFormat.BC1);
  }

  @Test
  void otherDataIsEncodedAgainWithAFullChain() {
    ByteBuffer dxt1 = dds("DXT1", 4, 4, 1, new byte[8]).putChar(128, (char) 0xF800);
    Encoded texture = Encoded.of(dxt1, Encoded.COLOR, FormatFamily.BC7);
    assertThat(texture.format()).isEqualTo(PixelFormat.BC7);
    assertThat(texture.levels()).hasSize(3);
    assertThat(distance(texture.smallest(), new int[] {rgba(255, 0, 0, 255)})).isLessThan(2);

    assertThat(
            Encoded.of(Ktx2File.of(4, 4, (x, y) -> x).write(""), Encoded.COLOR, FormatFamily.RGBA8)
                .levels())
        .hasSize(3);
    ByteBuffer upsideDown =
        new Ktx2File(131, 4, 4, 1, 2, 1).metadata("KTXorientation", "ru").write("");
    assertThat(Encoded.of(upsideDown, Encoded.COLOR, FormatFamily.BC).levels()).hasSize(3);
    assertThat(Encoded.of(upsideDown, Encoded.COLOR, FormatFamily.BC).warnings()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"etc1s", "uastc zstd"})
  void aFullBasisChainIsTranscodedLevelByLevel(String codec) {
    ByteBuffer full = basis(codec, 4);
    ByteBuffer partial = basis(codec, 2);
    for (FormatFamily family : FormatFamily.values()) {
      Encoded texture = Encoded.of(full, Encoded.BLEND, family);
      assertThat(texture.format()).isEqualTo(family.format(true));
      assertThat(texture.warnings()).singleElement().asString().startsWith("is an array of 2");
      for (int level = 0; level < 4; level++) {
        assertThat(distance(texture.decoded(level), level(level))).isLessThan(12);
      }
      assertThat(Encoded.of(full, Encoded.BLEND, family, 5).levels())
          .isEqualTo(texture.levels().subList(1, 4));
      assertThat(
              distance(
                  Encoded.of(partial, Encoded.BLEND, family).smallest(), new int[] {COLOURS[0]}))
          .isLessThan(12);
    }
    assertThat(Encoded.of(full, Encoded.COLOR, FormatFamily.BC).format())
        .isEqualTo(PixelFormat.BC1);
  }

  private static ByteBuffer basis(String codec, int levels) {
    Ktx2File file = new Ktx2File(Ktx2File.RGBA8, 10, 8, levels, 2, 1);
    for (int level = 0; level < levels; level++) {
      file.set(level, bytes(level(level)));
    }
    return file.write(codec);
  }

  private static int[] level(int level) {
    return texels(10 >> level, 8 >> level, (x, y) -> COLOURS[level]);
  }
}
