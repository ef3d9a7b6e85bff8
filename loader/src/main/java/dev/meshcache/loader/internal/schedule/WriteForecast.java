package dev.meshcache.loader.internal.schedule;

import java.util.function.LongConsumer;

/**
 * Adds up the sizes of a batch's files that miss. When the last file has been looked up, it passes
 * on those that are still to be imported, if there are any. Thread-safe.
 */
final class WriteForecast {
  private final LongConsumer listener;
  private int filesToLookUp;
  private long comingBytes;

  WriteForecast(int files, LongConsumer listener) {
    this.filesToLookUp = files;
    this.listener = listener;
  }

  /** Returns what follows one of the batch's files. */
  Share newShare() {
    return new Share();
  }

  /** One file's part of the forecast. */
  final class Share {
    private boolean lookedUp;
    private long bytes;

    /**
     * Sets what the file has yet to write: its size after a miss, and 0 once its load has ended.
     */
    void set(long toWrite) {
      long forecast;
      synchronized (WriteForecast.this) {
        comingBytes += toWrite - bytes;
        bytes = toWrite;
        forecast = !lookedUp && --filesToLookUp == 0 ? comingBytes : 0;
        lookedUp = true;
      }
      if (forecast > 0) {
        listener.accept(forecast);
      }
    }
  }
}
