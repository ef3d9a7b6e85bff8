package dev.meshcache.loader.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.Version;

/** The version of jackson-core in use. This class links with every release of Jackson 2. */
public final class JacksonVersion {
  /** The first with factory builders and {@code JsonReadFeature}. */
  private static final int OLDEST_MINOR = 10;

  private static final Version FOUND = new JsonFactory().version();

  private JacksonVersion() {}

  /**
   * To be called before any class that uses Jackson, which would fail with a bare linkage error.
   *
   * @throws IllegalStateException if Jackson is too old
   */
  public static void require() {
    if (!isAtLeast(OLDEST_MINOR)) {
      throw new IllegalStateException(
          "needs jackson-core 2."
              + OLDEST_MINOR
              + " or later, but found "
              + FOUND
              + "; raise its version in your build");
    }
  }

  static boolean isAtLeast(int minor) {
    return FOUND.getMinorVersion() >= minor;
  }
}
