package dev.meshcache.internal.store.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CheckedWordTest {
  @Test
  void anyDamageWithinOneByteFailsTheCheck() {
    new Random(1)
        .longs(200, 0, CheckedWord.MAX_VALUE)
        .forEach(
            value -> {
              long word = CheckedWord.of(value);
              assertThat(CheckedWord.isSound(word)).isTrue();
              assertThat(CheckedWord.value(word)).isEqualTo(value);
              assertThat(
                      IntStream.range(0, 8 * 255)
                          .filter(i -> CheckedWord.isSound(word ^ (i % 255 + 1L) << i / 255 * 8)))
                  .isEmpty();
            });
    assertThat(CheckedWord.isSound(0)).isFalse();
  }
}
