package dev.meshcache.loader.samples;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Material;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.Sampler;
import dev.meshcache.Texture;
import java.nio.FloatBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tree fern that sways: a trunk with a normal map, and alpha-tested fronds. */
final class Fern {
  private static final Spine SPINE = new Spine(1.9f, "foot", "trunk", "crown");
  private static final double HEIGHT = 5;
  private static final int SIDES = 12;
  private static final int RINGS = 12;
  private static final int FRONDS = 21;
  private static final int FROND_STEPS = 8;
  private static final double GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
  private static final int LINEAR = 9729;
  private static final int TRILINEAR = 9987;
  private static final int REPEAT = 10497;
  private static final int CLAMP = 33071;

  private Fern() {}

  static ModelData model() {
    List<Material> materials =
        List.of(
            material("bark", 0, use(1), AlphaMode.OPAQUE),
            material("frond", 2, null, AlphaMode.MASK));
    return SPINE
        .rig("fern", Samples.prop("fern", materials, trunk(), fronds()))
        .animations(List.of(Spine.sway(0.03)))
        .images(List.of(FernImages.bark(), FernImages.barkNormals(), FernImages.frond()))
        .samplers(
            List.of(
                new Sampler(Metadata.NONE, LINEAR, TRILINEAR, REPEAT, REPEAT),
                new Sampler(Metadata.NONE, LINEAR, TRILINEAR, CLAMP, CLAMP)))
        .textures(
            List.of(
                new Texture(Metadata.NONE, 0, 0),
                new Texture(Metadata.NONE, 1, 0),
                new Texture(Metadata.NONE, 2, 1)))
        .build();
  }

  private static Geometry trunk() {
    int vertices = (RINGS + 1) * (SIDES + 1);
    Surface trunk = new Surface();
    FloatBuffer uvs = FloatBuffer.allocate(2 * vertices);
    FloatBuffer normals = FloatBuffer.allocate(3 * vertices);
    FloatBuffer tangents = FloatBuffer.allocate(4 * vertices);
    for (int ring = 0; ring <= RINGS; ring++) {
      double up = (double) ring / RINGS;
      double radius = ring == RINGS ? 0.03 : 0.24 + 0.2 * StrictMath.pow(1 - up, 6) + 0.06 * up;
      for (int side = 0; side <= SIDES; side++) {
        double angle = 2 * Math.PI * (side % SIDES) / SIDES;
        float sin = (float) StrictMath.sin(angle);
        float cos = (float) StrictMath.cos(angle);
        int at = trunk.add(lean(up) + radius * sin, up * (HEIGHT + 0.3), radius * cos);
        uvs.put(2f * side / SIDES).put((float) (4 * (1 - up)));
        normals.put(sin).put(0).put(cos);
        tangents.put(cos).put(0).put(-sin).put(1);
        if (ring > 0 && side > 0) {
          trunk.quad(at - SIDES - 2, at - SIDES - 1, at, at - 1);
        }
      }
    }
    return SPINE
        .weigh(trunk, trunk.flat())
        .attribute(Attribute.ofFloats("NORMAL", 3, normals.array()))
        .attribute(Attribute.ofFloats("TANGENT", 4, tangents.array()))
        .attribute(Attribute.ofFloats("TEXCOORD_0", 2, uvs.array()))
        .build();
  }

  private static double lean(double up) {
    return 0.3 * StrictMath.sin(2.4 * up);
  }

  /** Each frond is an arch that is folded along its stalk. The younger ones stand steeper. */
  private static Geometry fronds() {
    Surface fronds = new Surface();
    FloatBuffer uvs = FloatBuffer.allocate(2 * 3 * FRONDS * (FROND_STEPS + 1));
    for (int frond = 0; frond < FRONDS; frond++) {
      double youth = (double) frond / (FRONDS - 1);
      double sin = StrictMath.sin(frond * GOLDEN_ANGLE);
      double cos = StrictMath.cos(frond * GOLDEN_ANGLE);
      double length = 3.5 - 0.7 * youth;
      double out = 0.08;
      double y = HEIGHT - 0.2 + 0.3 * youth;
      for (int step = 0; step <= FROND_STEPS; step++) {
        double along = (double) step / FROND_STEPS;
        for (int edge = -1; edge <= 1; edge++) {
          double aside = 0.19 * length * edge;
          int at =
              fronds.add(
                  lean(0.95) + out * sin + aside * cos,
                  y - 0.25 * Math.abs(aside),
                  out * cos - aside * sin);
          uvs.put((edge + 1) / 2f).put((float) along);
          if (step > 0 && edge > -1) {
            fronds.quad(at - 4, at - 1, at, at - 3);
          }
        }
        double pitch = 0.35 + 1.05 * youth - 1.5 * along;
        out += length / FROND_STEPS * StrictMath.cos(pitch);
        y += length / FROND_STEPS * StrictMath.sin(pitch);
      }
    }
    return SPINE
        .weigh(fronds, fronds.smooth())
        .attribute(Attribute.ofFloats("TEXCOORD_0", 2, uvs.array()))
        .build();
  }

  private static TextureRef use(int texture) {
    return new TextureRef(Metadata.NONE, texture, 0, 1);
  }

  private static Material material(
      String name, int color, @Nullable TextureRef normals, AlphaMode alpha) {
    return Samples.material(
        name, List.of(1f, 1f, 1f, 1f), use(color), normals, alpha, alpha == AlphaMode.MASK);
  }
}
