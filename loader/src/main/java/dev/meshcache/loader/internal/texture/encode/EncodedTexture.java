package dev.meshcache.loader.internal.texture.encode;

import dev.meshcache.PixelFormat;
import dev.meshcache.internal.access.TextureStore;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.loader.internal.texture.decode.TextureFile;
import dev.meshcache.loader.internal.texture.image.NativeBytes;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A texture's levels, and any native memory that holds them. Closing frees that at once. */
public record EncodedTexture(TextureStore.Levels levels, @Nullable NativeBytes memory)
    implements AutoCloseable {
  /** Joins the levels that {@code source} makes, and frees each as soon as it is copied. */
  static EncodedTexture of(
      PixelFormat format,
      TextureUse use,
      int width,
      int height,
      int count,
      List<String> warnings,
      IntFunction<NativeBytes> source) {
    long size = 0;
    for (int level = 0; level < count; level++) {
      size += format.byteSize(TextureFile.side(width, level), TextureFile.side(height, level));
    }
    NativeBytes joined =
        NativeBytes.filled(
            size,
            memory -> {
              ByteBuffer target = memory.buffer();
              for (int level = 0; level < count; level++) {
                try (NativeBytes bytes = source.apply(level)) {
                  Slices.append(bytes.buffer(), target);
                }
              }
              if (target.hasRemaining()) {
                throw new IllegalStateException("the levels do not fill their texture");
              }
            });
    boolean srgb = use.content() == TextureUse.Content.COLOR;
    return new EncodedTexture(
        new TextureStore.Levels(
            format, srgb, width, height, count, List.copyOf(warnings), joined.buffer()),
        joined);
  }

  @Override
  public void close() {
    if (memory != null) {
      memory.close();
    }
  }
}
