package dev.meshcache.benchmarks.rig;

import dev.meshcache.benchmarks.stores.MeshKey;
import dev.meshcache.benchmarks.stores.MeshStore;
import dev.meshcache.benchmarks.stores.Streams;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** What every store holds when it is read: 10,000 models of 1 KiB, and one of each size. */
public final class Stock {
  public static final List<Integer> KIBIBYTES = List.of(1, 1 << 10, 16 << 10, 256 << 10);

  private Stock() {}

  public static MeshKey[] props() {
    return MeshKey.props(Settings.scaled(10_000, 100));
  }

  /** Returns the keys in a fixed random order. */
  public static MeshKey[] shuffled(MeshKey[] keys) {
    List<MeshKey> order = new ArrayList<>(List.of(keys));
    Collections.shuffle(order, new Random(1));
    return order.toArray(MeshKey[]::new);
  }

  /** Throws unless the closed store gives back exactly these meshes, by each of its reads. */
  public static void check(String name, Path directory, MeshKey[] keys, Streams[] meshes)
      throws Exception {
    try (MeshStore store = MeshStore.open(name, directory)) {
      for (int i = 0; i < keys.length; i++) {
        ByteBuffer indices = meshes[i].indices();
        Buffer typed = meshes[i].wide() ? indices.asIntBuffer() : indices.asShortBuffer();
        if (!store.indices(keys[i]).equals(typed)
            || !store.read(keys[i]).equals(meshes[i])
            || !store.hit(keys[i])) {
          throw new IllegalStateException(name + " does not give back " + keys[i].text);
        }
      }
    }
  }

  static void write(String name, Path directory) throws Exception {
    MeshKey[] props = props();
    MeshKey[] keys = Arrays.copyOf(props, props.length + KIBIBYTES.size());
    Streams[] meshes = new Streams[keys.length];
    long total = 0;
    for (int i = 0; i < keys.length; i++) {
      int kibibytes = i < props.length ? 1 : KIBIBYTES.get(i - props.length);
      if (i >= props.length) {
        keys[i] = MeshKey.sized(kibibytes);
      }
      int bytes = Settings.scaled(kibibytes, 256) << 10;
      meshes[i] = Streams.random(bytes, i);
      total += bytes;
    }
    try (MeshStore store = MeshStore.open(name, directory, keys.length, total)) {
      store.stage(keys, meshes).run();
      store.sync();
    }
    check(name, directory, keys, meshes);
  }
}
