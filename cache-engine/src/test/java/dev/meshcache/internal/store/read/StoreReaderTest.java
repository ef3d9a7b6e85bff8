package dev.meshcache.internal.store.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.ModelStore;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.testing.Meshes;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreReaderTest {
  @TempDir Path directory;

  @Test
  void aSweepInTheMiddleOfARelocationKeepsTheValue() {
    StoreDirectory files = new StoreDirectory(directory);
    CurrentCatalog catalogs = new CurrentCatalog(files, true);
    StoreReader<Entry> reader =
        new StoreReader<>(
            catalogs, new MappedSegments(files), (entry, old) -> entry, false, 1 << 20);
    AtomicInteger sweeps = new AtomicInteger();
    try (ModelStore writer = ModelStore.builder(directory).maxBytes(2 << 20).open()) {
      writer.put("hot", Meshes.model(9, 0));
      reader.restore("hot", StoreReader.Use.READ, Lease.FOREVER);
      // Here the slot points into a segment that is deleted already.
      CrashPoints.observer =
          step -> {
            if (step.equals("survivors written")) {
              reader.sweep(catalogs.live(), Set.of(), false);
              sweeps.incrementAndGet();
            }
          };
      for (int i = 0; i < 150; i++) {
        writer.put("cold" + i % 20, Meshes.model(4000, i));
        assertThat(reader.hit("hot", null)).as("after put %d", i).isNotNull();
      }
    } finally {
      CrashPoints.observer = null;
    }
    assertThat(sweeps).hasValueGreaterThan(1);
  }
}
