package dev.meshcache.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.ModelStore;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.SegmentTable;
import dev.meshcache.internal.store.layout.SegmentTable.Row;
import dev.meshcache.internal.store.layout.SegmentTable.State;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Meshes;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnclosedStoreTest {
  @TempDir Path directory;

  /** Puts a model and exits without closing the store. */
  public static void main(String[] args) {
    ModelStore.open(Path.of(args[0])).put("first", Meshes.model(9, 0));
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void theNextRunFillsTheSegmentOfARunThatNeverClosed() throws Exception {
    assertThat(ChildJvm.of(UnclosedStoreTest.class, directory).start().waitFor()).isZero();
    try (ModelStore store = ModelStore.open(directory)) {
      store.put("second", Meshes.model(9, 1));
      assertThat(store.keys()).containsExactly("first", "second");
      assertThat(store.stats().segments()).isEqualTo(1);
    }
  }

  @Test
  void aWriterThatKeepsDyingDoesNotEmptyTheStore() {
    try (ModelStore store = ModelStore.builder(directory).maxBytes(32 << 20).open()) {
      for (int i = 0; i < 30; i++) {
        store.put("old" + i, Meshes.model(20_000, i));
      }
    }
    for (int run = 0; run < 10; run++) {
      leaveTheNewerHalfOwnedByNobody();
      try (ModelStore store = ModelStore.open(directory)) {
        store.put("run" + run, Meshes.model(9, run));
        assertThat(store.keys()).hasSize(31 + run);
      }
    }
  }

  private void leaveTheNewerHalfOwnedByNobody() {
    SegmentTable table = new CurrentCatalog(new StoreDirectory(directory), true).live().segments;
    List<Row> rows = table.list();
    for (Row row : rows.subList(rows.size() / 2, rows.size())) {
      table.put(row.with(State.OWNED, row.fill()));
    }
  }
}
