package dev.meshcache.jme;

import com.jme3.asset.AssetManager;
import com.jme3.material.Material;
import com.jme3.material.RenderState.BlendMode;
import com.jme3.material.RenderState.FaceCullMode;
import com.jme3.math.ColorRGBA;
import com.jme3.plugins.json.JsonObject;
import com.jme3.texture.Texture2D;
import com.jme3.texture.image.ColorSpace;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Model;
import dev.meshcache.Primitive;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a model's materials into the engine's PBR or unshaded ones. */
final class Materials {
  private static final String PBR = "Common/MatDefs/Light/PBRLighting.j3md";
  private static final String UNSHADED = "Common/MatDefs/Misc/Unshaded.j3md";
  private static final dev.meshcache.Material DEFAULT =
      dev.meshcache.Material.ofColor("", 1, 1, 1, 1);

  private final AssetManager assets;
  private final Textures textures;
  private final Map<Integer, Material> made = new HashMap<>();

  Materials(AssetManager assets, Model model, String name) {
    this.assets = assets;
    this.textures = new Textures(assets, model, name);
  }

  Material of(Primitive primitive) {
    boolean colors = primitive.geometry().attribute("COLOR_0") != null;
    // The engine's material says whether vertex colours count; glTF's primitive does.
    int key = 2 * primitive.materialIndex() + (colors ? 1 : 0);
    Material material = made.get(key);
    if (material == null) {
      material = convert(Objects.requireNonNullElse(primitive.material(), DEFAULT), colors);
      made.put(key, material);
    }
    return material;
  }

  private Material convert(dev.meshcache.Material source, boolean vertexColors) {
    boolean unlit = ExtensionJson.find(source, "KHR_materials_unlit") != null;
    Material material = new Material(assets, unlit ? UNSHADED : PBR);
    material.setName(source.name());
    material.setColor(unlit ? "Color" : "BaseColor", color(source.baseColorFactor()));
    map(material, unlit ? "ColorMap" : "BaseColorMap", source.baseColorTexture(), ColorSpace.sRGB);
    if (!unlit) {
      surface(material, source);
      specularGlossiness(material, source);
    }
    if (vertexColors) {
      material.setBoolean(unlit ? "VertexColor" : "UseVertexColor", true);
    }
    if (source.alphaMode() == AlphaMode.MASK) {
      material.setFloat("AlphaDiscardThreshold", source.alphaCutoff());
    } else if (source.alphaMode() == AlphaMode.BLEND) {
      material.getAdditionalRenderState().setBlendMode(BlendMode.Alpha);
    }
    if (source.doubleSided()) {
      material.getAdditionalRenderState().setFaceCullMode(FaceCullMode.Off);
    }
    return material;
  }

  private void surface(Material material, dev.meshcache.Material source) {
    material.setFloat("Metallic", source.metallicFactor());
    material.setFloat("Roughness", source.roughnessFactor());
    TextureRef metal = source.metallicRoughnessTexture();
    map(material, "MetallicRoughnessMap", metal, ColorSpace.Linear);

    JsonObject glow = ExtensionJson.find(source, "KHR_materials_emissive_strength");
    material.setColor("Emissive", color(source.emissiveFactor()));
    material.setFloat(
        "EmissiveIntensity", glow == null ? 1 : ExtensionJson.number(glow, "emissiveStrength", 1));
    map(material, "EmissiveMap", source.emissiveTexture(), ColorSpace.sRGB);

    TextureRef normal = source.normalTexture();
    if (normal != null && map(material, "NormalMap", normal, ColorSpace.Linear)) {
      // 1 is the OpenGL convention, which glTF follows.
      material.setFloat("NormalType", 1);
      material.setFloat("NormalScale", normal.scale());
    }

    TextureRef occlusion = source.occlusionTexture();
    if (occlusion == null) {
      return;
    }
    material.setFloat("AoStrength", occlusion.scale());
    if (metal != null
        && metal.texture() == occlusion.texture()
        && metal.texCoord() == occlusion.texCoord()) {
      material.setBoolean("AoPackedInMRMap", true);
    } else if (map(material, "LightMap", occlusion, ColorSpace.Linear)) {
      material.setBoolean("LightMapAsAOMap", true);
      material.setBoolean("SeparateTexCoord", occlusion.texCoord() == 1);
    }
  }

  private void specularGlossiness(Material material, dev.meshcache.Material source) {
    JsonObject values = ExtensionJson.find(source, "KHR_materials_pbrSpecularGlossiness");
    if (values == null) {
      return;
    }
    material.setBoolean("UseSpecGloss", true);
    material.setColor("BaseColor", color(values, "diffuseFactor"));
    material.setColor("Specular", color(values, "specularFactor"));
    material.setFloat("Glossiness", ExtensionJson.number(values, "glossinessFactor", 1));
    map(material, "BaseColorMap", use(values, "diffuseTexture"), ColorSpace.sRGB);
    map(
        material,
        "SpecularGlossinessMap",
        use(values, "specularGlossinessTexture"),
        ColorSpace.sRGB);
  }

  private boolean map(
      Material material, String parameter, @Nullable TextureRef use, ColorSpace space) {
    Texture2D texture = use == null ? null : textures.get(use.texture(), space);
    if (texture != null) {
      material.setTexture(parameter, texture);
    }
    return texture != null;
  }

  private static @Nullable TextureRef use(JsonObject values, String name) {
    return values.has(name)
        ? new TextureRef(
            dev.meshcache.Metadata.NONE, values.getAsJsonObject(name).get("index").getAsInt(), 0, 1)
        : null;
  }

  private static ColorRGBA color(JsonObject values, String name) {
    return color(
        IntStream.range(0, 4).mapToObj(i -> ExtensionJson.number(values, name, i, 1)).toList());
  }

  private static ColorRGBA color(List<Float> c) {
    return new ColorRGBA(c.get(0), c.get(1), c.get(2), c.size() > 3 ? c.get(3) : 1);
  }
}
