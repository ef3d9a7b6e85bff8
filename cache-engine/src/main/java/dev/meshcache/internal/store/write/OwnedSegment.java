package dev.meshcache.internal.store.write;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.SegmentTable.Fill;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** A segment that this store alone writes to, for as long as it holds the owner's lock. */
final class OwnedSegment {
  final long storeId;
  final int number;
  final SegmentFile file;

  private final Path path;
  private final long fileBytes;
  private final FileLock ownership;
  private int row = -1;
  private boolean failed;
  private @Nullable FutureTask<Fill> release;

  OwnedSegment(long storeId, int number, Path path, SegmentFile file, FileLock ownership) {
    this.storeId = storeId;
    this.number = number;
    this.path = path;
    this.file = file;
    this.fileBytes = path.toFile().length();
    this.ownership = ownership;
  }

  /** Returns this segment's row, or -1 if it was evicted or cleared. */
  int rowIn(Catalog catalog) {
    row = catalog.id == storeId ? catalog.segments.find(number, row) : -1;
    return row;
  }

  /** Writes the first entry, which must fit, and as many more as do. Returns their locations. */
  long[] append(List<Put> puts) {
    long[] locations = new long[puts.size()];
    int count = 0;
    for (Put put : puts) {
      if (count > 0 && !file.fits(put.key, put.data)) {
        break;
      }
      locations[count++] = Location.of(number, file.append(put.key, put.data));
    }
    return Arrays.copyOf(locations, count);
  }

  void markFailed() {
    failed = true;
  }

  /** Returns whether no write has failed and the file is still there, whole. */
  boolean isIntact() {
    return !failed && fileBytes > 0 && path.toFile().length() == fileBytes;
  }

  /** Ends the writing, and forces the file on a thread of its own, so that puts go on meanwhile. */
  void beginRelease() {
    Fill fill = file.seal();
    release =
        new FutureTask<>(
            () -> {
              file.force();
              return fill;
            });
    Thread thread = new Thread(release, "meshcache-force");
    thread.setDaemon(true);
    thread.start();
  }

  boolean isForced() {
    return release != null && release.isDone();
  }

  /** Waits for the force. Returns null if it failed, and the segment must not be called clean. */
  @Nullable Fill awaitRelease() {
    try {
      return requireNonNull(release).get();
    } catch (ExecutionException | InterruptedException e) {
      return null;
    }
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
