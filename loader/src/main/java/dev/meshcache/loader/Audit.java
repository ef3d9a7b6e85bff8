package dev.meshcache.loader;

import dev.meshcache.Model;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.loader.Explanation.Reason;
import dev.meshcache.loader.internal.source.Content;
import dev.meshcache.loader.internal.source.Origin;
import dev.meshcache.loader.internal.source.Orphans;
import dev.meshcache.loader.internal.source.Survey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares entries with their sources without loading them: {@code explain} and {@code prune}. */
final class Audit {
  private final Pipeline pipeline;

  Audit(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  Explanation explain(Path file) {
    Load load = pipeline.of(file);
    String key = pipeline.keyOf(file);
    if (!Files.isRegularFile(file)) {
      return new Explanation(key, Reason.SOURCE_MISSING, "there is no such file");
    }
    if (load.importer == null) {
      return new Explanation(key, Reason.NO_IMPORTER, RecordingSource.noImporter(load.name));
    }
    Origin origin = originOf(key);
    if (origin == null) {
      return absence(key, pipeline.root.key(file));
    }
    if (!pipeline.freshness.hasSameImporter(load, origin)) {
      String versions = origin.importer() + ", and the importer is now " + load.importer.version();
      return new Explanation(key, Reason.IMPORTER_CHANGED, "it was imported by " + versions);
    }
    if (!pipeline.freshness.hasSameOptions(origin)) {
      return new Explanation(
          key, Reason.IMPORTER_CHANGED, "another version of the transforms processed it");
    }
    Survey difference = pipeline.freshness.difference(file, origin);
    if (difference == null) {
      return new Explanation(key, Reason.FRESH, "the file and all that it refers to are unchanged");
    }
    int index = difference.changed();
    if (index == Survey.SOURCE) {
      String change = change(origin.source(), difference.found());
      return new Explanation(key, Reason.SOURCE_CHANGED, "the file " + change);
    }
    String change = change(origin.content(index), difference.found());
    return new Explanation(
        key, Reason.REFERENCE_CHANGED, "\"" + origin.reference(index) + "\" " + change);
  }

  private static String change(Content before, Content now) {
    if (now.size() < 0) {
      return now.matches(Content.ABSENT) ? "is gone" : "can no longer be read";
    }
    return before.size() < 0 ? "has appeared" : "has changed";
  }

  private Explanation absence(String key, String plainKey) {
    List<String> others = new ArrayList<>();
    for (String stored : pipeline.store.keys()) {
      if (stored.equals(key)) {
        return new Explanation(
            key, Reason.DAMAGED, "its entry is damaged or does not say what it was made from");
      }
      if (stored.equals(plainKey)) {
        others.add("default");
      } else if (stored.startsWith(plainKey + "?")) {
        others.add(stored.substring(plainKey.length() + 1));
      }
    }
    return others.isEmpty()
        ? new Explanation(key, Reason.NOT_CACHED, "it is not in the cache")
        : new Explanation(
            key,
            Reason.OTHER_OPTIONS,
            "it is cached with other import options only: " + String.join("; ", others));
  }

  List<String> prune() {
    List<String> dropped = new ArrayList<>();
    try (Orphans orphans = new Orphans(pipeline.root)) {
      for (String key : pipeline.store.keys()) {
        // Reading an entry checks all its bytes, so read only those that may have to go.
        if ((key.indexOf('?') >= 0 || orphans.isGone(key))
            && isOrphan(key, orphans)
            && pipeline.invalidate(key)) {
          dropped.add(key);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.copyOf(dropped);
  }

  private boolean isOrphan(String key, Orphans orphans) {
    Origin origin = originOf(key);
    if (origin == null) {
      return false;
    }
    int suffix = key.endsWith(origin.options()) ? origin.options().length() : 0;
    return orphans.isGone(key.substring(0, key.length() - suffix));
  }

  private @Nullable Origin originOf(String key) {
    Model stored = pipeline.peek(key);
    return stored == null ? null : Origin.parse(ModelAccess.origin(stored));
  }
}
