package dev.meshcache.internal.store.catalog;

import dev.meshcache.internal.bytes.Mappings;
import dev.meshcache.internal.bytes.OwnedBuffer;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Follows the newest generation of a store's catalog. It takes no lock and changes no file. */
public final class CurrentCatalog {
  private static final int ATTEMPTS = 100;

  /** A mapped catalog and its file, or else what is wrong with it, if it is more than absent. */
  private record Found(
      @Nullable Catalog catalog, @Nullable Object file, @Nullable StoreFailure problem) {}

  private final StoreDirectory directory;
  private final boolean writable;
  // Null where a user's thread may read a catalog, which it may do at any time.
  private final @Nullable List<OwnedBuffer> owned;

  // Not an AtomicReference, whose VarHandle a fresh JVM takes two milliseconds to make.
  private volatile Found found = new Found(null, null, null);

  // That of found, one load nearer for a resident hit.
  private volatile @Nullable Catalog catalog;

  // Made by the first miss.
  private volatile @Nullable StoreFailure absent;

  private volatile boolean everFound;
  private volatile boolean earlierLeft;

  public CurrentCatalog(StoreDirectory directory, boolean writable) {
    this(directory, writable, null);
  }

  private CurrentCatalog(
      StoreDirectory directory, boolean writable, @Nullable List<OwnedBuffer> owned) {
    this.directory = directory;
    this.writable = writable;
    this.owned = owned;
  }

  /** Returns one for a writer that no user can reach, and that calls {@link #unmapAll}. */
  public static CurrentCatalog unshared(StoreDirectory directory) {
    return new CurrentCatalog(directory, true, new CopyOnWriteArrayList<>());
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

  /** Returns whether the directory has had a catalog while this object has followed it. */
  public boolean everFound() {
    return everFound;
  }

  /**
   * Deletes the emptied generations that are still there, as on Windows if they were mapped when
   * they were replaced. Makes no system call unless one has been seen.
   */
  public void deleteRetired() {
    Catalog newest = writable && earlierLeft ? checked() : null;
    if (newest != null && !newest.header.pending()) {
      earlierLeft = false;
      for (Path file : directory.catalogsBefore(newest.generation)) {
        if (!file.toFile().delete()) {
          earlierLeft = true;
        }
      }
    }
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
        if (owned == null && before.catalog != null && before.catalog != now.catalog) {
          before.catalog.leaveToCollector();
        }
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
      everFound = true;
      if (generations.size() > 1) {
        earlierLeft = true;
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
        return map(file, writable);
      } catch (IOException maybeReadOnly) {
        return map(file, false);
      }
    } catch (IOException e) {
      throw StoreFailure.of("the catalog cannot be read", e);
    }
  }

  private ByteBuffer map(Path file, boolean forWriting) throws IOException {
    if (owned == null) {
      return Mappings.map(file, forWriting);
    }
    OwnedBuffer mapping = OwnedBuffer.map(file, forWriting);
    owned.add(mapping);
    return mapping.bytes();
  }

  /** Unmaps every generation of one that is {@link #unshared}. No thread may use one again. */
  public void unmapAll() {
    close();
    for (OwnedBuffer mapping : Objects.requireNonNull(owned)) {
      mapping.close();
    }
  }

  public synchronized void close() {
    replace(found, new Found(null, null, null));
  }
}
