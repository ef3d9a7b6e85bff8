package dev.meshcache.internal.store.layout;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A model's reference to a texture entry.
 *
 * @param key the texture's key
 * @param hash its {@link Entry#documentHash()}, so that other bytes under that key are a miss
 * @param target the entry itself; null until a store or bundle has looked it up
 */
public record Link(String key, long hash, @Nullable Entry target) {
  public static Link to(String key, Entry target) {
    return new Link(key, target.documentHash(), target);
  }

  public boolean accepts(Entry entry) {
    return entry.isTexture() && entry.documentHash() == hash;
  }

  /** Returns these entries, each after the textures that it is the first to link. */
  public static Map<String, Entry> withTargets(Map<String, Entry> entries) {
    Map<String, Entry> all = new LinkedHashMap<>();
    for (Map.Entry<String, Entry> entry : entries.entrySet()) {
      for (Link link : entry.getValue().links()) {
        Entry known = all.putIfAbsent(link.key, Objects.requireNonNull(link.target));
        if (known != null && !link.accepts(known)) {
          throw new StoreFailure(
              StoreFailure.Reason.IO,
              entry.getKey() + ": its " + link.key + " was replaced meanwhile; try again");
        }
      }
      all.put(entry.getKey(), entry.getValue());
    }
    return all;
  }
}
