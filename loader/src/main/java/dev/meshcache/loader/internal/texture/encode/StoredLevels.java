package dev.meshcache.loader.internal.texture.encode;

import dev.meshcache.PixelFormat;
import dev.meshcache.internal.natives.textures.Ktx;
import dev.meshcache.loader.internal.texture.decode.BasisFormat;
import dev.meshcache.loader.internal.texture.decode.PlainFormat;
import dev.meshcache.loader.internal.texture.decode.TextureFile;
import dev.meshcache.loader.internal.texture.image.NativeBytes;
import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Keeps the levels of a KTX2 or DDS file, where that needs no second lossy encoding. */
final class StoredLevels {
  private final TextureFile file;
  private final TextureUse use;
  private final int first;

  private StoredLevels(TextureFile file, TextureUse use, int first) {
    this.file = file;
    this.use = use;
    this.first = first;
  }

  /** Returns null if the levels must be made anew from the largest. */
  static @Nullable EncodedTexture keep(
      TextureFile file, TextureUse use, FormatFamily family, int longestSide) {
    int first = 0;
    while (Math.max(file.width(), file.height()) >> first > longestSide) {
      first++;
    }
    boolean usable = first < file.levelCount() && file.isUsableAsStored();
    return usable ? new StoredLevels(file, use, first).as(family) : null;
  }

  private @Nullable EncodedTexture as(FormatFamily family) {
    if (file.format() instanceof BasisFormat basis) {
      boolean complete = file.levelCount() == TextureFile.fullChain(file.width(), file.height());
      return complete ? transcoded(basis, family) : null;
    } else if (file.format() instanceof PlainFormat) {
      // A lone plain level loses nothing by getting a chain.
      boolean keep = family == FormatFamily.RGBA8 && file.levelCount() > 1;
      return keep ? texture(PixelFormat.RGBA8, level -> file.decode(level).memory()) : null;
    }
    PixelFormat format = file.format().pixelFormat();
    if (format == PixelFormat.BC1_ALPHA && family == FormatFamily.BC) {
      // DDS does not say whether its BC1 has alpha.
      return texture(usesAlpha() && hasTransparentBc1() ? format : PixelFormat.BC1, file::read);
    }
    boolean inFamily = format == family.format(false) || format == family.format(true);
    return format != null && inFamily ? texture(format, file::read) : null;
  }

  private EncodedTexture transcoded(BasisFormat basis, FormatFamily family) {
    boolean hasAlpha = family == FormatFamily.BC && usesAlpha() && basis.hasAlpha() && !isOpaque();
    PixelFormat format = family.format(hasAlpha);
    return texture(
        format,
        level -> {
          try (NativeBytes stored = file.read(level)) {
            return NativeBytes.filled(
                format.byteSize(width(level), height(level)),
                to ->
                    basis.transcode(
                        stored.buffer(), Ktx.Target.valueOf(format.name()), to.buffer()));
          }
        });
  }

  private boolean usesAlpha() {
    return use.alpha() != TextureUse.Alpha.UNUSED;
  }

  private boolean isOpaque() {
    try (RgbaImage image = file.decode(first)) {
      return image.isOpaque();
    }
  }

  /** A texel is transparent if its index is 3, and its block's first colour is not the greater. */
  private boolean hasTransparentBc1() {
    try (NativeBytes level = file.read(first)) {
      ByteBuffer blocks = level.buffer();
      for (int at = 0; at < blocks.limit(); at += 8) {
        int indices = blocks.getInt(at + 4);
        if (blocks.getChar(at) <= blocks.getChar(at + 2)
            && (indices & indices >> 1 & 0x55555555) != 0) {
          return true;
        }
      }
      return false;
    }
  }

  private EncodedTexture texture(PixelFormat format, IntFunction<NativeBytes> levels) {
    return EncodedTexture.of(
        format,
        use,
        width(first),
        height(first),
        file.levelCount() - first,
        file.warnings(),
        level -> levels.apply(first + level));
  }

  private int width(int level) {
    return TextureFile.side(file.width(), level);
  }

  private int height(int level) {
    return TextureFile.side(file.height(), level);
  }
}
