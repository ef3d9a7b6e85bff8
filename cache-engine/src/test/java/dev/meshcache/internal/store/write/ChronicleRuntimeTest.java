package dev.meshcache.internal.store.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.testing.ChildJvm;
import org.junit.jupiter.api.Test;

class ChronicleRuntimeTest {
  public static void main(String[] args) {
    System.out.println("before " + System.getProperty("chronicle.analytics.disable"));
    ChronicleRuntime.segments();
    System.out.println("after " + System.getProperty("chronicle.analytics.disable"));
  }

  /** The analytics jar itself calls a third party, so no test may run with it. */
  @Test
  void analyticsAreSwitchedOffBeforeChronicleStarts() {
    assertThat(ChildJvm.of(ChronicleRuntimeTest.class).flags("-verbose:class").output())
        .contains("before null", "after true")
        .doesNotContain("net.openhft.chronicle.core.Jvm ", "AnalyticsFacade");
  }
}
