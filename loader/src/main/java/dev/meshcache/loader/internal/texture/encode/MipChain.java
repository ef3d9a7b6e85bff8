package dev.meshcache.loader.internal.texture.encode;

import dev.meshcache.internal.natives.textures.Stb;
import dev.meshcache.loader.internal.texture.decode.TextureFile;
import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An image and its smaller levels, as RGBA8. The filter is a box, which neither rings nor reads
 * past an edge, and so suits tiles and atlases alike.
 */
final class MipChain implements AutoCloseable {
  private final List<@Nullable RgbaImage> levels = new ArrayList<>();

  /** Takes over the image. */
  MipChain(RgbaImage image) {
    levels.add(image);
  }

  /**
   * Adds the levels down to 1 by 1, and drops those that are too large. Each is filtered from the
   * plain means above it, and only then corrected, so that corrections do not add up.
   */
  void complete(TextureUse use, boolean hasAlpha, int longestSide) {
    // A mask with a cutoff of 0 hides nothing.
    boolean mask = hasAlpha && use.alpha() == TextureUse.Alpha.MASK && use.cutoff() > 0;
    boolean opacity = mask || (hasAlpha && use.alpha() == TextureUse.Alpha.BLEND);
    double coverage = mask ? AlphaCoverage.of(level(0), use.cutoff()) : 0;
    boolean srgb = use.content() == TextureUse.Content.COLOR;
    int firstFiltered = 1;
    for (RgbaImage last = level(0); last.width() > 1 || last.height() > 1; ) {
      boolean tooLarge = Math.max(last.width(), last.height()) > longestSide;
      RgbaImage larger = last;
      last = halve(larger, srgb, opacity);
      levels.add(last);
      if (opacity && last.isTransparent() && !larger.isTransparent()) {
        fillWithMean(larger, last, srgb);
      }
      if (tooLarge) {
        take(0).close();
        levels.remove(0);
        firstFiltered = 0;
      }
    }
    for (int i = levelCount() - 1; i >= 0; i--) {
      if (opacity && i + 1 < levelCount()) {
        ColorBleed.apply(level(i), level(i + 1));
      }
      if (i >= firstFiltered && use.content() == TextureUse.Content.NORMAL) {
        Normals.normalize(level(i));
      }
      if (i >= firstFiltered && mask) {
        AlphaCoverage.restore(level(i), use.cutoff(), coverage);
      }
    }
  }

  int levelCount() {
    return levels.size();
  }

  RgbaImage level(int index) {
    return Objects.requireNonNull(levels.get(index));
  }

  /** Hands a level over to the caller, who closes it. */
  RgbaImage take(int index) {
    return Objects.requireNonNull(levels.set(index, null));
  }

  private static RgbaImage halve(RgbaImage from, boolean srgb, boolean weighted) {
    Stb stb = Stb.get();
    return RgbaImage.filled(
        TextureFile.side(from.width(), 1),
        TextureFile.side(from.height(), 1),
        to -> {
          if (from.height() % 2 == 0) {
            Strips.forEach(
                to,
                (top, rows) ->
                    stb.shrink(from.rows(2 * top, 2 * rows), to.rows(top, rows), srgb, weighted));
          } else {
            // No edge between the smaller level's rows lies on an edge between the larger one's.
            stb.shrink(from.rows(0, from.height()), to.rows(0, to.height()), srgb, weighted);
          }
        });
  }

  /**
   * Once all alpha has rounded to 0, nothing tells the colours that were visible from the hidden
   * ones. So only the mean of the visible ones goes on.
   */
  private static void fillWithMean(RgbaImage visible, RgbaImage transparent, boolean srgb) {
    Stb.get()
        .shrink(
            visible.rows(0, visible.height()), transparent.rows(0, 1).part(0, 0, 1, 1), srgb, true);
    int mean = transparent.ints().get(0) & 0xFFFFFF;
    transparent.replaceAll(texel -> mean);
  }

  @Override
  public void close() {
    for (RgbaImage level : levels) {
      if (level != null) {
        level.close();
      }
    }
  }
}
