package dev.meshcache.internal.store.catalog;

import dev.meshcache.internal.bytes.Mappings;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows the newest generation of a store's catalog. It takes no lock and writes nothing. */
public final class CurrentCatalog {
  private static final int ATTEMPTS = 100;

  /** A mapped catalog and its file, or else what is wrong with it, if it is more than absent. */
  private record Found(
      @Nullable Catalog catalog, @Nullable Object file, @Nullable StoreFailure problem) {}

  private final StoreDirectory directory;
  private final boolean writable;

  // Not an AtomicReference, whose VarHandle a fresh JVM takes two milliseconds to make.
  private volatile Found found = new Found(null, null, null);

  // That of found, one load nearer for a resident hit.
  private volatile @Nullable Catalog catalog;

  // Made by the first miss.
  private volatile @Nullable StoreFailure absent;

  public CurrentCatalog(StoreDirectory directory, boolean writable) {
    this.directory = directory;
    this.writable = writable;
  }

  /** Returns the catalog as last seen, with no I/O. It may have been retired since. */
  public @Nullable Catalog get() {
    return catalog;
  }

  /** Returns the catalog, looking for a newer one if this one says that there may be one. */
  public @Nullable Catalog live() {
    Catalog known = catalog;
    return known != null && !known.header.moving() ? known : refresh();
  }

  /** Like {@link #live}, and also notices a file that was deleted or replaced. One system call. */
  public @Nullable Catalog checked() {
    Found known = found;
    return isCurrent(known) ? known.catalog() : refresh();
  }

  /** Returns why a key that has no slot is missing. */
  public StoreFailure problem() {
    StoreFailure problem = found.problem;
    if (problem != null) {
      return problem;
    }
    problem = absent;
    if (problem == null) {
      problem = new StoreFailure(StoreFailure.Reason.ABSENT, "not in the store " + directory.root);
      absent = problem;
    }
    return problem;
  }

  private boolean isCurrent(Found known) {
    Catalog catalog = known.catalog();
    return catalog != null
        && !catalog.header.moving()
        && Objects.equals(
            known.file(), StoreDirectory.identity(directory.catalog(catalog.generation)));
  }

  public @Nullable Catalog refresh() {
    while (true) {
      Found before = found;
      Found now = look(before);
      // A slower thread must not put an older generation back.
      if (replace(before, now)) {
        return now.catalog();
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // An equal one may have been found since.
  private synchronized boolean replace(Found before, Found now) {
    if (found != before) {
      return false;
    }
    catalog = now.catalog;
    found = now;
    return true;
  }

  private Found look(Found before) {
    for (int attempt = 1; ; attempt++) {
      List<Long> generations = directory.generations();
      if (generations.isEmpty()) {
        // A listing can miss both names while one generation replaces another.
        if (attempt == 1 && directory.hasSegments()) {
          continue;
        }
        return new Found(
            null,
            null,
            attempt == 1
                ? null
                : StoreFailure.damaged(directory.root + ": the catalog is missing"));
      }
      long generation = generations.get(generations.size() - 1);
      Path file = directory.catalog(generation);
      Object identity = StoreDirectory.identity(file);
      Catalog known = before.catalog();
      if (known != null
          && known.generation == generation
          && Objects.equals(identity, before.file())) {
        return before;
      }
      try {
        return new Found(new Catalog(map(file), generation), identity, null);
      } catch (StoreFailure failure) {
        if (attempt == ATTEMPTS || generations.equals(directory.generations())) {
          return new Found(null, null, failure.in(file));
        }
      }
    }
  }

  private ByteBuffer map(Path file) {
    try {
      try {
        return Mappings.map(file, writable);
      } catch (IOException maybeReadOnly) {
        return Mappings.map(file, false);
      }
    } catch (IOException e) {
      throw new StoreFailure(StoreFailure.Reason.IO, "the catalog cannot be read: " + e, e);
    }
  }

  public synchronized void close() {
    replace(found, new Found(null, null, null));
  }
}
