package dev.meshcache.internal.access;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.nio.file.Path;
import java.util.Map;

/** Writes stores for shipping. */
public final class Packs {
  private Packs() {}

  /** Makes a directory a pack of these models, replacing a pack that is there in one step. */
  public static void write(Path out, Map<String, Model> models) {
    try (ModelStore store = ModelStore.open(out)) {
      StoreAccess.entries(store).replaceWithPack(ModelAccess.entries(models));
    } catch (StoreFailure failure) {
      throw ModelAccess.exception(failure);
    }
  }
}
