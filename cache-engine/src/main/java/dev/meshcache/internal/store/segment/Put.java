package dev.meshcache.internal.store.segment;

import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.Room;

/** An entry and the key to store it under. */
public final class Put {
  public final byte[] key;
  public final EntryData data;

  /** What it takes if none of its records is in the segment yet. */
  public final Room room;

  public Put(String key, EntryData data) {
    this(Key.encode(key), data);
  }

  public Put(byte[] key, EntryData data) {
    this.key = key;
    this.data = data;
    this.room = Room.of(key, data);
  }
}
