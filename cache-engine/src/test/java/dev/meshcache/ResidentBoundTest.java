package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.meshcache.testing.CheckedStores;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.Textures;
import dev.meshcache.testing.Waiting;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ResidentBoundTest {
  @RegisterExtension final CheckedStores stores = new CheckedStores();
  @TempDir Path directory;

  private void fill(int count) {
    Map<String, ModelData> models = new HashMap<>();
    IntStream.range(0, count).forEach(i -> models.put("m" + i, Labelled.model("m" + i, i, 3)));
    stores.open(directory).putAll(models);
  }

  private static long resident(ModelStore store, int from, int to) {
    return IntStream.range(from, to).filter(i -> store.getIfResident("m" + i) != null).count();
  }

  @Test
  void pastTheBoundWhatIsHeldUsedOrNewStays() {
    fill(2000);
    ModelStore store = stores.open(directory, it -> it.maxResidentBytes(1 << 20));
    Model held = store.require("m0");
    store.require("m1");
    for (int i = 2; i < 2000; i++) {
      store.require("m" + i);
      assertThat(store.getIfResident("m1")).isNotNull();
    }

    System.gc();

    assertThat(store.getIfResident("m0")).isSameAs(held);
    assertThat(store.get("m0")).isSameAs(held);
    assertThat(store.getIfResident("m1")).isNotNull();
    assertThat(resident(store, 1900, 2000)).isEqualTo(100);
    assertThat(resident(store, 2, 1600)).isZero();
    assertThat(Labelled.version("m2", store.get("m2"))).isEqualTo(2);
  }

  @Test
  void aLevelThatIsReadAgainStays() {
    fill(2000);
    ModelStore store = stores.open(directory, it -> it.maxResidentBytes(1 << 20));
    List<Model> first = IntStream.range(0, 20).mapToObj(i -> store.require("m" + i)).toList();
    IntStream.range(20, 2000).forEach(i -> store.require("m" + i));
    assertThat(resident(store, 0, 20)).isEqualTo(first.size());
    first = null;

    System.gc();

    assertThat(resident(store, 0, 20)).isEqualTo(20);
  }

  @Test
  void aHeldModelStaysWhenEvictionMovesIt() {
    ModelStore store = stores.open(directory, it -> it.maxBytes(4 << 20).maxResidentBytes(8 << 10));
    store.put("hero", Labelled.model("hero", 1, 9));
    Model held = store.require("hero");
    for (int i = 0, after = 0; after < 20; i++) {
      store.put("m" + i, Labelled.model("m" + i, 1, 4000));
      after += store.stats().evictions() > 0 ? 1 : 0;
    }

    System.gc();

    assertThat(store.getIfResident("hero")).isNotNull().isNotSameAs(held);
  }

  @Test
  void hitsKeepNothingAliveThatTheBoundHasLetGo() {
    ModelStore store = stores.open(directory, it -> it.maxResidentBytes(0));
    Model model = store.put("a", Textures.model("a", 1, 64, 1));
    WeakReference<Pixels> pixels = new WeakReference<>(model.images().get(0).pixels());
    // Long enough for the store's thread to make its table of hits.
    long end = System.nanoTime() + 800_000_000;
    while (System.nanoTime() < end) {
      assertThat(store.getIfResident("a") == model).isTrue();
    }
    System.gc();
    assertThat(store.get("a") == model).isTrue();

    model = null;
    Waiting.until(
        "it is collected",
        () -> {
          System.gc();
          return pixels.refersTo(null);
        });
    assertThat(store.getIfResident("a")).isNull();
    assertThat(Labelled.version("a", store.get("a"))).isOne();
  }

  @Test
  void anUnloadedModelStaysStoredAndValid() {
    fill(2);
    ModelStore store = stores.open(directory);
    Model held = store.require("m0");
    Model other = store.require("m1");

    store.unload("m0");
    store.unload("never loaded");

    assertThat(store.getIfResident("m0")).isNull();
    assertThat(store.getIfResident("m1")).isSameAs(other);
    assertThat(Labelled.version("m0", held)).isZero();
    assertThat(Labelled.version("m0", store.get("m0"))).isZero();
  }

  @Test
  void aNegativeBoundIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ModelStore.builder(directory).maxResidentBytes(-1));
  }

  static final class Walk {
    public static void main(String[] args) {
      try (ModelStore store = ModelStore.openReadOnly(Path.of(args[0]))) {
        long vertices = 0;
        for (int i = 0; i < Integer.parseInt(args[1]); i++) {
          vertices += Labelled.geometry(store.require("m" + i)).attribute("POSITION").count();
        }
        System.out.print(vertices);
      }
    }
  }

  @Test
  @Tag("slow")
  void aSmallHeapReadsAnyNumberOfModels() {
    fill(120_000);
    assertThat(ChildJvm.of(Walk.class, directory, 120_000).flags("-Xmx32m").output())
        .isEqualTo("360000");
  }
}
