package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.Geometry;
import dev.meshcache.Material;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Metadata;
import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject.Link;
import dev.meshcache.loader.internal.importer.text.JsonQuoting;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Turns the materials in use, which are mostly Phong's, into metallic-roughness ones. */
final class Materials {
  private static final int MATERIAL_BYTES = 1 << 10;

  /** Maya gives every Stingray material the lighting of its own viewport. */
  private static final Set<String> VIEWPORT_MAPS =
      Set.of("Maya|TEX_global_diffuse_cube", "Maya|TEX_global_specular_cube", "Maya|TEX_brdf_lut");

  final List<Material> materials = new ArrayList<>();

  private final FbxDocument document;
  private final Textures textures;
  private final Map<FbxObject, Source> sources = new HashMap<>();
  private final Map<Use, Integer> positions = new HashMap<>();

  private record Source(FbxObject object, Metadata metadata, Map<TextureSlot, Textures.Use> maps) {}

  /** A material, and the set of texture coordinates that each of its maps has in a primitive. */
  private record Use(FbxObject material, List<Integer> sets) {}

  Materials(FbxDocument document, Textures textures) {
    this.document = document;
    this.textures = textures;
  }

  /** Returns the position of a primitive's material, which is plain white if it has none. */
  int of(@Nullable FbxObject material, List<String> uvSets, Geometry primitive) {
    // The root stands in, as an object without properties.
    Source source =
        sources.computeIfAbsent(material == null ? document.root() : material, this::read);
    List<Integer> sets = new ArrayList<>();
    for (Textures.Use map : source.maps.values()) {
      int set = uvSets.indexOf(map.uvSet());
      // In glTF a material may not use texture coordinates that its primitive lacks.
      sets.add(has(primitive, set) ? set : has(primitive, 0) ? 0 : -1);
    }
    return positions.computeIfAbsent(
        new Use(source.object, sets),
        use -> {
          String extras = source.metadata.extras();
          document.budget().spend(MATERIAL_BYTES + (extras == null ? 0 : extras.length()));
          materials.add(convert(source, sets));
          return materials.size() - 1;
        });
  }

  private static boolean has(Geometry primitive, int uvSet) {
    return primitive.attribute("TEXCOORD_" + uvSet) != null;
  }

  private Source read(FbxObject material) {
    Map<TextureSlot, Textures.Use> maps = new EnumMap<>(TextureSlot.class);
    if (material == document.root()) {
      return new Source(material, Metadata.NONE, maps);
    }
    Map<String, Link> connected = new LinkedHashMap<>();
    for (Link link : material.inputs()) {
      if (Textures.isTexture(link.other())
          && !link.property().isEmpty()
          && !VIEWPORT_MAPS.contains(link.property())) {
        // 3ds Max's releases spell them in different cases.
        connected.put(link.property().toLowerCase(Locale.ROOT), link);
      }
    }
    Map<String, Integer> others = new LinkedHashMap<>();
    Set<Integer> placed = new HashSet<>();
    for (TextureSlot slot : TextureSlot.values()) {
      for (String property : slot.properties(Surface.isGlossy(material.properties()))) {
        Link link = connected.remove(property.toLowerCase(Locale.ROOT));
        Textures.Use map = link == null ? null : textures.use(link.other());
        if (map != null) {
          maps.put(slot, map);
          placed.add(map.texture());
          if (!slot.extra.isEmpty()) {
            others.put(slot.extra, map.texture());
          }
          break;
        }
      }
    }
    for (Link link : connected.values()) {
      Textures.Use map = textures.use(link.other());
      if (map != null && !placed.contains(map.texture())) {
        others.putIfAbsent(link.property(), map.texture());
      }
    }
    return new Source(
        material, new Metadata(material.name(), null, extras(material, others)), maps);
  }

  private @Nullable String extras(FbxObject material, Map<String, Integer> otherMaps) {
    Extras extras = Extras.of(document, material);
    StringJoiner json = new StringJoiner(",", "{", "}");
    otherMaps.forEach((name, texture) -> json.add(JsonQuoting.quoted(name) + ":" + texture));
    return (otherMaps.isEmpty() ? extras : extras.put("textures", json.toString())).json();
  }

  private Material convert(Source source, List<Integer> sets) {
    Map<TextureSlot, TextureRef> maps = new EnumMap<>(TextureSlot.class);
    int next = 0;
    for (Map.Entry<TextureSlot, Textures.Use> each : source.maps.entrySet()) {
      int set = sets.get(next++);
      if (set >= 0) {
        Textures.Use map = each.getValue();
        maps.put(each.getKey(), new TextureRef(map.metadata(), map.texture(), set, 1));
      }
    }
    Surface surface = Surface.of(source.object, source.maps.keySet(), document.isFromBlender());
    Vector3d color = surface.color();
    Vector3d glow = surface.glow();
    float alpha = unit(surface.opacity());
    return new Material(
        source.metadata,
        List.of(unit(color.x), unit(color.y), unit(color.z), alpha),
        maps.get(TextureSlot.BASE_COLOR),
        unit(surface.metallic()),
        unit(surface.roughness()),
        null,
        maps.get(TextureSlot.NORMAL),
        maps.get(TextureSlot.OCCLUSION),
        maps.get(TextureSlot.EMISSIVE),
        List.of(unit(glow.x), unit(glow.y), unit(glow.z)),
        alpha < 1 || source.maps.containsKey(TextureSlot.OPACITY)
            ? AlphaMode.BLEND
            : AlphaMode.OPAQUE,
        0.5f,
        false,
        Metadata.NONE);
  }

  private static float unit(double value) {
    return value > 0 ? (float) Math.min(1, value) : 0;
  }
}
