package dev.meshcache.internal.store.write;

import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.read.MappedSegment;
import dev.meshcache.internal.store.read.MappedSegments;
import dev.meshcache.internal.store.segment.Put;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Points slots at written entries, in the order of their reservations. Whichever thread comes first
 * publishes what all have waiting, under one taking of the write lock. Runs under the writer's
 * lock.
 */
final class Publisher implements CatalogWriter.Change<Catalog> {
  private final StoreDirectory directory;
  private final CatalogWriter catalogs;
  private final MappedSegments mappings;

  // All are in one segment.
  private final Deque<Reservation> waiting = new ArrayDeque<>();
  private final List<Reservation> batch = new ArrayList<>();

  Publisher(StoreDirectory directory, CatalogWriter catalogs, MappedSegments mappings) {
    this.directory = directory;
    this.catalogs = catalogs;
    this.mappings = mappings;
  }

  /**
   * Returns null if the first entry does not fit. The caller must {@link Reservation#write} the
   * others.
   */
  @Nullable Reservation reserve(
      OwnedSegment segment, List<Put> puts, Forecast coming, @Nullable Lease lease) {
    try {
      if (!segment.appender.fits(puts.get(0))) {
        return null;
      }
      Reservation reservation = new Reservation(segment, puts, coming, lease, waiting.peekLast());
      waiting.add(reservation);
      return reservation;
    } catch (RuntimeException | Error e) {
      segment.markFailed();
      throw e;
    }
  }

  /** Waits for every reservation, and publishes it. Comes before a segment is let go. */
  void drain() {
    if (!waiting.isEmpty()) {
      waiting.getLast().awaitSettled();
      publishSettled();
    }
  }

  /** Throws nothing: each reservation is told its own failure. */
  void publishSettled() {
    while (!waiting.isEmpty() && waiting.element().isSettled()) {
      Reservation next = waiting.remove();
      next.segment.appender.written(next.values);
      if (next.failure != null) {
        next.segment.markFailed();
      }
      if (!next.segment.hasFailed()) {
        batch.add(next);
      }
    }
    try {
      if (!batch.isEmpty()) {
        catalogs.locked(this);
      }
    } catch (IOException | RuntimeException | Error e) {
      for (Reservation reservation : batch) {
        reservation.failure = reservation.published.isEmpty() ? e : null;
      }
    } finally {
      batch.clear();
    }
  }

  @Override
  public Catalog apply(Catalog first) throws IOException {
    OwnedSegment segment = batch.get(0).segment;
    if (segment.rowIn(first) < 0) {
      segment.markFailed();
      directory.deleteUnlisted(first.id, first.segments);
      return first;
    }
    first.segments.usedBytes(segment.rowIn(first), segment.file.usedBytes());
    Catalog catalog = first;
    for (Reservation reservation : batch) {
      // Only under the lock is the file sure to be there.
      Lease lease = reservation.lease;
      MappedSegment mapping = lease == null ? null : mappings.get(first.id, segment.number, lease);
      List<Written> written = new ArrayList<>(reservation.puts.size());
      for (Put put : reservation.puts) {
        Written last =
            publish(
                catalog, put, reservation.locations[written.size()], mapping, reservation.coming);
        written.add(last);
        catalog = last.catalog();
      }
      reservation.published = written;
    }
    return catalog;
  }

  private Written publish(
      Catalog current, Put put, long location, @Nullable MappedSegment mapping, Forecast coming)
      throws IOException {
    Catalog catalog = current;
    long hash = Key.hash(put.key, catalog.id);
    int slot = catalog.claim(hash);
    if (slot < 0) {
      catalog = catalogs.install(catalog.grown(coming.entries()));
      slot = catalog.claim(hash);
    }
    long old = catalog.location(slot);
    // The very same bytes again leave nothing to change, and nothing to force.
    if (old != location) {
      catalog.publish(slot, location);
    }
    if (put.data.texture()) {
      catalog.markTexture(slot);
    }
    CrashPoints.reach("published");
    return new Written(
        catalog, slot, location, hash, mapping, old != Location.NONE && old != location);
  }
}
