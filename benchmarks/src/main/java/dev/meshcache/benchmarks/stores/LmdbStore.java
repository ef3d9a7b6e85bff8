package dev.meshcache.benchmarks.stores;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.system.MemoryUtil.memAddress;
import static org.lwjgl.system.MemoryUtil.memGetAddress;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.file.Path;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.lmdb.LMDB;
import org.lwjgl.util.lmdb.MDBVal;

/**
 * LMDB with one read transaction that stays open, and unsynced writes that are laid out straight
 * into reserved space.
 */
final class LmdbStore implements MeshStore {
  /** One transaction for a batch, written through the mapping. */
  static final int MAPPED_BATCH = 0;

  /** One transaction for a batch, written by system calls. */
  static final int WRITTEN_BATCH = 1;

  /** One transaction for each model, so that others see it at once, as in meshcache. */
  static final int MAPPED_EACH = 2;

  private final ByteBuffer keyBytes = ByteBuffer.allocateDirect(256);
  private final MDBVal key = MDBVal.calloc().mv_data(keyBytes);
  private final MDBVal value = MDBVal.calloc();
  private final int writing;
  private final long environment;
  private final int database;
  private long reading;

  LmdbStore(Path directory, long bytes, int writing) {
    this.writing = writing;
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer handle = stack.mallocPointer(1);
      check(LMDB.mdb_env_create(handle));
      environment = handle.get(0);
      int flags = LMDB.MDB_NOTLS | LMDB.MDB_RDONLY;
      if (bytes > 0) {
        check(LMDB.mdb_env_set_mapsize(environment, 3 * bytes + (16 << 20)));
        flags = LMDB.MDB_NOTLS | LMDB.MDB_NOSYNC | LMDB.MDB_NOMEMINIT;
        flags |= writing == WRITTEN_BATCH ? 0 : LMDB.MDB_WRITEMAP;
      }
      check(LMDB.mdb_env_open(environment, directory.toString(), flags, 0b110_100_100));
      long transaction = begin(LMDB.MDB_RDONLY);
      IntBuffer number = stack.mallocInt(1);
      check(LMDB.mdb_dbi_open(transaction, (ByteBuffer) null, 0, number));
      database = number.get(0);
      if (bytes > 0) {
        check(LMDB.mdb_txn_commit(transaction));
      } else {
        reading = transaction;
      }
    }
  }

  @Override
  public Puts stage(MeshKey[] keys, Streams[] meshes) {
    int batch = writing == MAPPED_EACH ? 1 : keys.length;
    return () -> {
      for (int first = 0; first < keys.length; first += batch) {
        long transaction = begin(0);
        for (int i = first; i < first + batch; i++) {
          select(keys[i]);
          value.mv_size(FlatRecord.size(meshes[i]));
          check(LMDB.mdb_put(transaction, database, key, value, LMDB.MDB_RESERVE));
          FlatRecord.write(meshes[i], requireNonNull(value.mv_data()));
        }
        check(LMDB.mdb_txn_commit(transaction));
      }
    };
  }

  @Override
  public void sync() {
    check(LMDB.mdb_env_sync(environment, true));
  }

  @Override
  public boolean hit(MeshKey wanted) {
    return get(wanted) == LMDB.MDB_SUCCESS;
  }

  @Override
  public Buffer indices(MeshKey wanted) {
    check(get(wanted));
    return NativeRecord.indices(memGetAddress(value.address() + MDBVal.MV_DATA));
  }

  @Override
  public Streams read(MeshKey wanted) {
    check(get(wanted));
    return FlatRecord.read(requireNonNull(value.mv_data()));
  }

  @Override
  public void close() {
    if (reading != 0) {
      LMDB.mdb_txn_abort(reading);
    }
    LMDB.mdb_env_close(environment);
    key.free();
    value.free();
  }

  private int get(MeshKey wanted) {
    select(wanted);
    return LMDB.nmdb_get(reading, database, key.address(), value.address());
  }

  private void select(MeshKey wanted) {
    keyBytes.put(0, wanted.bytes);
    key.mv_size(wanted.bytes.length);
  }

  private long begin(int flags) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer handle = stack.mallocPointer(1);
      check(LMDB.mdb_txn_begin(environment, 0, flags, handle));
      return memGetAddress(memAddress(handle));
    }
  }

  private static void check(int status) {
    if (status != LMDB.MDB_SUCCESS) {
      throw new IllegalStateException("LMDB: " + LMDB.mdb_strerror(status));
    }
  }
}
