package dev.meshcache.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.ModelStore;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.testing.Labelled;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one {@link Workload} has been told is stored. */
final class Ledger {
  private static final long ABSENT = -1;

  private final Map<String, Set<Long>> possible = new HashMap<>();
  private final Map<String, Integer> segments = new HashMap<>();
  private final List<String> noise = new ArrayList<>();
  private String key;
  private long version;
  private long acknowledged;

  synchronized void read(String line) {
    String[] words = line.split(" ", -1);
    switch (words[0]) {
      case "put", "remove" -> {
        key = words[1];
        version = words.length > 2 ? Long.parseLong(words[2]) : ABSENT;
        possible.computeIfAbsent(key, unused -> new HashSet<>(Set.of(ABSENT))).add(version);
      }
      case "done" -> {
        possible.put(key, new HashSet<>(Set.of(version)));
        segments.put(key, Integer.parseInt(words[1]));
        acknowledged++;
      }
      case "refused" -> {}
      default -> noise.add(line);
    }
  }

  synchronized long acknowledged() {
    return acknowledged;
  }

  synchronized List<String> noise() {
    return List.copyOf(noise);
  }

  /** With the worker dead: each key has a version that it may have, or its segment was evicted. */
  synchronized void check(ModelStore store, CurrentCatalog catalogs) {
    assertThat(noise).isEmpty();
    possible.forEach(
        (name, versions) -> {
          long found = Labelled.version(name, store.get(name));
          if (found == ABSENT && !versions.contains(ABSENT)) {
            assertThat(catalogs.live().segments.numbers())
                .as("%s is lost", name)
                .doesNotContain(segments.get(name));
          } else {
            assertThat(found).as(name).isIn(versions);
          }
        });
  }
}
