package dev.meshcache.internal.access;

import dev.meshcache.Attribute;
import dev.meshcache.Image;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.internal.bridge.Bridges;
import dev.meshcache.internal.bridge.ModelBridge;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.format.Document;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.LooseEntry;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.tree.TreeBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What a model holds beside its public view. */
public final class ModelAccess {
  /** Changes when the same model would get other ray trees. */
  public static final String TREES_VERSION = TreeBuilder.VERSION;

  static final ModelBridge<Model, ModelData, Image, Attribute> BRIDGE = Bridges.model(Model.class);

  private ModelAccess() {}

  /** Returns the loader's note of the model's sources: empty if there is none. */
  public static byte[] origin(Model model) {
    return BRIDGE.document(model).origin();
  }

  /** Returns the model as a store would restore it with this origin, without a store. */
  public static Model toModel(ModelData data, byte[] origin) {
    return BRIDGE.view(LooseEntry.copyOf(BRIDGE.encode(data, origin)));
  }

  /** Likewise, in memory that ends with this thread's scratch job, so not for a user. */
  public static Model toModelForJob(ModelData data, byte[] origin) {
    return BRIDGE.view(LooseEntry.copyForJob(BRIDGE.encode(data, origin)));
  }

  /** Returns the same model, for which a store builds ray trees. */
  public static ModelData withTrees(ModelData data) {
    return BRIDGE.withTrees(data);
  }

  /** Returns the most that a model's ray trees would take: 0 if it is to have none. */
  public static long treeBytes(ModelData data) {
    return BRIDGE.treeBytes(data);
  }

  /** Returns a model's description, from which its ray trees are read. */
  public static Document document(Model model) {
    return BRIDGE.document(model);
  }

  /** Decodes every part of a model, so that no later accessor has to. */
  public static void decodeAll(Model model) {
    BRIDGE.decodeAll(model);
  }

  /** Returns a model's one value of this type, which is made when it is first asked for. */
  public static <T> T derived(Model model, Class<T> type, Function<Model, T> make) {
    Map<Class<?>, Object> all = BRIDGE.derived(model);
    Object known = all.get(type);
    return type.cast(known != null ? known : all.computeIfAbsent(type, key -> make.apply(model)));
  }

  /** Lists a model's document, then each of its streams and images once. Decodes no stream. */
  public static List<RecordInfo> records(Model model) {
    return BRIDGE.records(model);
  }

  /** Extends a model to another lease. Returns false if its own has ended, and it is unmapped. */
  public static boolean hold(Model model, Lease lease) {
    return entry(model).holdFor(lease);
  }

  /** Returns a model's stored bytes. */
  public static Entry entry(Model model) {
    return BRIDGE.document(model).entry();
  }

  static Map<String, Entry> entries(Map<String, Model> models) {
    Map<String, Entry> entries = new LinkedHashMap<>();
    models.forEach((key, model) -> entries.put(key, entry(model)));
    return entries;
  }

  /** Returns what users see of a failure. */
  static RuntimeException exception(StoreFailure failure) {
    return BRIDGE.translator().toException(failure);
  }
}
