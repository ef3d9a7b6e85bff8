package dev.meshcache.loader.internal.importer.assimp;

import static dev.meshcache.loader.internal.importer.scene.MaterialSet.clamp;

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
import dev.meshcache.loader.internal.importer.scene.MaterialSet;
import dev.meshcache.loader.internal.importer.text.JsonQuoting;
import java.util.ArrayList;
import java.util.Arrays;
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
  private final MaterialSet materials = new MaterialSet();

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
    return materials.use(index, mesh.uvSets(), i -> convert(imported.get(i)));
  }

  void finish(ModelData.Builder model) {
    textures.finish(model.materials(materials.all()));
  }

  private Material convert(AssimpMaterial source) {
    String name =
        source
            .text(Property.NAME, TextureType.NONE)
            .replace("%%%DEFAULT", MaterialCorrections.DEFAULT_NAME);
    TextureRef base = textures.find(source, TextureType.BASE_COLOR, TextureType.DIFFUSE);
    TextureRef normal = textures.find(source, TextureType.NORMALS, TextureType.NORMAL_CAMERA);
    TextureRef occlusion =
        textures.find(source, TextureType.AMBIENT_OCCLUSION, TextureType.LIGHTMAP);
    TextureRef glow = textures.find(source, TextureType.EMISSION_COLOR, TextureType.EMISSIVE);
    boolean madeUp = corrections.isMadeUp(name);
    float[] color = source.numbers(Property.DIFFUSE_COLOR, TextureType.NONE, 1, 1, 1, 1);
    color = source.numbers(Property.BASE_COLOR, TextureType.NONE, color);

    if (madeUp || base != null) {
      Arrays.fill(color, 1);
    }
    float opacity = source.number(Property.OPACITY, TextureType.NONE, 1);
    // Writers leave a colour's alpha at 0 where they mean nothing by it.
    float alpha = clamp(opacity < 1 || color[3] == 0 ? opacity : color[3]);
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
    float matching = MaterialSet.roughness(source.number(Property.SHININESS, TextureType.NONE, 0));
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
}
