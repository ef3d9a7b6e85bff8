package dev.meshcache.internal.access;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.store.EntryStore;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.write.Leftovers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Writes stores for shipping. */
public final class Packs {
  private Packs() {}

  /** Makes a directory a pack of these models, replacing a pack that is there in one step. */
  public static void write(Path out, Map<String, Model> models) {
    write(out, ModelAccess.entries(models), settings(true, true));
  }

  /** Likewise, with the kind of segment that another store is set to. Returns the pack's size. */
  public static long write(Path out, Map<String, Model> models, ModelStore like) {
    EntryStore.Settings kinds = StoreAccess.entries(like).settings();
    return write(
        out, ModelAccess.entries(models), settings(kinds.chronicleAllowed(), kinds.plainAllowed()));
  }

  private static EntryStore.Settings settings(boolean chronicle, boolean plain) {
    return new EntryStore.Settings(true, 0, false, Long.MAX_VALUE, 0, chronicle, plain);
  }

  private static long write(Path out, Map<String, Entry> entries, EntryStore.Settings settings) {
    try {
      EntryStore<Entry> store = EntryStore.openUnshared(out, settings);
      try {
        store.replaceWithPack(entries);
      } finally {
        store.discard();
      }
    } catch (StoreFailure failure) {
      throw ModelAccess.exception(failure);
    }
    StoreDirectory directory = new StoreDirectory(out);
    List<Path> mappedByReaders = Leftovers.delete(directory);
    return directory.diskBytes()
        - mappedByReaders.stream().mapToLong(file -> file.toFile().length()).sum();
  }
}
