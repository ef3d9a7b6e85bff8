package dev.meshcache.internal.store.write;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.layout.SegmentTable.Fill;
import dev.meshcache.internal.store.segment.Appender;
import dev.meshcache.internal.store.segment.SegmentFile;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** A segment that this store alone writes to, for as long as it holds the owner's lock. */
final class OwnedSegment {
  final long storeId;
  final int number;
  final SegmentFile file;
  final Appender appender;

  private final File path;
  final long fileBytes;
  private final FileLock ownership;
  private int row = -1;
  private boolean failed;
  private @Nullable FutureTask<Fill> release;

  OwnedSegment(long storeId, int number, Path path, SegmentFile file, FileLock ownership) {
    this.storeId = storeId;
    this.number = number;
    this.path = path.toFile();
    this.file = file;
    this.appender = new Appender(file);
    this.fileBytes = this.path.length();
    this.ownership = ownership;
  }

  /** Returns this segment's row, or -1 if it was evicted or cleared. */
  int rowIn(Catalog catalog) {
    row = catalog.id == storeId ? catalog.segments.find(number, row) : -1;
    return row;
  }

  /** After a failure its state is unknown, so it is written no more. */
  void markFailed() {
    failed = true;
  }

  boolean hasFailed() {
    return failed;
  }

  /** Returns whether at most a quarter of it is free. */
  boolean isNearlyFull() {
    return file.free().bytes() <= fileBytes / 4;
  }

  /** Returns whether no write has failed and the file is still there, whole. */
  boolean isIntact() {
    return !failed && fileBytes > 0 && path.length() == fileBytes;
  }

  /** Ends the writing, and forces the file on a thread of its own, so that puts go on meanwhile. */
  void beginRelease() {
    release =
        Background.start(
            "force",
            () -> {
              Fill fill = file.seal();
              file.force();
              return fill;
            });
  }

  boolean isForced() {
    return release != null && release.isDone();
  }

  /** Waits for the force. If that failed, the segment must not be called clean. */
  Fill awaitRelease() throws IOException {
    return Background.await(requireNonNull(release));
  }

  void close() throws IOException {
    try {
      file.close();
    } finally {
      if (ownership.isValid()) {
        ownership.release();
      }
    }
  }
}
