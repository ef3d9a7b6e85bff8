package dev.meshcache.loader.internal.importer.obj;

import dev.meshcache.Material;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Metadata;
import dev.meshcache.loader.internal.importer.scene.MaterialSet;
import dev.meshcache.loader.internal.importer.scene.TextureSet;
import dev.meshcache.loader.internal.importer.scene.Warnings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The statements of one material, and what they mean in glTF's terms. */
final class MtlMaterial {
  private static final List<Float> GREY = List.of(0.6f, 0.6f, 0.6f);
  private static final List<Float> BLACK = List.of(0f, 0f, 0f);
  private static final List<Float> WHITE = List.of(1f, 1f, 1f);

  /** These have a place in glTF. The other maps are named in the material's extras. */
  private static final Set<String> PLACED = Set.of("color", "emissive", "normal");

  final Map<String, List<Float>> colors = new HashMap<>();
  final Map<String, Float> factors = new HashMap<>();

  /** By what each is a map of. */
  final Map<String, MtlMap> maps = new TreeMap<>();

  private final String name;

  MtlMaterial(String name) {
    this.name = name;
  }

  Material convert(TextureSet textures, Warnings warnings) {
    TextureRef base = use("color", textures);
    // Exporters, Blender among them, write a normal map as the bump map.
    TextureRef normal = use(maps.containsKey("normal") ? "normal" : "height", textures);
    TextureRef glow = use("emissive", textures);
    List<Float> color = colors.getOrDefault("kd", base == null ? GREY : WHITE);
    List<Float> emissive = colors.getOrDefault("ke", BLACK);
    // Maya writes black for a colour that a texture replaces.
    color = base != null && color.equals(BLACK) ? WHITE : color;
    float alpha = alpha(warnings);
    float matching = MaterialSet.roughness(factors.getOrDefault("ns", 0f));
    return new Material(
        new Metadata(name, null, otherMaps(textures)),
        List.of(color.get(0), color.get(1), color.get(2), alpha),
        base,
        MaterialSet.clamp(factors.getOrDefault("pm", 0f)),
        MaterialSet.clamp(factors.getOrDefault("pr", matching)),
        null,
        normal,
        null,
        glow,
        glow != null && emissive.equals(BLACK) ? WHITE : emissive,
        alpha < 1 || maps.containsKey("opacity") ? AlphaMode.BLEND : AlphaMode.OPAQUE,
        0.5f,
        false,
        Metadata.NONE);
  }

  /**
   * {@code d} is opacity and {@code Tr} its opposite, but many exporters of scans and CAD mix them
   * up. A material is invisible only if it has {@code d 0}, and nothing else says otherwise.
   */
  private float alpha(Warnings warnings) {
    Float opacity = factors.get("d");
    Float transparency = factors.get("tr");
    float alpha = opacity != null ? opacity : transparency != null ? 1 - transparency : 1;
    if (alpha > 0) {
      return Math.min(1, alpha);
    }
    String stated;
    if (opacity == null) {
      stated = "\"Tr 1\" without \"d\"";
    } else if (transparency != null && transparency <= 0) {
      stated = "\"d 0\" with \"Tr 0\"";
    } else if (maps.containsKey("opacity")) {
      stated = "\"d 0\" with an opacity map";
    } else {
      return 0;
    }
    warnings.once(
        stated,
        () ->
            "material "
                + name
                + ", and any other that has "
                + stated
                + ", would be invisible; it is taken as opaque");
    return 1;
  }

  private @Nullable String otherMaps(TextureSet textures) {
    StringJoiner json = new StringJoiner(",", "{\"textures\":{", "}}").setEmptyValue("");
    maps.forEach(
        (kind, map) -> {
          if (!PLACED.contains(kind)) {
            json.add("\"" + kind + "\":" + map.use(textures).texture());
          }
        });
    return json.length() == 0 ? null : json.toString();
  }

  private @Nullable TextureRef use(String kind, TextureSet textures) {
    MtlMap map = maps.get(kind);
    return map == null ? null : map.use(textures);
  }
}
