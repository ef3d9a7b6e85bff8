package dev.meshcache.loader.internal.importer.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecimalsTest {
  @Test
  void usualSpellingsGiveWhatTheJdkGives() {
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      double value = random.nextGaussian() * Math.pow(10, random.nextInt(9) - 2);
      for (String format : List.of("%.0f", "%f", "%e", "%.8E", "%.19f")) {
        String text = String.format(Locale.ROOT, format, value);
        double exact = Double.parseDouble(text);
        assertThat(Math.abs(parse(text) - exact))
            .as(text)
            .isLessThanOrEqualTo(text.length() > 19 ? 2 * Math.ulp(exact) : 0);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-", ".", "1e", "1e+", "e1", "1.2.3", "1f", "0x1p3", "1e1x", "--1"})
  void whatIsNoNumberIsNaN(String text) {
    assertThat(parse(text)).isNaN();
    assertThat(Decimals.parse(text)).isNaN();
  }

  private static double parse(String text) {
    return Decimals.parse(text.getBytes(StandardCharsets.UTF_8), 0, text.length());
  }
}
