package dev.meshcache.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Reads and compares what the rendering tests have drawn. */
public final class Pictures {
  private Pictures() {}

  /** Returns 0xAARRGGBB values, row by row. */
  public static int[] read(Path png) {
    try {
      BufferedImage image = ImageIO.read(png.toFile());
      return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns the PSNR in dB where both pictures show more than the first one's background. Their
   * outlines must nearly match: alpha-tested edges move a little with the way mipmaps are made.
   */
  public static double psnr(Path expected, Path actual) {
    int[] a = read(expected);
    int[] b = read(actual);
    int[] drawn = IntStream.range(0, a.length).filter(i -> a[i] != a[0] && b[i] != a[0]).toArray();
    assertThat(IntStream.range(0, a.length).filter(i -> (a[i] == a[0]) != (b[i] == a[0])).count())
        .as("pixels by which the outline in %s differs", actual)
        .isLessThanOrEqualTo(drawn.length / 20);
    assertThat(drawn).as("what %s shows", expected).hasSizeGreaterThan(a.length / 100);
    long squares = 0;
    for (int i : drawn) {
      for (int shift = 0; shift < 24; shift += 8) {
        int difference = (a[i] >> shift & 0xFF) - (b[i] >> shift & 0xFF);
        squares += difference * difference;
      }
    }
    return psnr(squares, 3L * drawn.length);
  }

  /** Returns the PSNR in dB of this many bytes, given the sum of their squared errors. */
  public static double psnr(long squares, long bytes) {
    return squares == 0 ? Double.POSITIVE_INFINITY : 10 * Math.log10(255.0 * 255 * bytes / squares);
  }

  /** Returns the share of a picture that is clearly green. */
  public static double shareOfGreen(Path png) {
    int[] pixels = read(png);
    return IntStream.of(pixels)
            .filter(p -> (p >> 8 & 0xFF) > 60 + Math.max(p >> 16 & 0xFF, p & 0xFF))
            .count()
        / (double) pixels.length;
  }
}
