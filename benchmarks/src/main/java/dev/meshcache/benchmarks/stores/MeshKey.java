package dev.meshcache.benchmarks.stores;

import java.nio.charset.StandardCharsets;

/** A key in both forms, so that no store has to encode it while it is timed unless its API does. */
public final class MeshKey {
  public final String text;
  final byte[] bytes;

  public MeshKey(String text) {
    this.text = text;
    this.bytes = text.getBytes(StandardCharsets.UTF_8);
  }

  /** Returns the key of one of many small models. */
  public static MeshKey prop(int number) {
    return new MeshKey("props/" + number + ".glb");
  }

  public static MeshKey[] props(int count) {
    MeshKey[] keys = new MeshKey[count];
    for (int i = 0; i < count; i++) {
      keys[i] = prop(i);
    }
    return keys;
  }

  /** Returns the key of the one model of this size. */
  public static MeshKey sized(int kibibytes) {
    return new MeshKey("sizes/" + kibibytes + ".glb");
  }
}
