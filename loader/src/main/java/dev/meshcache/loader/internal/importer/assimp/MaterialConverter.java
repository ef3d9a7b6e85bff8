package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.Material;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.internal.natives.assimp.AssimpMaterial;
import dev.meshcache.internal.natives.assimp.AssimpMaterial.Property;
import dev.meshcache.internal.natives.assimp.AssimpMaterial.TextureType;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.MaterialCorrections;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns Assimp's materials, which are mostly Phong's, into metallic-roughness ones. */
final class MaterialConverter {

  /** The maps that glTF has no place for. They are named in the material's extras. */
  private static final Map<String, TextureType> OTHER_MAPS =
      new TreeMap<>(
          Map.of(
              "specular", TextureType.SPECULAR,
              "ambient", TextureType.AMBIENT,
              "shininess", TextureType.SHININESS,
              "opacity", TextureType.OPACITY,
              "height", TextureType.HEIGHT,
              "displacement", TextureType.DISPLACEMENT,
              "metallic", TextureType.METALNESS,
              "roughness", TextureType.DIFFUSE_ROUGHNESS));

  private final SourceScene scene;
  private final MaterialCorrections corrections;
  private final TextureConverter textures;
  private final List<AssimpMaterial> imported;
  private final Map<Integer, Material> converted = new HashMap<>();
  private final Map<Use, Integer> positions = new HashMap<>();
  private final List<Material> materials = new ArrayList<>();

  private record Use(int source, Material fitted) {}

  MaterialConverter(SourceScene scene) {
    this.scene = scene;
    this.corrections = scene.corrections.materials();
    this.textures = new TextureConverter(scene);
    this.imported = scene.parsed.materials();
    LimitChecks.count(scene.source, imported.size(), "materials");
  }

  /** Returns the position of a mesh's material, or -1. Only materials in use are kept. */
  int of(SourceMesh mesh) {
    int index = mesh.mesh.material();
    if (index < 0 || index >= imported.size()) {
      return -1;
    }
    Material material = converted.computeIfAbsent(index, i -> convert(imported.get(i)));
    return positions.computeIfAbsent(
        new Use(index, fit(material, mesh.uvSets())),
        use -> {
          materials.add(use.fitted());
          return materials.size() - 1;
        });
  }

  void finish(ModelData.Builder model) {
    textures.finish(model.materials(materials));
  }

  static float clamp(float value) {
    return Math.max(0, Math.min(1, value));
  }

  private Material convert(AssimpMaterial source) {
    String name =
        corrections.name(
            source
                .text(Property.NAME, TextureType.NONE)
                .replace("%%%DEFAULT", MaterialCorrections.DEFAULT_NAME));
    String onlyTexture = corrections.onlyTexture();
    TextureRef base =
        onlyTexture != null
            ? textures.plain(onlyTexture)
            : textures.find(source, TextureType.BASE_COLOR, TextureType.DIFFUSE);

    TextureRef normal =
        textures.find(
            source,
            TextureType.NORMALS,
            TextureType.NORMAL_CAMERA,
            corrections.bumpMapIsNormalMap() ? TextureType.HEIGHT : TextureType.NORMALS);
    TextureRef occlusion =
        textures.find(source, TextureType.AMBIENT_OCCLUSION, TextureType.LIGHTMAP);
    TextureRef glow = textures.find(source, TextureType.EMISSION_COLOR, TextureType.EMISSIVE);
    boolean madeUp = corrections.isMadeUp(name);
    float[] color = source.numbers(Property.DIFFUSE_COLOR, TextureType.NONE, 1, 1, 1, 1);
    color = source.numbers(Property.BASE_COLOR, TextureType.NONE, color);

    if (madeUp || (base != null && !corrections.textureMultipliesColor())) {
      Arrays.fill(color, 1);
    }
    float opacity = source.number(Property.OPACITY, TextureType.NONE, 1);
    // Writers leave a colour's alpha at 0 where they mean nothing by it.
    float alpha =
        corrections.hasOpacity() ? clamp(opacity < 1 || color[3] == 0 ? opacity : color[3]) : 1;
    float[] emissive = source.numbers(Property.EMISSIVE_COLOR, TextureType.NONE, 0, 0, 0);
    if (glow != null && emissive[0] + emissive[1] + emissive[2] == 0) {
      Arrays.fill(emissive, 1);
    }
    boolean masked = !source.text(Property.TEXTURE_PATH, TextureType.OPACITY).isEmpty();
    return new Material(
        new Metadata(
            name.equals(MaterialCorrections.DEFAULT_NAME) ? "" : scene.realName(name),
            null,
            otherMaps(source)),
        List.of(clamp(color[0]), clamp(color[1]), clamp(color[2]), alpha),
        base,
        clamp(source.number(Property.METALLIC_FACTOR, TextureType.NONE, 0)),
        roughness(source),
        null,
        normal,
        occlusion,
        glow,
        List.of(clamp(emissive[0]), clamp(emissive[1]), clamp(emissive[2])),
        alpha < 1 || masked ? AlphaMode.BLEND : AlphaMode.OPAQUE,
        0.5f,
        !madeUp && source.number(Property.TWO_SIDED, TextureType.NONE, 0) != 0,
        Metadata.NONE);
  }

  private static float roughness(AssimpMaterial source) {
    // The exponent of Blinn-Phong that matches a microfacet slope a is 2 / a^2 - 2, and a is r^2.
    float exponent = Math.max(0, source.number(Property.SHININESS, TextureType.NONE, 0));
    float matching = (float) Math.pow(2 / (exponent + 2), 0.25);
    return clamp(source.number(Property.ROUGHNESS_FACTOR, TextureType.NONE, matching));
  }

  private @Nullable String otherMaps(AssimpMaterial source) {
    List<String> maps = new ArrayList<>();
    OTHER_MAPS.forEach(
        (name, type) -> {
          TextureRef map = textures.find(source, type);
          if (map != null) {
            maps.add(JsonQuoting.quoted(name) + ":" + map.texture());
          }
        });
    return maps.isEmpty() ? null : "{\"textures\":{" + String.join(",", maps) + "}}";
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
