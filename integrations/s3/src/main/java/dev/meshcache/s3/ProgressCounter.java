package dev.meshcache.s3;

import java.util.function.LongConsumer;

/** Adds up the bytes that workers move, and tells the listener one call at a time. */
final class ProgressCounter implements LongConsumer {
  private final TransferProgress listener;
  private final long total;
  private long done;

  ProgressCounter(TransferProgress listener, long total) {
    this.listener = listener;
    this.total = total;
    listener.update(0, total);
  }

  @Override
  public synchronized void accept(long bytes) {
    done += bytes;
    listener.update(done, total);
  }
}
