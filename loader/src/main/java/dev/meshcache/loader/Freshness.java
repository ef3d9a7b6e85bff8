package dev.meshcache.loader;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.Content;
import dev.meshcache.loader.internal.source.Origin;
import dev.meshcache.loader.internal.source.Stamp;
import dev.meshcache.loader.internal.source.Survey;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Decides whether importing again would give the same model as an origin did. Thread-safe. */
final class Freshness {
  private final AssetRoot root;
  private final ImportOptions options;
  private final long maxFileBytes;
  private final ModelStore store;

  /** Stamps that the catalog would not take, as when it is read-only. */
  private final Map<String, Long> unsaved = new ConcurrentHashMap<>();

  Freshness(AssetRoot root, ImportOptions options, ImportLimits limits, ModelStore store) {
    this.root = root;
    this.options = options;
    this.maxFileBytes = limits.maxFileBytes();
    this.store = store;
  }

  boolean hasSameImporter(Load load, Origin origin) {
    return load.importer != null && load.importer.version().equals(origin.importer());
  }

  boolean hasSameOptions(Origin origin) {
    return origin.options().equals(options.keySuffix())
        && origin.transforms().equals(options.version());
  }

  /** Checks an origin. With its stored entry, equal stamps spare the hashing, now and later. */
  boolean isFresh(Load load, Origin origin, @Nullable Model stored) {
    if (!hasSameImporter(load, origin) || !hasSameOptions(origin)) {
      return false;
    }
    if (load.file == null) {
      ByteBuffer bytes = requireNonNull(load.bytes);
      return bytes.remaining() == origin.source().size()
          && Content.of(bytes).matches(origin.source());
    }
    Survey survey = new Survey(root, load.file, origin, null);
    if (stored != null && hasStamp(load.key, stored, survey.stamp().vouchingFor(origin, root))) {
      return true;
    }
    if (!survey.contentMatches(maxFileBytes)) {
      return false;
    }
    if (stored != null) {
      remember(load, origin, stored, survey.stamp());
    }
    return true;
  }

  /** Notes that files with this stamp were hashed and are the entry's, if the stamp can say so. */
  void remember(Load load, Origin origin, Model stored, Stamp stamp) {
    // A refusal may depend on the limits, which a stamp does not cover.
    if (load.file != null && stamp.isSettled() && !origin.hasRefusal()) {
      long claim = stamp.vouchingFor(origin, root);
      StoreAccess.stamp(store, stored, claim);
      if (StoreAccess.stamp(store, stored) != claim) {
        unsaved.put(load.key, claim);
      }
    }
  }

  private boolean hasStamp(String key, Model stored, long claim) {
    return StoreAccess.stamp(store, stored) == claim || unsaved.getOrDefault(key, 0L) == claim;
  }

  /** Returns whether the files that an import read have been touched since. */
  boolean wasDisturbed(Load load, Origin origin, Stamp atRead) {
    if (load.file == null) {
      return false;
    }
    Survey survey = new Survey(root, load.file, origin, null);
    return survey.stamp().value() != atRead.value() && !survey.contentMatches(maxFileBytes);
  }

  /** Returns a survey that names the first file whose content differs, or null if none does. */
  @Nullable Survey difference(Path file, Origin origin) {
    Survey survey = new Survey(root, file, origin, null);
    return survey.contentMatches(maxFileBytes) ? null : survey;
  }
}
