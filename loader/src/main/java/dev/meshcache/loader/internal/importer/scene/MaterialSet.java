package dev.meshcache.loader.internal.importer.scene;

import dev.meshcache.Material;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Metadata;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The materials in use, each fitted to the texture coordinates of its primitives. */
public final class MaterialSet {
  /** For what a file gives no material. */
  public static final Material WHITE = plain("", List.of(1f, 1f, 1f, 1f), null);

  private final Map<Integer, Material> converted = new HashMap<>();
  private final Map<Use, Integer> positions = new HashMap<>();
  private final List<Material> materials = new ArrayList<>();

  private record Use(int id, Material fitted) {}

  /** Returns a rough material that is not metallic. */
  public static Material plain(String name, List<Float> color, @Nullable TextureRef texture) {
    return new Material(
        Metadata.named(name),
        color,
        texture,
        0,
        1,
        null,
        null,
        null,
        null,
        List.of(0f, 0f, 0f),
        color.get(3) < 1 ? AlphaMode.BLEND : AlphaMode.OPAQUE,
        0.5f,
        false,
        Metadata.NONE);
  }

  /** Returns a material that shows nothing but a texture. */
  public static Material textured(int texture) {
    return plain("", WHITE.baseColorFactor(), new TextureRef(Metadata.NONE, texture, 0, 1));
  }

  /** Returns the roughness that looks like an exponent of Blinn-Phong. */
  public static float roughness(float exponent) {
    // The exponent that matches a microfacet slope a is 2 / a^2 - 2, and a is r^2.
    return (float) StrictMath.pow(2 / (Math.max(0, exponent) + 2), 0.25);
  }

  public static float clamp(float value) {
    return Math.max(0, Math.min(1, value));
  }

  /** Returns a material's position in the model. It is converted on its first use. */
  public int use(int id, int uvSets, IntFunction<Material> convert) {
    return positions.computeIfAbsent(
        new Use(id, fit(converted.computeIfAbsent(id, convert::apply), uvSets)),
        use -> {
          materials.add(use.fitted());
          return materials.size() - 1;
        });
  }

  public List<Material> all() {
    return materials;
  }

  /** In glTF a material may not use texture coordinates that its primitive lacks. */
  private static Material fit(Material m, int uvSets) {
    return new Material(
        m.metadata(),
        m.baseColorFactor(),
        fit(m.baseColorTexture(), uvSets, false),
        m.metallicFactor(),
        m.roughnessFactor(),
        null,
        fit(m.normalTexture(), uvSets, true),
        fit(m.occlusionTexture(), uvSets, false),
        fit(m.emissiveTexture(), uvSets, false),
        m.emissiveFactor(),
        m.alphaMode(),
        m.alphaCutoff(),
        m.doubleSided(),
        m.pbrMetadata());
  }

  private static @Nullable TextureRef fit(@Nullable TextureRef use, int uvSets, boolean scaled) {
    if (use == null || uvSets == 0) {
      return null;
    }
    int set = use.texCoord() < uvSets ? use.texCoord() : 0;
    return new TextureRef(use.metadata(), use.texture(), set, scaled ? use.scale() : 1);
  }
}
