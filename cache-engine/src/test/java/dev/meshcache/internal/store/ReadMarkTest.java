package dev.meshcache.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.ModelStore;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.testing.Meshes;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadMarkTest {
  @TempDir Path directory;

  @Test
  void aFirstReadAfterAnotherStoreGrewTheCatalogCounts() {
    try (ModelStore store = ModelStore.builder(directory).maxBytes(2 << 20).open();
        ModelStore other = ModelStore.open(directory)) {
      CurrentCatalog current = new CurrentCatalog(new StoreDirectory(directory), false);
      // The store's own thread may find the new slot first, so one round proves little.
      for (int round = 0; round < 10; round++) {
        store.clear();
        String key = "a" + round;
        store.put(key, Meshes.model(9, 0));
        for (int i = 0; current.live().slots() == Catalog.MIN_SLOTS; i++) {
          other.put("k" + i, Meshes.model(3, 0));
        }
        store.require(key);
        Catalog catalog = current.live();
        assertThat(catalog.wasRead(catalog.find(Key.hash(Key.encode(key), catalog.id)))).isTrue();
      }
    }
  }
}
