package dev.meshcache.benchmarks.stores;

import java.nio.Buffer;
import java.nio.file.Path;

/** A store of one-mesh models, for one thread. A result is valid until the next call. */
public interface MeshStore extends AutoCloseable {
  /** Opens the named store for reading. No class of another store is loaded. */
  static MeshStore open(String name, Path directory) throws Exception {
    return open(name, directory, 0, 0);
  }

  /** Makes the named store with room for this many models and bytes, or opens it if they are 0. */
  static MeshStore open(String name, Path directory, int models, long bytes) throws Exception {
    return switch (name) {
      case "meshcache",
          "meshcache-headers",
          "meshcache-plain",
          "meshcache-plain-each",
          "meshcache-chronicle",
          "meshcache-chronicle-each" ->
          new MeshcacheStore(directory, name);
      case "lmdb" -> new LmdbStore(directory, bytes, LmdbStore.MAPPED_BATCH);
      case "lmdb-write" -> new LmdbStore(directory, bytes, LmdbStore.WRITTEN_BATCH);
      case "lmdb-each" -> new LmdbStore(directory, bytes, LmdbStore.MAPPED_EACH);
      case "chronicle" -> new ChronicleStore(directory, models, bytes);
      case "rocksdb" -> new RocksStore(directory, models > 0);
      case "files" -> new FileStore(directory);
      default -> throw new IllegalArgumentException("there is no store named " + name);
    };
  }

  /** The puts of a batch, ready to be timed. */
  interface Puts {
    void run() throws Exception;
  }

  /** Turns the meshes into what this store's put takes, and returns the puts. */
  Puts stage(MeshKey[] keys, Streams[] meshes);

  /** Waits until everything that was put is on the disk. Only closing may follow. */
  void sync() throws Exception;

  /** Finds a model that was read before, by the cheapest call that yields its data. */
  boolean hit(MeshKey key) throws Exception;

  /** Finds a model as if for the first time, and returns its indices at their width. */
  Buffer indices(MeshKey key) throws Exception;

  Streams read(MeshKey key) throws Exception;

  @Override
  void close();
}
