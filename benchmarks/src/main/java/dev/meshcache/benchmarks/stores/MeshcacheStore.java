package dev.meshcache.benchmarks.stores;

import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.Verification;
import java.nio.Buffer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** meshcache's store, with its default budget. */
public final class MeshcacheStore implements MeshStore {
  private final ModelStore store;
  private final boolean batched;
  private @Nullable MeshKey resident;

  /** The name's words choose the verification, the kind of segment, and single puts. */
  MeshcacheStore(Path directory, String name) {
    batched = !name.endsWith("-each");
    ModelStore.Builder builder = ModelStore.builder(directory);
    if (name.contains("-headers")) {
      builder.verification(Verification.HEADERS);
    } else if (name.contains("-plain")) {
      builder.segments(SegmentKind.PLAIN);
    } else if (name.contains("-chronicle")) {
      builder.segments(SegmentKind.CHRONICLE);
    }
    store = builder.open();
  }

  public static Geometry geometry(Model model) {
    return model.meshes().get(0).primitives().get(0).geometry();
  }

  public static Buffer indices(Model model) {
    Geometry geometry = geometry(model);
    return geometry.indexType() == IndexType.UINT32 ? geometry.indices32() : geometry.indices16();
  }

  @Override
  public Buffer indices(MeshKey key) {
    if (resident != null) {
      store.unload(resident.text);
    }
    resident = key;
    return indices(store.require(key.text));
  }

  @Override
  public Puts stage(MeshKey[] keys, Streams[] meshes) {
    Map<String, ModelData> models = new LinkedHashMap<>();
    for (int i = 0; i < keys.length; i++) {
      models.put(keys[i].text, meshes[i].toData());
    }
    return batched ? () -> store.putAll(models) : () -> models.forEach(store::put);
  }

  @Override
  public void sync() {
    store.close();
  }

  @Override
  public boolean hit(MeshKey key) {
    return store.getIfResident(key.text) != null;
  }

  @Override
  public Streams read(MeshKey key) {
    Geometry geometry = geometry(store.require(key.text));
    return new Streams(
        geometry.indexType() == IndexType.UINT32,
        geometry.indexBytes(),
        geometry.attributes().get(0).bytes(),
        geometry.attributes().get(1).bytes(),
        geometry.attributes().get(2).bytes());
  }

  @Override
  public void close() {
    store.close();
  }
}
