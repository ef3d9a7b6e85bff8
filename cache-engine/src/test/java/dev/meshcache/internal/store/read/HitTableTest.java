package dev.meshcache.internal.store.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.internal.bridge.Bridges;
import dev.meshcache.internal.store.EntryStore;
import dev.meshcache.testing.CheckedStores;
import dev.meshcache.testing.Heap;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.Waiting;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class HitTableTest {
  @RegisterExtension final CheckedStores stores = new CheckedStores();
  @TempDir Path directory;

  @Test
  void namesWithOneHashStayApartAndThoseWithoutRoomAreLeftOut() {
    HitTable<Object> table = new HitTable<>(0, 1, (entry, old) -> entry);
    // These all have the hash code 0.
    for (long i = 0; i < 100; i++) {
      table.add(i << 32 | i, i);
    }
    for (long i = 0; i < 10; i++) {
      assertThat(table.values()[table.find(i << 32 | i)]).isEqualTo(i);
    }
    assertThat(table.find(99L << 32 | 99)).isNegative();
  }

  @Test
  void aHitIsRepeatedOnlyWhileItsModelIsCurrent() {
    ModelStore store = stores.open(directory);
    ModelStore other = stores.open(directory);
    Model first = store.put("a", Meshes.model(9, 0));
    Model untouched = store.put("b", Meshes.model(9, 1));
    awaitTable(store, () -> store.getIfResident("a"), "a");

    assertThat(Heap.allocatedBy(() -> store.getIfResident("b"))).isZero();
    long hits = store.stats().hits();
    assertThat(store.getIfResident(String.valueOf('a'))).isSameAs(first);
    assertThat(store.stats().hits()).isEqualTo(hits + 1);

    other.put("a", Meshes.model(9, 2));
    assertThat(store.getIfResident("a")).isNull();
    assertThat(store.getIfResident("b")).isSameAs(untouched);
  }

  @Test
  void aNameFollowsItsKeyAndAForgottenModelIsNoHit() {
    ModelStore store = stores.open(directory);
    store.put("a", Meshes.model(9, 0));
    Model second = store.put("b", Meshes.model(9, 1));
    Map<Integer, String> keys = new HashMap<>(Map.of(1, "a"));
    awaitTable(store, () -> StoreAccess.getIfResident(store, 1, keys), 1);

    keys.put(1, "b");
    StoreAccess.forgetHits(store);
    assertThat(StoreAccess.getIfResident(store, 1, keys)).isSameAs(second);

    awaitTable(store, () -> StoreAccess.getIfResident(store, 1, keys), 1);
    store.unload("b");
    assertThat(StoreAccess.getIfResident(store, 1, keys)).isNull();
  }

  private static void awaitTable(ModelStore store, Runnable hit, Object name) {
    EntryStore<Model> entries = Bridges.<ModelStore, Model>store(ModelStore.class).entries(store);
    Waiting.until(
        "the table has the name",
        () -> {
          hit.run();
          HitTable<Model> table = entries.hits();
          return table != null && table.find(name) >= 0;
        });
  }
}
