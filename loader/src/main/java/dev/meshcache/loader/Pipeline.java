package dev.meshcache.loader;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.loader.LoadResult.Outcome;
import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.ModelFiles;
import dev.meshcache.loader.internal.source.Origin;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The parts of one cache, and the way of a hit through them. Misses go on to {@link Imports}. */
final class Pipeline {
  final Path directory;
  final AssetRoot root;
  final ImportOptions options;
  final ImportLimits limits;
  final Failures failures;
  final ModelStore store;
  final Importers importers;
  final Freshness freshness;
  final Residents residents;
  final AtomicLong restores = new AtomicLong();
  private @Nullable Imports imports;
  private volatile boolean closed;

  Pipeline(ModelCache.Builder settings) {
    directory = settings.directory;
    root = new AssetRoot(settings.assetRoot);
    options = settings.options;
    limits = settings.limits;
    failures = new Failures(settings.listener);
    importers = new Importers(settings.importers, settings.isolation);
    store = settings.store.open();
    freshness = new Freshness(root, options, limits, store);
    residents = new Residents(store);
  }

  /** Made on demand, so that a run of hits loads none of its classes. */
  synchronized Imports imports() {
    if (imports == null) {
      imports = new Imports(this);
    }
    return imports;
  }

  Load of(Path file) {
    String key = residents.keyOf(file);
    String name = file.toString();
    return new Load(
        name,
        file,
        null,
        importers.find(name),
        key != null ? key : root.likelyKey(file).concat(options.keySuffix()));
  }

  Load of(String name, ByteBuffer bytes) {
    String key = AssetRoot.MEMORY + name + options.keySuffix();
    return new Load(name, null, bytes.slice(), importers.find(name), key);
  }

  @Nullable Model peek(String key) {
    return StoreAccess.peek(store, key);
  }

  String keyOf(Path file) {
    return root.key(file).concat(options.keySuffix());
  }

  ModelFiles modelsUnder(Path folder) {
    return ModelFiles.under(folder, name -> importers.find(name) != null, directory);
  }

  LoadResult load(Load load) {
    LoadResult hit = restore(load);
    return hit != null ? hit : imports().await(load);
  }

  /** Returns the stored model if it is fresh. Otherwise leaves the load with its exact key. */
  @Nullable LoadResult restore(Load load) {
    LoadResult hit = serve(load, store.get(load.key));
    if (hit == null && load.file != null) {
      String exact = keyOf(load.file);
      if (!exact.equals(load.key)) {
        load.key = exact;
        load.stale = null;
        hit = serve(load, store.get(exact));
      }
    }
    return hit;
  }

  /** Returns the stored model as the load's result, unless it is null or stale. */
  @Nullable LoadResult serve(Load load, @Nullable Model stored) {
    Origin origin = stored == null ? null : Origin.parse(ModelAccess.origin(stored));
    if (stored == null || origin == null) {
      return null;
    }
    if ((load.stale != null && Arrays.equals(load.stale.bytes(), origin.bytes()))
        || !freshness.isFresh(load, origin, stored)) {
      load.stale = origin;
      return null;
    }
    residents.release(load.key);
    residents.name(load);
    restores.incrementAndGet();
    return LoadResult.of(load, Outcome.RESTORED, stored, origin);
  }

  boolean invalidate(String key) {
    imports().invalidate(key);
    residents.release(key);
    return store.remove(key);
  }

  void clear() {
    imports().invalidateAll();
    residents.clear();
    store.clear();
  }

  boolean isClosed() {
    return closed;
  }

  void close() {
    Imports started;
    synchronized (this) {
      closed = true;
      started = imports;
    }
    if (started != null) {
      started.invalidateAll();
    }
    residents.clear();
    try {
      store.close();
    } finally {
      importers.close();
    }
  }
}
