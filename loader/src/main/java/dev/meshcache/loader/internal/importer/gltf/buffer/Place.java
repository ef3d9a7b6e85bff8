package dev.meshcache.loader.internal.importer.gltf.buffer;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Says where in the file a fault is. */
public final class Place {
  private Place() {}

  /** Maps a list, and puts the kind and position of the item in front of a fault's message. */
  public static <S, T> List<T> each(String kind, List<S> items, Function<S, T> mapping) {
    List<T> results = new ArrayList<>(items.size());
    for (int i = 0; i < items.size(); i++) {
      try {
        results.add(mapping.apply(items.get(i)));
      } catch (IllegalArgumentException invalid) {
        throw in(kind + " " + i, invalid);
      }
    }
    return results;
  }

  public static IllegalArgumentException in(String place, IllegalArgumentException invalid) {
    return new IllegalArgumentException(place + ": " + invalid.getMessage(), invalid);
  }

  /** Follows a reference. */
  public static <T> T get(String kind, List<T> items, int index) {
    if (index < 0) {
      throw new IllegalArgumentException("names no " + kind);
    }
    if (index >= items.size()) {
      throw new IllegalArgumentException(
          "refers to " + kind + " " + index + ", but there are " + items.size());
    }
    return items.get(index);
  }
}
