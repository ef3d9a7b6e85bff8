package dev.meshcache.loader.internal.freshness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OriginTest {
  private static final Content ABC = Content.of(StandardCharsets.UTF_8.encode("abc"));
  private static final byte[] BYTES =
      Origin.of("i/1", "?o", "2", ABC, Map.of("é", Content.ABSENT)).bytes();

  @Test
  void versionOneIsSpelledAsDocumented() {
    assertThat(HexFormat.of().formatHex(BYTES))
        .isEqualTo(
            "01"
                + "03000000692f31"
                + "020000003f6f"
                + "0100000032"
                + "0300000000000000"
                + "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
                + "01000000"
                + "02000000c3a9"
                + "ffffffffffffffff"
                + "00".repeat(32));
    assertThat(Origin.parse(BYTES).reference(0)).isEqualTo("é");
    assertThat(Origin.parse(BYTES).source().matches(ABC)).isTrue();
  }

  @Test
  void everyTruncationAHugeCountAndALaterVersionAreAMiss() {
    for (int length = 0; length < BYTES.length; length++) {
      assertThat(Origin.parse(Arrays.copyOf(BYTES, length))).isNull();
    }
    for (int at : new int[] {0, 4, 62}) {
      byte[] changed = BYTES.clone();
      changed[at] = 0x7F;
      assertThat(Origin.parse(changed)).isNull();
    }
  }
}
