package dev.meshcache.loader.samples;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Image;
import dev.meshcache.Material;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.Texture;
import dev.meshcache.loader.internal.export.Png;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;

/** The example game's character: a garden gnome who sways, with his face and clothes painted on. */
final class Gnome {
  private static final Spine SPINE = new Spine(0.6f, "boots", "belly", "head");
  private static final double HEIGHT = 2;
  private static final int SIDES = 24;
  private static final int PIXELS = 128;

  // Pairs of a radius and a height.
  private static final double[] BODY = {
    0.3, 0, 0.3, 0.16, 0.42, 0.18, 0.44, 0.4, 0.42, 0.6, 0.34, 0.8, 0.24, 0.92, 0.28, 1.02, 0.29,
    1.14, 0.27, 1.28, 0.33, 1.3, 0.22, 1.5, 0.1, 1.75, 0.005, HEIGHT
  };
  private static final double[] ARM = {
    0.005, 0.2, 0.08, 0.24, 0.09, 0.32, 0.07, 0.36, 0.11, 0.38, 0.11, 0.74, 0.08, 0.83, 0.005, 0.86
  };
  private static final double[] NOSE = {0.005, 1.04, 0.06, 1.07, 0.06, 1.12, 0.005, 1.16};

  private static final int SKIN = 0xF0B48C;
  private static final int COAT = 0x2A5CC8;
  private static final int DARK = 0x2B1B10;

  private final Surface surface = new Surface();
  private final FloatBuffer uvs =
      FloatBuffer.allocate((SIDES + 1) * (BODY.length + 2 * ARM.length + NOSE.length));

  private Gnome() {}

  static ModelData model() {
    Material paint =
        Samples.material(
            "paint",
            List.of(1f, 1f, 1f, 1f),
            new TextureRef(Metadata.NONE, 0, 0, 1),
            null,
            AlphaMode.OPAQUE,
            false);
    int[] pixels = new int[PIXELS * PIXELS];
    Arrays.setAll(pixels, i -> color(i % PIXELS, i / PIXELS));
    return SPINE
        .rig("gnome", Samples.prop("gnome", List.of(paint), new Gnome().geometry()))
        .animations(List.of(Spine.sway(0.12)))
        .images(
            List.of(
                Image.of(
                    Metadata.named("paint"), "image/png", "", Png.encode(PIXELS, PIXELS, pixels))))
        .textures(List.of(new Texture(Metadata.NONE, 0, -1)))
        .build();
  }

  private Geometry geometry() {
    turn(BODY, 0, 0, 0, 0.9);
    turn(ARM, -0.44, 0.05, 0.93, 0.04);
    turn(ARM, 0.44, 0.05, 0.93, 0.04);
    turn(NOSE, 0, 0.3, 0.93, 0.04);
    return SPINE
        .weigh(surface, surface.smooth())
        .attribute(Attribute.ofFloats("TEXCOORD_0", 2, uvs.array()))
        .build();
  }

  /** Turns a profile round an upright axis, and wraps a strip of the image round it. */
  private void turn(double[] profile, double x, double z, double left, double width) {
    for (int i = 0; i < profile.length; i += 2) {
      for (int side = 0; side <= SIDES; side++) {
        double angle = 2 * Math.PI * side / SIDES - Math.PI;
        double radius = profile[i];
        int at =
            surface.add(
                x + radius * StrictMath.sin(angle),
                profile[i + 1],
                z + radius * StrictMath.cos(angle));
        uvs.put((float) (left + width * side / SIDES)).put((float) (1 - profile[i + 1] / HEIGHT));
        if (i > 0 && side > 0) {
          surface.quad(at - SIDES - 2, at - SIDES - 1, at, at - 1);
        }
      }
    }
  }

  private static int color(int column, int row) {
    double u = (column + 0.5) / PIXELS;
    double y = HEIGHT * (1 - (row + 0.5) / PIXELS);
    if (u > 0.9) {
      return y < 0.36 || y > 1 ? SKIN : COAT;
    }
    // About the distance over the surface from the middle of his front.
    double x = 2 * Math.abs(u - 0.45);
    if (y > 1.28) {
      return 0xD22820;
    }
    if (y > 1.05 && x < 0.28) {
      return StrictMath.hypot(x - 0.1, y - 1.19) < 0.035 ? DARK : SKIN;
    }
    if (y > Math.min(0.92, 0.58 + 1.4 * x)) {
      return column % 3 == 0 ? 0xC8C8C8 : 0xF6F6F2;
    }
    if (y > 0.36 && y < 0.48) {
      return x < 0.06 ? 0xF0C428 : DARK;
    }
    return y < 0.17 ? DARK : COAT;
  }
}
