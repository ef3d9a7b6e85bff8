package dev.meshcache.loader.samples;

import dev.meshcache.Image;
import dev.meshcache.Metadata;
import dev.meshcache.loader.internal.export.Png;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.zip.CRC32;

/** Paints the tree fern's images. No side is a power of two, so that their mipmaps get odd. */
final class FernImages {
  private static final int BARK_WIDTH = 120;
  private static final int BARK_HEIGHT = 144;
  private static final int FROND_WIDTH = 90;
  private static final int FROND_HEIGHT = 240;
  private static final int LEAFLETS = 19;
  private static final int AFTER_PNG_HEADER = 33;

  /** The transparent colour. It is a green, for renderers that filter without regard to alpha. */
  private static final int GAP = 0x4C8A01;

  private FernImages() {}

  static Image bark() {
    return image("bark", paint(BARK_WIDTH, BARK_HEIGHT, FernImages::barkColor));
  }

  static Image barkNormals() {
    return image("bark normals", paint(BARK_WIDTH, BARK_HEIGHT, FernImages::barkNormal));
  }

  static Image frond() {
    return image("frond", withGaps(paint(FROND_WIDTH, FROND_HEIGHT, FernImages::frondColor)));
  }

  /** Returns the height of the bark, from 0 to 1: staggered scars of old fronds, with fibres. */
  private static double relief(int x, int y) {
    double across = 2 * Math.PI * x / BARK_WIDTH;
    double down = 2 * Math.PI * y / BARK_HEIGHT;
    double bend = 0.25 * StrictMath.sin(2 * across + down) + 0.15 * StrictMath.sin(3 * down);
    double scar = Math.abs(StrictMath.cos(2 * across + bend) + StrictMath.cos(2 * down)) / 2;
    double fibre = StrictMath.sin(19 * across + 2 * StrictMath.sin(2 * down + 3 * across));
    return 0.9 * Math.sqrt(scar + 0.01) + 0.035 * (1 + fibre);
  }

  private static int barkColor(int x, int y) {
    double height = relief(x, y);
    return mix(0x2A190E, 0xA87C4A, height * height);
  }

  private static int barkNormal(int x, int y) {
    // In glTF, green points up the image.
    double right = 3 * (relief(x - 1, y) - relief(x + 1, y));
    double up = 3 * (relief(x, y + 1) - relief(x, y - 1));
    double length = Math.sqrt(right * right + up * up + 1);
    return signed(right / length) << 16 | signed(up / length) << 8 | signed(1 / length);
  }

  /** Paints a stalk from the top down, with toothed leaflets that sweep towards its tip. */
  private static int frondColor(int x, int y) {
    double out = Math.abs(2 * (x + 0.5) / FROND_WIDTH - 1);
    double along = (y + 0.5) / FROND_HEIGHT;
    if (out < 0.05 - 0.035 * along) {
      return mix(0x6B5A26, 0x9DBA48, along);
    }
    double root = (along - 0.07 * out * (1 + out) - 0.1) / 0.89;
    double place = root * LEAFLETS;
    double middle = (Math.floor(place) + 0.5) / LEAFLETS;
    if (middle < 0 || middle > 1) {
      return GAP;
    }
    double reach = out / (0.97 * StrictMath.sin(Math.PI * StrictMath.pow(middle, 0.6)));
    double offset = Math.abs(2 * (place - Math.floor(place)) - 1);
    double tooth = Math.abs(StrictMath.sin(30 * out - 2 * offset));
    if (offset > (1 - reach * reach * reach) * (0.68 + 0.3 * tooth)) {
      return GAP;
    }
    double vein = Math.max(0, 1 - 5 * offset);
    return mix(0x23601F, 0x9BCB45, 0.3 * reach + 0.25 * along + 0.2 * tooth + 0.25 * vein);
  }

  private static int signed(double value) {
    return (int) Math.round(127.5 * (value + 1));
  }

  private static int mix(int from, int to, double share) {
    int color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int start = from >> shift & 0xFF;
      color |= (int) Math.round(start + share * ((to >> shift & 0xFF) - start)) << shift;
    }
    return color;
  }

  private static ByteBuffer paint(int width, int height, IntBinaryOperator color) {
    int[] pixels = new int[width * height];
    Arrays.setAll(pixels, i -> color.applyAsInt(i % width, i / width));
    return Png.encode(width, height, pixels);
  }

  /** Inserts the chunk that makes {@link #GAP} transparent. */
  private static ByteBuffer withGaps(ByteBuffer png) {
    ByteBuffer chunk = ByteBuffer.allocate(10).put("tRNS".getBytes(StandardCharsets.US_ASCII));
    for (int shift = 16; shift >= 0; shift -= 8) {
      chunk.putShort((short) (GAP >> shift & 0xFF));
    }
    CRC32 crc = new CRC32();
    crc.update(chunk.array());
    return ByteBuffer.allocate(png.remaining() + 18)
        .put(png.slice(0, AFTER_PNG_HEADER))
        .putInt(6)
        .put(chunk.array())
        .putInt((int) crc.getValue())
        .put(png.position(AFTER_PNG_HEADER))
        .flip();
  }

  private static Image image(String name, ByteBuffer png) {
    return Image.of(Metadata.named(name), "image/png", "", png);
  }
}
