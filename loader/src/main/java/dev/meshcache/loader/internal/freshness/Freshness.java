package dev.meshcache.loader.internal.freshness;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.LoadRequest;
import dev.meshcache.loader.internal.source.Stamp;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Decides whether importing again would give the same model as an origin did. Thread-safe. */
public final class Freshness {
  private final ModelStore store;
  private final AssetRoot root;
  private final String options;
  private final String transformsVersion;
  private final long maxFileBytes;

  /** Takes the import options as a key's suffix. */
  public Freshness(
      ModelStore store,
      AssetRoot root,
      String options,
      String transformsVersion,
      long maxFileBytes) {
    this.store = store;
    this.root = root;
    this.options = options;
    this.transformsVersion = transformsVersion;
    this.maxFileBytes = maxFileBytes;
  }

  public boolean hasSameImporter(LoadRequest request, Origin origin) {
    return origin.importer().equals(request.importerVersion());
  }

  public boolean hasSameOptions(Origin origin) {
    return origin.options().equals(options) && origin.transforms().equals(transformsVersion);
  }

  /** Checks an origin. With its stored entry, equal stamps spare the hashing, now and later. */
  public boolean isFresh(LoadRequest request, Origin origin, @Nullable Model stored) {
    if (!hasSameImporter(request, origin) || !hasSameOptions(origin)) {
      return false;
    }
    Path file = request.file();
    if (file == null) {
      ByteBuffer bytes = requireNonNull(request.bytes());
      return bytes.remaining() == origin.source().size()
          && Content.of(bytes).matches(origin.source());
    }
    SourceScan scan = new SourceScan(root, file, origin, null);
    if (stored != null && StoreAccess.stamp(store, stored) == bind(scan.stamp(), origin)) {
      return true;
    }
    if (!scan.contentMatches(maxFileBytes)) {
      return false;
    }
    if (stored != null) {
      remember(request, origin, stored, scan.stamp());
    }
    return true;
  }

  /** Notes that files with this stamp were hashed and are the entry's, if the stamp can say so. */
  public void remember(LoadRequest request, Origin origin, Model stored, Stamp stamp) {
    // A refusal may depend on the limits, which a stamp does not cover.
    if (request.file() != null && stamp.isSettled() && !origin.hasRefusal()) {
      StoreAccess.stamp(store, stored, bind(stamp, origin));
    }
  }

  private long bind(Stamp stamp, Origin origin) {
    // Under another root, the same references may not be allowed.
    return stamp.boundTo(origin.hash(), origin.referenceCount() == 0 ? null : root);
  }

  /** Returns whether the files that an import read have changed since. */
  public boolean hasChangedSince(LoadRequest request, Origin origin, Stamp atRead) {
    Path file = request.file();
    if (file == null) {
      return false;
    }
    SourceScan scan = new SourceScan(root, file, origin, null);
    return scan.stamp().value() != atRead.value() && !scan.contentMatches(maxFileBytes);
  }

  /** Returns a scan that names the first file whose content differs, or null if none does. */
  public @Nullable SourceScan difference(Path file, Origin origin) {
    SourceScan scan = new SourceScan(root, file, origin, null);
    return scan.contentMatches(maxFileBytes) ? null : scan;
  }
}
