package dev.meshcache.loader.internal.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WriteForecastTest {
  private final List<Long> heard = new ArrayList<>();
  private final WriteForecast forecast = new WriteForecast(3, heard::add);
  private final WriteForecast.Share a = forecast.newShare();
  private final WriteForecast.Share b = forecast.newShare();
  private final WriteForecast.Share c = forecast.newShare();

  @Test
  void theMissesArePassedOnWhenAllFilesAreLookedUpAndShrinkAsLoadsEnd() {
    a.set(100);
    b.set(20);
    assertThat(heard).isEmpty();

    c.set(0);
    a.set(0);
    b.set(0);

    assertThat(heard).containsExactly(120L, 20L, 0L);
  }

  @Test
  void hitsGiveNoForecast() {
    a.set(0);
    b.set(0);
    c.set(0);

    assertThat(heard).isEmpty();
  }

  @Test
  void whatIsImportedAlreadyIsLeftOut() {
    a.set(100);
    a.set(0);
    b.set(20);
    c.set(3);

    assertThat(heard).containsExactly(23L);
  }

  @Test
  void aFileThatMissesTwiceCountsOnce() {
    a.set(100);
    a.set(100);
    b.set(0);
    c.set(0);

    assertThat(heard).containsExactly(100L);
  }

  @Test
  void aLoadThatWasCancelledBeforeItsLookupCountsForNothing() {
    a.set(0);
    a.set(100);
    b.set(20);
    c.set(0);

    assertThat(heard).containsExactly(20L);
  }
}
