package dev.meshcache.loader.internal.freshness;

import dev.meshcache.ModelStore;
import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.Orphans;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Drops the entries whose source file is gone, whatever their import options. */
public final class Pruner {
  private Pruner() {}

  /** Passes each such key to {@code drop}, and returns those for which it answered true. */
  public static List<String> prune(ModelStore store, AssetRoot root, Predicate<String> drop) {
    List<String> dropped = new ArrayList<>();
    try (Orphans orphans = new Orphans(root)) {
      for (String key : store.keys()) {
        // Reading an entry checks all its bytes, so read only those that may have to go.
        if ((key.indexOf('?') >= 0 || orphans.isGone(key))
            && isOrphan(key, Origin.of(store, key), orphans)
            && drop.test(key)) {
          dropped.add(key);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.copyOf(dropped);
  }

  private static boolean isOrphan(String key, @Nullable Origin origin, Orphans orphans) {
    if (origin == null) {
      return false;
    }
    int suffix = key.endsWith(origin.options()) ? origin.options().length() : 0;
    return orphans.isGone(key.substring(0, key.length() - suffix));
  }
}
