package dev.meshcache.loader.internal.load;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.loader.internal.freshness.Freshness;
import dev.meshcache.loader.internal.freshness.Origin;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.LoadRequest;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Serves a hit: the stored model, if it is fresh, or a pack's. Loads no class that only an import
 * needs.
 */
public final class Restorer {
  private final ModelStore store;
  private final PathResolver paths;
  private final Freshness freshness;
  private final ResidentModels residents;
  private final @Nullable MountedPacks packs;
  private final AtomicLong restores = new AtomicLong();

  public Restorer(
      ModelStore store,
      PathResolver paths,
      Freshness freshness,
      ResidentModels residents,
      @Nullable MountedPacks packs) {
    this.packs = packs;
    this.store = store;
    this.paths = paths;
    this.freshness = freshness;
    this.residents = residents;
  }

  /** Returns the model, or null after leaving the request with its exact key. */
  public @Nullable Model restore(LoadRequest request) {
    Path file = request.file();
    if (packs != null && file != null) {
      Model packed = restore(packs, file, request);
      if (packed != null || request.refusal() != null) {
        return packed;
      }
    }
    Model stored = StoreAccess.get(store, request.key(), request.lease());
    if (accept(request, stored)) {
      return stored;
    }
    String exact = file == null ? request.key() : paths.keyOf(file);
    if (exact.equals(request.key())) {
      return null;
    }
    request.correctKey(exact);
    stored = StoreAccess.get(store, exact, request.lease());
    return accept(request, stored) ? stored : null;
  }

  private @Nullable Model restore(MountedPacks from, Path file, LoadRequest request) {
    try {
      MountedPacks.Found found = from.find(file);
      if (found == null) {
        return null;
      }
      request.correctKey(found.key());
      residents.usePacked(file, found);
      restores.incrementAndGet();
      return found.model();
    } catch (RuntimeException thrown) {
      // Catching the failure's own class would load it for every hit.
      if (!(thrown instanceof ImportFailure refusal)) {
        throw thrown;
      }
      request.refuse(refusal);
      return null;
    }
  }

  /** Returns whether a stored model is fresh, and if so counts it and makes it the path's. */
  boolean accept(LoadRequest request, @Nullable Model stored) {
    Origin origin = Origin.of(stored);
    if (origin == null) {
      return false;
    }
    if (request.isMarkedStale(origin.bytes()) || !freshness.isFresh(request, origin, stored)) {
      request.markStale(origin.bytes());
      return false;
    }
    residents.useStored(request);
    restores.incrementAndGet();
    return true;
  }

  /** Returns a number by which files sort in the order of their stored bytes; 0 for a miss. */
  public long filePosition(Path file) {
    return StoreAccess.filePosition(store, paths.likelyKeyOf(file));
  }

  public long restores() {
    return restores.get();
  }
}
