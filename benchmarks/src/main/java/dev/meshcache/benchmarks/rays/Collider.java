package dev.meshcache.benchmarks.rays;

import dev.meshcache.Verification;
import java.io.IOException;
import java.nio.file.Path;

/** One model that rays are cast at. */
public interface Collider {
  /** An origin and a unit direction. */
  int RAY_FLOATS = 6;

  /**
   * Returns the named contender, which has read nothing yet. No class of another is loaded.
   *
   * @param fixture the folder with the cache and the {@code .j3o} files
   */
  static Collider of(String name, Path root, Path fixture) {
    return switch (name) {
      case "meshcache" -> new CacheCollider(root, fixture.resolve(name), Verification.CHECKSUMS);
      case "meshcache-headers" ->
          new CacheCollider(root, fixture.resolve("meshcache"), Verification.HEADERS);
      case "jme" -> new JmeCollider(root, null, 0);
      case "jme-tuned" -> new JmeCollider(root, null, JmeCollider.BEST_LEAF_TRIANGLES);
      case "j3o", "j3o-trees" -> new JmeCollider(root, fixture.resolve(name), 0);
      default -> throw new IllegalArgumentException("there is no collider named " + name);
    };
  }

  void open(String file) throws IOException;

  /** Returns the distance to the nearest hit of the ray at this offset, or infinity. */
  float cast(float[] rays, int at);

  /** Lets go of the model. */
  void release();
}
