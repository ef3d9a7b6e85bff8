package dev.meshcache.internal.store.write;

import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.segment.Put;
import dev.meshcache.internal.store.segment.SegmentFile.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Entries that have their places in a segment, on their way to being written and published. */
final class Reservation {
  final OwnedSegment segment;
  final Forecast coming;
  final @Nullable Lease lease;
  final List<Put> puts = new ArrayList<>();
  final long[] locations;
  final List<Value> values = new ArrayList<>();

  private final Semaphore settled = new Semaphore(0);
  private @Nullable Reservation previous;

  // Set by the writing thread before it is settled, and after that under the writer's lock.
  @Nullable Throwable failure;
  List<Written> published = List.of();

  /** Reserves room for the first entry, which must fit, and for as many more as do. */
  Reservation(
      OwnedSegment segment,
      List<Put> wanted,
      Forecast coming,
      @Nullable Lease lease,
      @Nullable Reservation previous) {
    this.lease = lease;
    this.segment = segment;
    this.coming = coming;
    this.previous = previous;
    this.locations = new long[wanted.size()];
    for (Put put : wanted) {
      if (!puts.isEmpty() && !segment.appender.fits(put)) {
        break;
      }
      locations[puts.size()] = Location.of(segment.number, segment.appender.reserve(put, values));
      puts.add(put);
    }
    segment.file.prepare(values);
  }

  /**
   * Copies the bytes, with no lock. Then waits for the earlier ones, whose records these may share.
   */
  void write() {
    try {
      segment.file.write(values);
      CrashPoints.reach("entry written");
    } catch (IOException | RuntimeException | Error e) {
      failure = e;
    }
    if (previous != null) {
      previous.awaitSettled();
      previous = null;
    }
    settled.release(Integer.MAX_VALUE);
  }

  /** Returns whether this and all earlier ones have been written, or have failed. */
  boolean isSettled() {
    return settled.availablePermits() > 0;
  }

  void awaitSettled() {
    settled.acquireUninterruptibly();
  }

  /**
   * Returns where the entries went: nowhere if the segment was lost, so that they must be put
   * again.
   */
  List<Written> result() throws IOException {
    if (failure != null) {
      throw Background.rethrow(failure);
    }
    return published;
  }
}
