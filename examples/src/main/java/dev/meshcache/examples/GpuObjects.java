package dev.meshcache.examples;

import java.util.function.Consumer;
import java.util.function.Function;
import org.agrona.collections.Long2ObjectHashMap;

/** GPU objects by content id, so that equal data is uploaded once and unused data is freed. */
final class GpuObjects<T> {
  private final Consumer<T> delete;
  private Long2ObjectHashMap<T> used = new Long2ObjectHashMap<>();
  private Long2ObjectHashMap<T> idle = new Long2ObjectHashMap<>();

  GpuObjects(Consumer<T> delete) {
    this.delete = delete;
  }

  <S> T get(long contentId, S source, Function<S, T> upload) {
    T known = used.get(contentId);
    if (known == null) {
      known = idle.remove(contentId);
      known = known == null ? upload.apply(source) : known;
      used.put(contentId, known);
    }
    return known;
  }

  /** Frees what has not been asked for since the last sweep. */
  void sweep() {
    Long2ObjectHashMap<T> emptied = idle;
    emptied.values().forEach(delete);
    emptied.clear();
    idle = used;
    used = emptied;
  }
}
