package dev.meshcache;

import dev.meshcache.internal.bridge.ModelBridge;
import dev.meshcache.internal.format.AttributeItem;
import dev.meshcache.internal.format.Document;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/**
 * The package-private side of {@link Model}, for {@code internal.access} and for a document's
 * records.
 */
final class ModelInternals
    implements ModelBridge<Model, ModelData, Image, Attribute>, StoreFailure.Translator {
  static final ModelInternals INSTANCE = new ModelInternals();

  /** The same object, which spares a fresh JVM a class. */
  static final StoreFailure.Translator TRANSLATOR = INSTANCE;

  private ModelInternals() {}

  @Override
  public EntryData encode(ModelData data, byte[] origin) {
    return ModelEncoder.encode(data, origin);
  }

  @Override
  public long treeBytes(ModelData data) {
    return data.hasTrees() ? ModelEncoder.treeBytes(data) : 0;
  }

  @Override
  public ModelData withTrees(ModelData data) {
    return data.hasTrees() ? data : data.toBuilder().trees(true).build();
  }

  @Override
  public Model view(Entry entry) {
    return new Model(entry);
  }

  @Override
  public Document document(Model model) {
    return model.document();
  }

  @Override
  public Map<Class<?>, Object> derived(Model model) {
    return model.derived();
  }

  @Override
  public Image withPixels(Image image, Entry texture) {
    return image.with(new Pixels(texture));
  }

  @Override
  public AttributeItem item(Attribute attribute) {
    return new AttributeItem(
        attribute.name(),
        attribute.componentType().ordinal(),
        attribute.components(),
        attribute.normalized(),
        attribute.count(),
        attribute.record(),
        attribute.from());
  }

  @Override
  public float read(Attribute attribute, ByteBuffer data, int at) {
    return attribute.read(data, at);
  }

  @Override
  public void decodeAll(Model model) {
    model.decodeAll();
  }

  @Override
  public List<RecordInfo> records(Model model) {
    return RecordWalk.list(model);
  }

  @Override
  public void check(Entry entry) {
    ModelCheck.check(entry);
  }

  @Override
  public StoreFailure.Translator translator() {
    return TRANSLATOR;
  }

  @Override
  public RuntimeException toException(StoreFailure failure) {
    return StoreException.of(failure);
  }
}
