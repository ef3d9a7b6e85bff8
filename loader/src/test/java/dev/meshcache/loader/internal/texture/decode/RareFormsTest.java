package dev.meshcache.loader.internal.texture.decode;

import static dev.meshcache.loader.internal.texture.decode.BadImagesTest.assertRefused;
import static dev.meshcache.loader.internal.texture.decode.BadImagesTest.putChunk;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.ascii;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.dds;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.decode;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.little;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files of two texels, in forms that few writers use. Colours are in the order of CSS. */
class RareFormsTest {
  @ParameterizedTest
  @CsvSource({
    "12, 1, 0, 010203 040506, 40, 030201FF 060504FF",
    "12, 8, 0, 010203 040506, 01FF, 060504FF 000000FF",
    "40, 8, 0, 01020300, 00C8, 030201FF 000000FF",
    "64, 4, 0, 01020300 04050600, 1F, 060504FF 000000FF",
    "12, 24, 0, EEEE, 010203 040506, 030201FF 060504FF",
    "40, 24, 0, EEEE, 010203 040506, 030201FF 060504FF",
    "124, 32, 0, EEEEEEEE, 01020300 04050600, 030201FF 060504FF",
    "40, 16, 3, 00F80000 E0070000 1F000000 EEEE, 00F8 E007, FF0000FF 00FF00FF",
    "56, 16, 3, 000F0000 F0000000 0F000000 00F00000, 3412 7856, 22334411 66778855"
  })
  void bmp(int info, int bits, int compression, String between, String row, String colours) {
    // Masks follow the first 40 bytes, however long the header is.
    int end = compression == 3 ? 54 : 14 + info;
    int start = end + hex(between).length;
    ByteBuffer file = little(start + hex(row).length).put(ascii("BM")).position(10);
    file.putInt(start).putInt(info);
    if (info == 12) {
      file.putChar((char) 2).putChar((char) 1).putInt(1 | bits << 16);
    } else {
      file.putInt(2).putInt(1).putInt(1 | bits << 16).putInt(compression);
    }
    assertColours(file.put(end, hex(between)).put(start, hex(row)), colours);
  }

  @ParameterizedTest
  @CsvSource({
    "2, 32, 0, 0000 0000 00, 01020300 04050600, 030201FF 060504FF",
    "2, 32, 0, 0000 0000 00, 01020300 04050607, 03020100 06050407",
    "2, 32, 8, 0000 0000 00, 01020300 04050600, 03020100 06050400",
    "2, 16, 1, 0000 0000 00, 1F80 1F00, 0000FFFF 0000FF00",
    "2, 16, 1, 0000 0000 00, 007C 1F00, FF0000FF 0000FFFF",
    "2, 16, 0, 0000 0000 00, 1F80 1F00, 0000FFFF 0000FFFF",
    "2, 24, 0, 0000 0100 18, EEEEEE 010203 040506, 030201FF 060504FF",
    "1, 8, 0, 0200 0200 18, 010203 040506 03 02, 060504FF 030201FF",
    "1, 16, 0, 0001 0100 20, 01020304 0001 0000, 03020104 000000FF",
    "9, 8, 1, 0000 0200 10, 1F80 007C 01 00 01, 0000FFFF FF000000",
    "3, 16, 8, 0000 0000 00, 1020 3040, 10101020 30303040",
    "11, 8, 0, 0000 0000 00, 81 10, 101010FF 101010FF"
  })
  void tga(int type, int bits, int attributes, String map, String data, String colours) {
    ByteBuffer file = little(18 + hex(data).length).put(3, hex(map)).put(18, hex(data));
    file.put(1, (byte) (file.get(7) == 0 ? 0 : 1)).put(2, (byte) type).putInt(12, 2 | 1 << 16);
    assertColours(file.put(16, (byte) bits).put(17, (byte) attributes), colours);
  }

  @ParameterizedTest
  @CsvSource({
    "8, 3, 010203, '', 00C8, 010203FF 000000FF",
    "8, 3, 010203, 101010, 0001, 01020310 000000FF",
    "8, 6, '', 000100020003, 01020304 05060708, 01020304 05060708",
    "8, 2, 00, 000100020003, 010203 040506, 01020300 040506FF",
    "8, 0, '', 01, 0102, 010101FF 020202FF",
    "16, 4, '', 1010, 10102020 30304040, 10101020 30303040",
    "16, 0, '', 1010, 1010 2020, 10101000 202020FF"
  })
  void pngWithOrWithoutItsEnd(
      byte bits, byte type, String palette, String transparency, String row, String colours)
      throws IOException {
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    try (DeflaterOutputStream out = new DeflaterOutputStream(data)) {
      out.write(hex("00" + row));
    }
    ByteBuffer file = ByteBuffer.allocate(200).put(ascii("\u0089PNG\r\n\u001A\n"));
    putChunk(file, "IHDR", ByteBuffer.allocate(13).putInt(2).putInt(1).put(bits).put(type).array());
    putChunk(file, "PLTE", hex(palette));
    putChunk(file, "tRNS", hex(transparency));
    // A chunk that is not read, with a wrong checksum.
    file.putInt(0).put(ascii("tEXt")).putInt(0);
    putChunk(file, "IDAT", data.toByteArray());
    putChunk(file, "IEND", new byte[0]);
    for (int lost : new int[] {0, 7, 12}) {
      assertColours(file.slice(0, file.position() - lost), colours);
    }
  }

  @Test
  void aDdsPitchCountsIfTheFileHasRoomForIt() {
    ByteBuffer padded = dds("61", 1, 2, 1, hex("01EEEEEE 02EEEEEE")).putInt(8, 8).putInt(20, 4);
    assertColours(padded, "010000FF 020000FF");
    assertColours(padded.slice(0, padded.limit() - 6), "010000FF EE0000FF");
    assertColours(padded.putInt(8, 0), "010000FF EE0000FF");
  }

  @Test
  void aDdsLevelCountBindsOnlyWithItsFlag() {
    ByteBuffer file = dds("61", 2, 1, 2, hex("0102"));
    assertColours(file, "010000FF 020000FF");
    assertRefused(file.putInt(8, 0x20000), "cut short");
  }

  private static void assertColours(ByteBuffer file, String colours) {
    assertThat(Arrays.stream(decode(file)).map(Integer::reverseBytes).mapToObj("%08X"::formatted))
        .containsExactly(colours.split(" "));
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }
}
