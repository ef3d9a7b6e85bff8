package dev.meshcache.loader.internal.schedule;

import java.util.function.LongConsumer;

/**
 * Adds up the sizes of a batch's files that miss. Once the last file has been looked up, it passes
 * on what is still to be imported whenever that changes, down to 0. Thread-safe.
 */
final class WriteForecast {
  private final LongConsumer listener;
  private int filesToLookUp;
  private long comingBytes;
  private long reportedBytes;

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
      synchronized (WriteForecast.this) {
        if (lookedUp && bytes == 0) {
          // A load that was cancelled may still be looked up.
          return;
        }
        comingBytes += toWrite - bytes;
        bytes = toWrite;
        filesToLookUp -= lookedUp ? 0 : 1;
        lookedUp = true;
        if (filesToLookUp == 0 && comingBytes != reportedBytes) {
          reportedBytes = comingBytes;
          listener.accept(comingBytes);
        }
      }
    }
  }
}
