package dev.meshcache.testing;

import dev.meshcache.Image;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.PixelFormat;
import dev.meshcache.Pixels;
import dev.meshcache.internal.access.TextureStore;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Images with pixels that follow from their name, so that any process can check every byte. */
public final class Textures {
  private Textures() {}

  /** Returns a square of BC1 with every level, whose bytes compress to about half. */
  public static Image image(int seed, int side) {
    return image("id" + seed + "x" + side, seed, side);
  }

  public static Image image(String id, int seed, int side) {
    int count = Integer.SIZE - Integer.numberOfLeadingZeros(side);
    TextureStore.Levels levels =
        new TextureStore.Levels(
            PixelFormat.BC1, true, side, side, count, List.of(), levels(seed, side));
    Image file =
        Image.of(Metadata.named(String.valueOf(seed)), "image/png", "", ByteBuffer.allocate(0));
    return new TextureStore(null).hold(id, false, levels).applyTo(file);
  }

  public static ByteBuffer levels(int seed, int side) {
    int size = 0;
    for (int level = side; level > 0; level /= 2) {
      size += (int) PixelFormat.BC1.byteSize(level, level);
    }
    byte[] bytes = new byte[size];
    new SplittableRandom(seed).nextBytes(bytes);
    for (int i = 0; i < size; i++) {
      bytes[i] &= 15;
    }
    return ByteBuffer.wrap(bytes);
  }

  /** Returns a {@link Labelled} model with a texture for each seed. */
  public static ModelData model(String key, long version, int side, int... seeds) {
    return Labelled.model(key, version, 9).toBuilder()
        .images(Arrays.stream(seeds).mapToObj(seed -> image(seed, side)).toList())
        .build();
  }

  static void check(Image image) {
    Pixels pixels = image.pixels();
    if (pixels == null
        || !pixels.levels().equals(levels(Integer.parseInt(image.name()), pixels.width()))) {
      throw new AssertionError("wrong pixels in texture " + image.name());
    }
  }
}
