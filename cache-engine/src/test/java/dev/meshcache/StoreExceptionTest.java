package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.internal.store.layout.StoreFailure;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StoreExceptionTest {
  @Test
  void everyFailureHasItsPublicReason() {
    assertThat(
            Stream.of(StoreFailure.Reason.values())
                .map(reason -> new StoreException(new StoreFailure(reason, "")).reason()))
        .containsExactly(StoreException.Reason.values());
  }
}
