package dev.meshcache.loader.internal.texture.encode;

import dev.meshcache.PixelFormat;
import dev.meshcache.loader.internal.texture.decode.NativeBytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** The levels of one texture, in native memory. Closing frees it at once. */
public final class EncodedTexture implements AutoCloseable {
  private final PixelFormat format;
  private final boolean srgb;
  private final int width;
  private final int height;
  private final List<NativeBytes> levels = new ArrayList<>();
  private final List<String> warnings;

  EncodedTexture(PixelFormat format, TextureUse use, int width, int height, List<String> warnings) {
    this.format = format;
    this.srgb = use.content() == TextureUse.Content.COLOR;
    this.width = width;
    this.height = height;
    this.warnings = List.copyOf(warnings);
  }

  /** Takes over each level that {@code source} makes, and frees them all if it throws. */
  EncodedTexture fill(int count, IntFunction<NativeBytes> source) {
    try {
      for (int level = 0; level < count; level++) {
        levels.add(source.apply(level));
      }
      return this;
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  public PixelFormat format() {
    return format;
  }

  public boolean srgb() {
    return srgb;
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  /** Returns new views, the largest first. They must not be used after {@link #close}. */
  public List<ByteBuffer> levels() {
    return levels.stream().map(NativeBytes::buffer).toList();
  }

  /** Returns phrases that follow the image's name. */
  public List<String> warnings() {
    return warnings;
  }

  @Override
  public void close() {
    levels.forEach(NativeBytes::close);
  }
}
