package dev.meshcache.internal.access;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.internal.store.EntryStore;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.nio.file.Path;
import java.util.Map;

/** Writes stores for shipping. */
public final class Packs {
  private Packs() {}

  /** Makes a directory a pack of these models, replacing a pack that is there in one step. */
  public static void write(Path out, Map<String, Model> models) {
    write(ModelStore.builder(out), models);
  }

  /** Likewise, with the kind of segment that another store is set to. */
  public static void write(Path out, Map<String, Model> models, ModelStore like) {
    EntryStore.Settings settings = StoreAccess.entries(like).settings();
    ModelStore.Builder pack = ModelStore.builder(out);
    if (settings.chronicleAllowed() != settings.plainAllowed()) {
      pack.segments(settings.plainAllowed() ? SegmentKind.PLAIN : SegmentKind.CHRONICLE);
    }
    write(pack, models);
  }

  private static void write(ModelStore.Builder pack, Map<String, Model> models) {
    try (ModelStore store = pack.open()) {
      StoreAccess.entries(store).replaceWithPack(ModelAccess.entries(models));
    } catch (StoreFailure failure) {
      throw ModelAccess.exception(failure);
    }
  }
}
