package dev.meshcache.loader.samples;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Image;
import dev.meshcache.Material;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Sampler;
import dev.meshcache.SceneData;
import dev.meshcache.Texture;
import dev.meshcache.Transform;
import dev.meshcache.loader.internal.export.Png;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Makes the models in {@code samples/}. They use no extension, so that every peer reads them. */
final class Samples {
  private static final Material BARK = Material.ofColor("bark", 0.2f, 0.1f, 0.04f, 1);
  private static final int NEAREST = 9728;
  private static final int CLAMP = 33071;

  private Samples() {}

  static Map<String, ModelData> all() {
    return Map.of(
        "crate.glb",
        crate(),
        "fern.glb",
        Fern.model(),
        "worm.glb",
        worm(),
        "tree.glb",
        tree(),
        "stump.glb",
        stump(),
        "rock.glb",
        rock(),
        "meadow.glb",
        meadow());
  }

  private static ModelData crate() {
    Surface box = new Surface();
    FloatBuffer uvs = FloatBuffer.allocate(48);
    for (int face = 0; face < 6; face++) {
      int axis = face / 2;
      double side = face % 2 == 0 ? 0.5 : -0.5;
      for (int corner = 0; corner < 4; corner++) {
        int u = corner == 1 || corner == 2 ? 1 : 0;
        int v = corner / 2;
        double[] point = new double[3];
        point[axis] = side;
        point[(axis + 1) % 3] = (2 * u - 1) * side;
        point[(axis + 2) % 3] = v - 0.5;
        box.add(point[0], point[1] + 0.5, point[2]);
        uvs.put(u).put(v);
      }
      box.quad(4 * face, 4 * face + 1, 4 * face + 2, 4 * face + 3);
    }
    int[] planks = new int[32 * 32];
    Arrays.setAll(planks, i -> plank(i % 32, i / 32));
    Geometry geometry =
        box.smooth().attribute(Attribute.ofFloats("TEXCOORD_0", 2, uvs.array())).build();
    return prop(
            "crate",
            List.of(
                material(
                    "planks",
                    List.of(1f, 1f, 1f, 1f),
                    new TextureRef(Metadata.NONE, 0, 0, 1),
                    null,
                    AlphaMode.OPAQUE,
                    false)),
            geometry)
        .images(
            List.of(
                Image.of(Metadata.named("planks"), "image/png", "", Png.encode(32, 32, planks))))
        .samplers(List.of(new Sampler(Metadata.NONE, NEAREST, NEAREST, CLAMP, CLAMP)))
        .textures(List.of(new Texture(Metadata.NONE, 0, 0)))
        .build();
  }

  private static int plank(int x, int y) {
    boolean frame = Math.min(Math.min(x, y), 31 - Math.max(x, y)) < 3 || Math.abs(x - y) < 2;
    return frame ? 0x7A4E24 : y % 6 == 0 ? 0x5C3A1A : 0xB98748 + 0x040302 * ((x / 5 + y * 7) % 3);
  }

  private static ModelData worm() {
    double[] profile = new double[34];
    for (int ring = 0; ring <= 16; ring++) {
      profile[2 * ring] = ring % 16 == 0 ? 0 : 0.12 + 0.02 * (ring % 2);
      profile[2 * ring + 1] = 1.5 * ring / 16;
    }
    Surface body = new Surface().lathe(12, (angle, y) -> 1, profile);
    Spine spine = new Spine(0.5f, "tail", "middle", "head");
    Material skin = Material.ofColor("skin", 0.8f, 0.35f, 0.35f, 1);
    return spine
        .rig("worm", prop("worm", List.of(skin), spine.weigh(body, body.smooth()).build()))
        .animations(List.of(Spine.sway(0.25)))
        .build();
  }

  private static ModelData tree() {
    Surface trunk =
        new Surface().lathe(20, Samples::ridges, 0.4, 0, 0.3, 0.15, 0.25, 0.45, 0.2, 1.4);
    Surface crown = new Surface();
    for (int tier = 0; tier < 4; tier++) {
      double radius = 1.4 - 0.28 * tier;
      double base = 1.1 + 0.8 * tier;
      crown.lathe(
          28,
          Samples::ridges,
          0,
          base + 0.2,
          radius,
          base,
          radius * 0.7,
          base + 0.35,
          radius * 0.4,
          base + 0.8,
          0,
          base + 1.5);
    }
    return prop(
            "tree",
            List.of(BARK, Material.ofColor("needles", 0.04f, 0.22f, 0.07f, 1)),
            trunk.smooth().build(),
            crown.smooth().build())
        .build();
  }

