package dev.meshcache.internal.store.segment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.testing.ChildJvm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("chronicle")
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
