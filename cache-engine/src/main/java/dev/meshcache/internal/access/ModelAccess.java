package dev.meshcache.internal.access;

import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.internal.store.Entry;
import dev.meshcache.internal.store.RecordInfo;
import java.util.List;

/** What a model holds beside its public view. */
public final class ModelAccess {
  private ModelAccess() {}

  /** Returns the loader's note of the model's sources: empty if there is none. */
  public static byte[] origin(Model model) {
    return Engine.ACCESS.origin(model);
  }

  /** Returns the model as a store would restore it with this origin, without a store. */
  public static Model toModel(ModelData data, byte[] origin) {
    return Engine.ACCESS.withOrigin(data, origin).toModel();
  }

  /** Decodes every part of a model, so that no later accessor allocates. */
  public static void decodeAll(Model model) {
    Engine.ACCESS.decodeAll(model);
  }

  /** Lists a model's document, then each of its streams and images once. Decodes no stream. */
  public static List<RecordInfo> records(Model model) {
    return Engine.ACCESS.records(model);
  }

  /** Returns a model's stored bytes. */
  public static Entry entry(Model model) {
    return Engine.ACCESS.entry(model);
  }
}