  private static ModelData stump() {
    Surface side = new Surface().lathe(20, Samples::ridges, 0.4, 0, 0.3, 0.15, 0.25, 0.45);
    Surface cut = new Surface().lathe(20, Samples::ridges, 0.25, 0.45, 0, 0.45);
    return prop(
            "stump",
            List.of(BARK, Material.ofColor("wood", 0.7f, 0.5f, 0.25f, 1)),
            side.smooth().build(),
            cut.smooth().build())
        .build();
  }

  private static double ridges(double angle, double height) {
    return 1 + 0.08 * StrictMath.sin(7 * angle + height);
  }

  private static ModelData rock() {
    double[] profile = new double[42];
    for (int ring = 0; ring <= 20; ring++) {
      profile[2 * ring] = ring % 20 == 0 ? 0 : 0.7 * StrictMath.sin(Math.PI * ring / 20);
      profile[2 * ring + 1] = 0.3 - 0.45 * StrictMath.cos(Math.PI * ring / 20);
    }
    Surface rock =
        new Surface()
            .lathe(
                40,
                (angle, y) ->
                    1
                        + 0.15 * StrictMath.sin(2 * angle + 4 * y)
                        + 0.06 * StrictMath.sin(5 * angle - 11 * y),
                profile);
    return prop(
            "rock", List.of(Material.ofColor("stone", 0.3f, 0.3f, 0.32f, 1)), rock.smooth().build())
        .build();
  }

  /** Blades of grass have few indices per vertex, which keeps a 32-bit mesh small. */
  private static ModelData meadow() {
    Random random = new Random(1);
    Surface grass = new Surface();
    for (int blade = 0; blade < 129 * 129; blade++) {
      int row = blade / 129;
      double x = (blade % 129 - 64) / 16.0 + random.nextInt(4) / 64.0;
      double z = (row - 64) / 16.0 + random.nextInt(4) / 64.0;
      double height = (4 + random.nextInt(5)) / 32.0;
      double lean = (random.nextInt(5) - 2) / 32.0;
      grass.quad(
          grass.add(x, 0, z),
          grass.add(x + 1 / 64.0, height / 2, z),
          grass.add(x + lean / 4, height, z + lean),
          grass.add(x - 1 / 64.0, height / 2, z));
    }
    Surface ground = new Surface();
    ground.quad(
        ground.add(-4.25, 0, 4.25),
        ground.add(4.25, 0, 4.25),
        ground.add(4.25, 0, -4.25),
        ground.add(-4.25, 0, -4.25));
    return prop(
            "meadow",
            List.of(
                material(
                    "grass", List.of(0.15f, 0.45f, 0.08f, 1f), null, null, AlphaMode.OPAQUE, true),
                Material.ofColor("soil", 0.1f, 0.07f, 0.03f, 1)),
            grass.flat().build(),
            ground.flat().build())
        .build();
  }

  static Material material(
      String name,
      List<Float> color,
      @Nullable TextureRef texture,
      @Nullable TextureRef normals,
      AlphaMode alpha,
      boolean doubleSided) {
    return new Material(
        Metadata.named(name),
        color,
        texture,
        0,
        1,
        null,
        normals,
        null,
        null,
        List.of(0f, 0f, 0f),
        alpha,
        0.5f,
        doubleSided,
        Metadata.NONE);
  }

  /** Returns one node with one mesh, whose primitives use the materials in order. */
  static ModelData.Builder prop(String name, List<Material> materials, Geometry... parts) {
    PrimitiveData[] primitives = new PrimitiveData[parts.length];
    Arrays.setAll(primitives, i -> new PrimitiveData(parts[i], i));
    return ModelData.builder()
        .meshes(List.of(MeshData.of(name, primitives)))
        .materials(materials)
        .nodes(List.of(NodeData.of(name, Transform.IDENTITY, 0)))
        .scenes(List.of(new SceneData(Metadata.NONE, List.of(0))))
        .defaultScene(0);
  }
}
