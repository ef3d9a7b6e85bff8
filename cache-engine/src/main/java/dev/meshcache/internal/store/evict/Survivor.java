package dev.meshcache.internal.store.evict;

import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.StoredEntry;

/** An entry that eviction spares, and the room that its copy takes at most. */
public record Survivor(StoredEntry entry, Room room) {}
