package dev.meshcache.s3;

/** How heavy bundles and manifest pages may be, for a set of models of a given size. */
final class SizeLimits {
  private static final int MIN_BUNDLE_BYTES = 16 << 10;
  private static final int MAX_BUNDLE_BYTES = 4 << 20;
  private static final int BUNDLES_PER_PAGE_LIMIT = 16;
  private static final int MIN_PAGE_BYTES = 4 << 10;

  private SizeLimits() {}

  /**
   * Returns about a 32nd of the total: few requests, and one bundle is a small share. Another limit
   * would move every boundary, so the previous one stays until it is far off.
   */
  static int bundle(long totalBytes, int previous) {
    int share = clamp(totalBytes / 32);
    // Two significant bits, so that sets of nearly one size are cut alike.
    int ideal = share & -(Integer.highestOneBit(share) / 2);
    return previous >= Math.max(MIN_BUNDLE_BYTES, ideal / 4) && previous <= clamp(totalBytes / 24)
        ? previous
        : ideal;
  }

  static int page(int bundleLimit) {
    return Math.max(MIN_PAGE_BYTES, bundleLimit / BUNDLES_PER_PAGE_LIMIT);
  }

  private static int clamp(long bytes) {
    return (int) Math.max(MIN_BUNDLE_BYTES, Math.min(MAX_BUNDLE_BYTES, bytes));
  }
}
