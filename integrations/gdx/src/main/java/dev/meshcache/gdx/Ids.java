package dev.meshcache.gdx;

import dev.meshcache.Element;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Unique IDs for one kind of element, since libGDX links bones and curves to nodes by ID. */
final class Ids {
  private final String[] ids;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> lastSuffix = new HashMap<>();

  /** The first element of a name keeps it. One without is named by its kind and position. */
  Ids(String kind, List<? extends Element> elements) {
    ids = new String[elements.size()];
    for (int i = 0; i < ids.length; i++) {
      String name = elements.get(i).name();
      if (!name.isEmpty() && taken.add(name)) {
        ids[i] = name;
      }
    }
    for (int i = 0; i < ids.length; i++) {
      if (ids[i] == null) {
        String name = elements.get(i).name();
        ids[i] = fresh(name.isEmpty() ? kind + i : name);
      }
    }
  }

  String of(int position) {
    return ids[position];
  }

  /** Returns the name if it is free, or else with {@code _2}, {@code _3} and so on. */
  String fresh(String name) {
    String id = name;
    while (!taken.add(id)) {
      int suffix = lastSuffix.getOrDefault(name, 1) + 1;
      lastSuffix.put(name, suffix);
      id = name + "_" + suffix;
    }
    return id;
  }
}
