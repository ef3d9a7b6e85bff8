package dev.meshcache.s3;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Waits for another machine, with growing random pauses, for a bounded time. */
final class Backoff {
  private static final Duration LIMIT = Duration.ofSeconds(90);
  private static final long MAX_PAUSE_MS = 4_000;

  private final long deadline = System.nanoTime() + LIMIT.toNanos();
  private long pauseMs = 100;

  /** Pauses, or throws the message as a conflict once the time is up. */
  void pause(String otherwise) {
    if (System.nanoTime() - deadline > 0) {
      throw new SharingException(SharingException.Reason.CONFLICT, otherwise);
    }
    try {
      Thread.sleep(ThreadLocalRandom.current().nextLong(pauseMs));
    } catch (InterruptedException e) {
      throw SharingException.interrupted();
    }
    pauseMs = Math.min(2 * pauseMs, MAX_PAUSE_MS);
  }
}
