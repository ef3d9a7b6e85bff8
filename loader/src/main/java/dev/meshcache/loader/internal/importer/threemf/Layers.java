package dev.meshcache.loader.internal.importer.threemf;

import dev.meshcache.loader.internal.importer.geometry.ValueList;
import java.util.Arrays;
import java.util.List;

/**
 * The groups of a {@code multiproperties}, blended in linear light into the one colour that glTF
 * multiplies with one texture. Where that cannot be exact, the result says what is lost.
 */
final class Layers {
  private static final int MOST = 64;
  private static final String INEXACT =
      "layers that show through a texture or cover it are not blended with it";

  private final PropertyGroup result;
  private final List<PropertyGroup> layers;
  private final List<String> methods;

  /** The layer whose texture is kept, or -1. */
  private int textured = -1;

  /** Takes the way in which each layer but the first is blended. */
  Layers(PropertyGroup result, List<PropertyGroup> layers, List<String> methods) {
    if (layers.size() > MOST) {
      throw new IllegalArgumentException("has more than " + MOST + " layers, which is the limit");
    }
    this.result = result;
    this.layers = layers;
    this.methods = methods;
    for (int i = 0; i < layers.size(); i++) {
      result.losses.addAll(layers.get(i).losses);
      Texture2d texture = layers.get(i).texture;
      if (texture != null) {
        boolean covers = i == 0 || (!multiplies(i) && !texture.mayHaveAlpha());
        if (!covers && (textured >= 0 || !multiplies(i))) {
          result.losses.add(INEXACT);
        }
        if (covers || textured < 0) {
          textured = i;
          result.texture = texture;
        }
      }
    }
  }

  /** Adds the blend of one entry of each layer. Returns false if one of them is not there. */
  boolean add(double[] indices, ValueList colors, ValueList uvs) {
    // A material lies under the other layers, which are blended first.
    int first = layers.size() > 1 && layers.get(0).hasMaterials() ? 1 : 0;
    double[] under = {1, 1, 1, 1};
    double[] sum = {1, 1, 1, 1};
    double[] uv = {0, 0};
    boolean found = true;
    for (int i = 0; i < layers.size(); i++) {
      PropertyGroup layer = layers.get(i);
      int index = i < indices.length ? Properties.index(indices[i]) : 0;
      double[] color = {1, 1, 1, 1};
      found &= index < layer.count;
      if (found && layer.firstColor >= 0) {
        Arrays.setAll(color, channel -> colors.get(layer.firstColor + index, channel));
      }
      if (found && i == textured) {
        Arrays.setAll(uv, axis -> uvs.get(layer.firstUv + index, axis));
      }
      if (i < first) {
        under = color;
      } else if (i == first) {
        sum = color;
        sum[3] = i == 0 || multiplies(i) ? 1 : color[3];
      } else if (layer.texture == null || i == textured) {
        blend(i, color, sum);
      }
    }
    if (textured >= 0 && sum[3] < 1) {
      result.losses.add(INEXACT);
    }
    if (under[3] < 1 && sum[3] < 1) {
      result.losses.add("a translucent material under other layers is opaque");
    }
    for (int channel = 0; channel < 3; channel++) {
      colors.add(sum[channel] * sum[3] + under[channel] * (1 - sum[3]));
    }
    colors.add(under[3] + sum[3] * (1 - under[3]));
    if (textured >= 0) {
      uvs.add(uv, 0);
    }
    return found;
  }

  private void blend(int layer, double[] color, double[] sum) {
    double alpha = color[3];
    if (multiplies(layer)) {
      Arrays.setAll(sum, channel -> sum[channel] * color[channel]);
      return;
    }
    if (textured >= 0 && layer > textured && alpha > 0) {
      result.losses.add(INEXACT);
    }
    Arrays.setAll(sum, at -> (at < 3 ? color[at] : 1) * alpha + sum[at] * (1 - alpha));
  }

  private boolean multiplies(int layer) {
    return layer - 1 < methods.size() && methods.get(layer - 1).equals("multiply");
  }
}
