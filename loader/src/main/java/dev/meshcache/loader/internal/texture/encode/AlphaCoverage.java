package dev.meshcache.loader.internal.texture.encode;

import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.nio.IntBuffer;

/**
 * The share of texels that pass an alpha test. Averaging changes it, so that foliage would thin out
 * with distance.
 */
final class AlphaCoverage {
  // How far tied texels are moved from the cutoff, so that block compression keeps them apart.
  private static final int MARGIN = 16;
  private static final int RANK_BITS = 10;

  private AlphaCoverage() {}

  static double of(RgbaImage image, int cutoff) {
    return (double) countFrom(histogram(image), cutoff) / (image.width() * image.height());
  }

  /** Stretches alpha so that the most opaque texels pass, as many as make up {@code coverage}. */
  static void restore(RgbaImage image, int cutoff, double coverage) {
    int[] histogram = histogram(image);
    int wanted = (int) Math.round(coverage * image.width() * image.height());
    if (countFrom(histogram, cutoff) == wanted) {
      return;
    }
    // The least alpha that passes, if only in part. What is fully transparent stays so.
    int least = 255;
    int above = 0;
    while (least > 1 && above + histogram[least] < wanted) {
      above += histogram[least--];
    }
    int[] stretched = new int[256];
    for (int alpha = 0; alpha < 256; alpha++) {
      stretched[alpha] =
          alpha < least
              ? alpha * cutoff / least
              : 255 - (255 - alpha) * (255 - cutoff) / Math.max(1, 255 - least);
    }
    rewrite(image, stretched, least, cutoff, wanted - above);
  }

  /**
   * In a regular pattern, most texels may have the least alpha. So only {@code passing} of those
   * pass: the ones of the lowest rank.
   */
  private static void rewrite(
      RgbaImage image, int[] stretched, int least, int cutoff, int passing) {
    int shown = Math.max(stretched[least], Math.min(255, cutoff + MARGIN));
    int hidden = Math.max(0, cutoff - MARGIN);
    int[] quotas = quotas(image, least, passing);
    IntBuffer texels = image.ints();
    int[] row = new int[image.width()];
    for (int y = 0; y < image.height(); y++) {
      texels.get(y * row.length, row);
      for (int x = 0; x < row.length; x++) {
        int alpha = stretched[row[x] >>> 24];
        if (row[x] >>> 24 == least) {
          alpha = quotas[rank(x, y)]-- > 0 ? shown : hidden;
        }
        row[x] = (row[x] & 0xFFFFFF) | alpha << 24;
      }
      texels.put(y * row.length, row);
    }
  }

  /** Returns how many texels of each rank pass, of those with this alpha. */
  private static int[] quotas(RgbaImage image, int alpha, int passing) {
    int[] quotas = new int[1 << RANK_BITS];
    IntBuffer texels = image.ints();
    int[] row = new int[image.width()];
    for (int y = 0; y < image.height(); y++) {
      texels.get(row);
      for (int x = 0; x < row.length; x++) {
        if (row[x] >>> 24 == alpha) {
          quotas[rank(x, y)]++;
        }
      }
    }
    int left = passing;
    for (int rank = 0; rank < quotas.length; rank++) {
      quotas[rank] = Math.min(quotas[rank], left);
      left -= quotas[rank];
    }
    return quotas;
  }

  /** Roberts's R2 sequence in fixed point, which spreads evenly both across and down. */
  private static int rank(int x, int y) {
    return (x * 0xC13FA9A9 + y * 0x91E10DA6) >>> (32 - RANK_BITS);
  }

  private static int[] histogram(RgbaImage image) {
    int[] counts = new int[256];
    IntBuffer texels = image.ints();
    int[] row = new int[image.width()];
    while (texels.hasRemaining()) {
      texels.get(row);
      for (int texel : row) {
        counts[texel >>> 24]++;
      }
    }
    return counts;
  }

  private static int countFrom(int[] histogram, int least) {
    int count = 0;
    for (int alpha = least; alpha < 256; alpha++) {
      count += histogram[alpha];
    }
    return count;
  }
}
