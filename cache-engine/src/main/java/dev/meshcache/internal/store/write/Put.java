package dev.meshcache.internal.store.write;

import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.Key;

/** An entry and the key to store it under. */
public final class Put {
  public final byte[] key;
  public final EntryData data;

  public Put(String key, EntryData data) {
    this.key = Key.encode(key);
    this.data = data;
  }
}
