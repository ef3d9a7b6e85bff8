package dev.meshcache.internal.store.write;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.read.Counters;
import dev.meshcache.internal.store.read.ResidentSweeper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

/**
 * Gets the disk space of a writer's evicted and cleared segments back. That takes unmapping them,
 * and on Windows, which refuses to delete a mapped file, deleting them again afterwards.
 */
final class DeletedSegments {
  private static final long RETRY_NS = TimeUnit.SECONDS.toNanos(1);

  private final StoreDirectory directory;
  private final CurrentCatalog current;
  private final CatalogWriter catalogs;
  private final ResidentSweeper sweeper;
  private final Counters counters;
  private final Queue<Set<Integer>> toRetire = new ConcurrentLinkedQueue<>();

  private volatile boolean mayRemain;
  private long nextTry = System.nanoTime();

  DeletedSegments(
      StoreDirectory directory,
      CurrentCatalog current,
      CatalogWriter catalogs,
      ResidentSweeper sweeper,
      Counters counters) {
    this.counters = counters;
    this.directory = directory;
    this.current = current;
    this.catalogs = catalogs;
    this.sweeper = sweeper;
  }

  void add(Set<Integer> numbers) {
    if (!numbers.isEmpty()) {
      toRetire.add(numbers);
      mayRemain = true;
    }
  }

  /** Lets go of their mappings, and returns whether there were any. Needs no lock. */
  boolean retire() {
    boolean any = false;
    for (Set<Integer> numbers = toRetire.poll(); numbers != null; numbers = toRetire.poll()) {
      try {
        sweeper.retire(numbers);
      } catch (RuntimeException | OutOfMemoryError e) {
        // The put has succeeded, and the store's thread sweeps too.
        counters.failed("could not let go of an evicted segment", e);
      }
      any = true;
    }
    if (any) {
      sweeper.collector().keepWithinBound();
    }
    return any;
  }

  /** Returns whether a collection has ended any of their mappings. Needs no lock. */
  boolean collect() {
    return sweeper.collector().freeDisk();
  }

  /** This and the following run under the writer's lock. */
  void deleteRefused() {
    nextTry = System.nanoTime() + RETRY_NS;
    try {
      if (mayRemain && remain()) {
        // No name comes back, so other writers need not wait while each is tried.
        for (Path file : catalogs.locked(now -> directory.unlisted(now.id, now.segments))) {
          file.toFile().delete();
        }
        mayRemain = remain();
      } else {
        mayRemain = false;
      }
    } catch (IOException | StoreFailure e) {
      // They are tried again, and by every writer that makes a segment.
    }
  }

  private boolean remain() {
    Catalog catalog = current.checked();
    return catalog != null && !directory.unlisted(catalog.id, catalog.segments).isEmpty();
  }

  void tick() {
    if (mayRemain && System.nanoTime() - nextTry >= 0) {
      deleteRefused();
    }
  }

  void close() {
    sweeper.retireAll();
    deleteRefused();
    if (mayRemain && sweeper.collector().hasBound() && collect()) {
      deleteRefused();
    }
  }
}
