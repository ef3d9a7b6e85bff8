package dev.meshcache.internal.store.write;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.layout.SegmentTable.Fill;
import dev.meshcache.internal.store.layout.SegmentTable.Row;
import dev.meshcache.internal.store.layout.SegmentTable.State;
import dev.meshcache.internal.store.read.Counters;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The segments that a writer owns: the one it fills, and those on their way to being clean. */
final class OwnedSegments {
  private static final int MAX_RELEASING = 8;
  private static final long SMALL_BACKLOG_BYTES = 64 << 20;
  private static final long IDLE_NS = TimeUnit.SECONDS.toNanos(1);

  private final CatalogWriter catalogs;
  private final Counters counters;
  private final Deque<OwnedSegment> releasing = new ArrayDeque<>();
  private @Nullable OwnedSegment open;
  private @Nullable Throwable unsynced;
  private long lastPutNs = System.nanoTime();

  OwnedSegments(CatalogWriter catalogs, Counters counters) {
    this.counters = counters;
    this.catalogs = catalogs;
  }

  @Nullable OwnedSegment open() {
    return open;
  }

  void touch() {
    lastPutNs = System.nanoTime();
  }

  /**
   * Holds a writer back that makes segments faster than the disk takes them. The small ones of a
   * young store are let off, while they are a small part of the budget.
   */
  void awaitRoom(long budget) throws IOException {
    long backlog = 0;
    for (OwnedSegment segment : releasing) {
      backlog += segment.fileBytes;
    }
    finishReleases(backlog <= Math.min(SMALL_BACKLOG_BYTES, budget / 16) ? MAX_RELEASING - 1 : 1);
  }

  void discardOpen() throws IOException {
    OwnedSegment segment = open;
    open = null;
    if (segment != null) {
      segment.close();
    }
  }

  boolean isIdle() {
    return System.nanoTime() - lastPutNs > IDLE_NS;
  }

  /** Marks the segments clean that have been forced. */
  void tick() throws IOException {
    finishReleases(Integer.MAX_VALUE);
  }

  void replaceOpen(@Nullable OwnedSegment next) throws IOException {
    OwnedSegment segment = open;
    open = next;
    release(segment);
  }

  void release(@Nullable OwnedSegment segment) throws IOException {
    if (segment != null && segment.isIntact()) {
      segment.beginRelease();
      releasing.add(segment);
    } else if (segment != null) {
      segment.close();
    }
  }

  /** Marks forced segments clean, waiting until at most {@code allowed} are still being forced. */
  private void finishReleases(int allowed) throws IOException {
    while (!releasing.isEmpty() && (releasing.size() > allowed || releasing.element().isForced())) {
      OwnedSegment segment = releasing.remove();
      try {
        Fill fill = awaitRelease(segment);
        CrashPoints.reach("segment forced");
        // A store that was deleted meanwhile is not made again just for this.
        if (fill != null && segment.isIntact()) {
          catalogs.locked(catalog -> markClean(catalog, segment, fill));
        }
      } finally {
        segment.close();
      }
    }
  }

  /** Returns null if the force failed. That fails no put, whose model is there for all to read. */
  private @Nullable Fill awaitRelease(OwnedSegment segment) {
    try {
      return segment.awaitRelease();
    } catch (IOException | RuntimeException | Error e) {
      // Nothing is lost with a segment that was deleted meanwhile.
      if (segment.isIntact()) {
        unsynced = unsynced == null ? e : unsynced;
        counters.failed("could not force a segment to disk", e);
      }
      return null;
    }
  }

  /** Returns why a segment could not be forced, if one could not. */
  @Nullable Throwable unsynced() {
    return unsynced;
  }

  private static Catalog markClean(Catalog catalog, OwnedSegment segment, Fill fill) {
    int index = segment.rowIn(catalog);
    Row row = index < 0 ? null : catalog.segments.get(index);
    if (row != null) {
      catalog.segments.put(row.with(State.CLEAN, fill));
    }
    return catalog;
  }

  void releaseAll() throws IOException {
    replaceOpen(null);
    finishReleases(0);
  }

  /** For what a failure of {@link #releaseAll} has left. */
  void closeUnreleased() throws IOException {
    while (!releasing.isEmpty()) {
      OwnedSegment unmarked = releasing.remove();
      awaitRelease(unmarked);
      unmarked.close();
    }
  }
}
