package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.Geometry;
import dev.meshcache.Material;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Metadata;
import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject.Link;
import dev.meshcache.loader.internal.importer.fbx.document.Properties;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Turns the materials in use, which are mostly Phong's, into metallic-roughness ones. */
final class Materials {
  private static final int MATERIAL_BYTES = 1 << 10;
  private static final int GLOSSINESS = 1;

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
    Map<String, FbxObject> connected = new HashMap<>();
    for (Link link : material.inputs()) {
      if (Textures.isTexture(link.other())) {
        connected.put(link.property(), link.other());
      }
    }
    // One map of 3ds Max's PBR materials means either, as a switch says.
    boolean glossy = material.properties().integer("3dsMax|main|useGlossiness", 0) == GLOSSINESS;
    StringJoiner others = new StringJoiner(",", "{", "}").setEmptyValue("");
    for (TextureSlot slot : TextureSlot.values()) {
      List<String> properties = new ArrayList<>(slot.properties);
      if (slot == (glossy ? TextureSlot.SHININESS : TextureSlot.ROUGHNESS)) {
        properties.addAll(0, List.of("3dsMax|main|glossiness_map", "3dsMax|main|roughness_map"));
      }
      for (String property : properties) {
        FbxObject texture = connected.get(property);
        Textures.Use map = texture == null ? null : textures.use(texture);
        if (map != null) {
          maps.put(slot, map);
          if (!slot.extra.isEmpty()) {
            others.add("\"" + slot.extra + "\":" + map.texture());
          }
          break;
        }
      }
    }
    Extras extras = Extras.of(document, material);
    if (others.length() > 0) {
      extras.put("textures", others.toString());
    }
    return new Source(material, new Metadata(material.name(), null, extras.json()), maps);
  }

  private static Material convert(Source source, List<Integer> sets) {
    Properties stated = source.object.properties();
    Map<TextureSlot, TextureRef> maps = new EnumMap<>(TextureSlot.class);
    int next = 0;
    for (Map.Entry<TextureSlot, Textures.Use> each : source.maps.entrySet()) {
      int set = sets.get(next++);
      if (set >= 0) {
        Textures.Use map = each.getValue();
        maps.put(each.getKey(), new TextureRef(map.metadata(), map.texture(), set, 1));
      }
    }
    // A texture replaces the colour.
    Vector3d color =
        source.maps.containsKey(TextureSlot.BASE_COLOR) ? new Vector3d(1) : baseColor(stated);
    Vector3d glow =
        stated.find("EmissiveColor") != null
            ? factored(stated, "EmissiveColor", "EmissiveFactor", 0)
            : stated.vector("Maya|emissive", 0);
    if (source.maps.containsKey(TextureSlot.EMISSIVE) && glow.lengthSquared() == 0) {
      glow.set(1);
    }
    float alpha = unit(opacity(stated));
    return new Material(
        source.metadata,
        List.of(unit(color.x), unit(color.y), unit(color.z), alpha),
        maps.get(TextureSlot.BASE_COLOR),
        unit(stated.number("Maya|metallic", 0)),
        unit(stated.number("Maya|roughness", roughness(source.object))),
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

  private static Vector3d baseColor(Properties stated) {
    return stated.states("Maya|base_color")
        ? stated.vector("Maya|base_color", 1)
        : factored(stated, "DiffuseColor", "DiffuseFactor", 1);
  }

  /** Writers disagree on the transparency's colour and factor, but most also state the result. */
  private static double opacity(Properties stated) {
    Vector3d clear = factored(stated, "TransparentColor", "TransparencyFactor", 0);
    return stated.number("Opacity", 1 - (clear.x + clear.y + clear.z) / 3);
  }

  /** The inverse of how Blender makes an exponent of its roughness. */
  private static double roughness(FbxObject material) {
    Properties stated = material.properties();
    // All materials share one template, which may be Phong's.
    boolean shines =
        stated.states("ShininessExponent")
            || material.record().child("ShadingModel").text(0).equalsIgnoreCase("phong");
    return shines ? 1 - Math.sqrt(Math.max(0, stated.number("ShininessExponent", 0))) / 10 : 1;
  }

  private static Vector3d factored(Properties stated, String color, String factor, double absent) {
    return stated.vector(color, absent).mul(stated.number(factor, 1));
  }

  static float unit(double value) {
    return value > 0 ? (float) Math.min(1, value) : 0;
  }
}
