package dev.meshcache.benchmarks;

import dev.meshcache.Attribute;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.Verification;
import dev.meshcache.benchmarks.rig.Fixtures;
import dev.meshcache.benchmarks.rig.Gauges;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Stock;
import dev.meshcache.benchmarks.stores.MeshKey;
import dev.meshcache.benchmarks.stores.MeshcacheStore;
import dev.meshcache.internal.access.ModelAccess;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/** The heap that a full collection leaves, with and without resident models. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 1)
@Fork(
    value = 1,
    jvmArgsPrepend = {"-XX:+UseSerialGC", "-XX:-UseTLAB", "-XX:MarkSweepAlwaysCompactCount=1"})
public class HeapBenchmark extends Defaults {
  @Param({"1", "1024", "262144"})
  public int kibibytes;

  @Benchmark
  public void held() throws Exception {
    // There is one large model of each size, so many stores make it resident once each.
    MeshKey[] keys = kibibytes == 1 ? Stock.props() : new MeshKey[] {MeshKey.sized(kibibytes)};
    ModelStore[] stores = new ModelStore[kibibytes == 1 ? 1 : Settings.scaled(200, 4)];
    Path directory = Fixtures.get(Fixtures.store("meshcache"));
    for (int i = 0; i < stores.length; i++) {
      stores[i] = ModelStore.builder(directory).verification(Verification.HEADERS).openReadOnly();
      // The mapping and the thread belong to the store, however many models it has.
      stores[i].require(keys[0].text);
      stores[i].unload(keys[0].text);
    }
    double models = (double) stores.length * keys.length;
    long empty = used();
    for (boolean decoded : new boolean[] {false, true}) {
      for (ModelStore store : stores) {
        for (MeshKey key : keys) {
          // A copy of the key, so that the store's hold on it counts.
          use(store.require(String.valueOf(key.text.toCharArray())), decoded);
        }
      }
      Gauges.bytes(decoded ? "decoded" : "used", (double) (used() - empty) / models);
    }
    for (ModelStore store : stores) {
      check(store.getIfResident(keys[0].text) != null, "a model did not stay resident");
      store.close();
    }
  }

  private static void use(Model model, boolean decoded) {
    MeshcacheStore.indices(model);
    MeshcacheStore.geometry(model).attributes().forEach(Attribute::bytes);
    if (decoded) {
      ModelAccess.decodeAll(model);
    }
  }

  private static long used() throws InterruptedException {
    // The second collection frees what the first handed to cleaners.
    System.gc();
    Thread.sleep(20);
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
