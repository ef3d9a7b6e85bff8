package dev.meshcache.benchmarks.rays;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Verification;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.query.Hit;
import dev.meshcache.query.Raycaster;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** meshcache, which opens its cache and checks that the source has not changed. */
public final class CacheCollider implements Collider {
  private final Path root;
  private final Path directory;
  private final Verification verification;
  private final Hit hit = new Hit();
  private @Nullable ModelCache cache;
  private @Nullable Raycaster caster;

  CacheCollider(Path root, Path directory, Verification verification) {
    this.verification = verification;
    this.root = root;
    this.directory = directory;
  }

  public static ModelCache openCache(Path root, Path directory, Verification verification) {
    return ModelCache.builder(directory)
        .assetRoot(root)
        .importOptions(ImportOptions.DEFAULT.withRaycast(true))
        .verification(verification)
        .open();
  }

  @Override
  public void open(String file) {
    cache = openCache(root, directory, verification);
    caster = Raycaster.of(cache.loadModel(root.resolve(file)));
  }

  @Override
  public float cast(float[] r, int at) {
    float far = Float.POSITIVE_INFINITY;
    boolean found =
        requireNonNull(caster)
            .cast(r[at], r[at + 1], r[at + 2], r[at + 3], r[at + 4], r[at + 5], far, hit);
    return found ? hit.distance() : far;
  }

  @Override
  public void release() {
    requireNonNull(cache).close();
    cache = null;
    caster = null;
  }
}
