package dev.meshcache.loader.internal.texture;

import dev.meshcache.Material;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Metadata;
import dev.meshcache.loader.internal.json.JsonMembers;
import dev.meshcache.loader.internal.texture.encode.TextureUse;
import dev.meshcache.loader.internal.texture.encode.TextureUse.Alpha;
import dev.meshcache.loader.internal.texture.encode.TextureUse.Content;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Knows what a material reads from each of its textures, those of its extensions included. */
final class MaterialSlots {
  /** Is told of each slot, and returns the texture that it shall have. */
  interface Assigner {
    int assign(int texture, TextureUse use);
  }

  private static final TextureUse COLOR = new TextureUse(Content.COLOR, Alpha.UNUSED);
  private static final TextureUse DATA = new TextureUse(Content.DATA, Alpha.UNUSED);
  private static final TextureUse NORMAL = new TextureUse(Content.NORMAL, Alpha.UNUSED);
  private static final TextureUse COLOR_AND_DATA = new TextureUse(Content.COLOR, Alpha.DATA);
  static final TextureUse DATA_WITH_ALPHA = new TextureUse(Content.DATA, Alpha.DATA);
  private static final List<String> OTHER_DATA_MAPS =
      List.of("shininess", "opacity", "height", "displacement", "metallic", "roughness");
  private static final int OPAQUE = 255;

  private final Material material;
  private final int textureCount;
  private final Assigner assigner;

  private MaterialSlots(Material material, int textureCount, Assigner assigner) {
    this.material = material;
    this.textureCount = textureCount;
    this.assigner = assigner;
  }

  static Material assign(Material material, int textureCount, Assigner assigner) {
    return new MaterialSlots(material, textureCount, assigner).assign();
  }

  /**
   * Returns the textures of numbers that an importer found no slot for, and listed in the extras.
   */
  static List<Integer> otherDataMaps(Material material, int textureCount) {
    Map<String, String> extras =
        JsonMembers.readOrEmpty(Objects.requireNonNullElse(material.extras(), "{}"));
    Map<String, String> maps = JsonMembers.readOrEmpty(extras.getOrDefault("textures", "{}"));
    return OTHER_DATA_MAPS.stream()
        .map(name -> JsonIndex.read(maps.get(name), textureCount))
        .filter(texture -> texture >= 0)
        .toList();
  }

  private Material assign() {
    TextureRef baseColor =
        assign(material.baseColorTexture(), surface(material.baseColorFactor().get(3)));
    TextureRef metallicRoughness = assign(material.metallicRoughnessTexture(), DATA);
    TextureRef normal = assign(material.normalTexture(), NORMAL);
    TextureRef occlusion = assign(material.occlusionTexture(), DATA);
    TextureRef emissive = assign(material.emissiveTexture(), COLOR);
    return new Material(
        assign(material.metadata()),
        material.baseColorFactor(),
        baseColor,
        material.metallicFactor(),
        material.roughnessFactor(),
        metallicRoughness,
        normal,
        occlusion,
        emissive,
        material.emissiveFactor(),
        material.alphaMode(),
        material.alphaCutoff(),
        material.doubleSided(),
        assign(material.pbrMetadata()));
  }

  private @Nullable TextureRef assign(@Nullable TextureRef slot, TextureUse use) {
    return slot == null
        ? null
        : new TextureRef(
            slot.metadata(), assigner.assign(slot.texture(), use), slot.texCoord(), slot.scale());
  }

  private Metadata assign(Metadata metadata) {
    String json = metadata.extensions();
    if (json == null) {
      return metadata;
    }
    Map<String, String> extensions = JsonMembers.readOrEmpty(json);
    boolean changed = false;
    for (Map.Entry<String, String> extension : extensions.entrySet()) {
      Map<String, String> members = JsonMembers.readOrEmpty(extension.getValue());
      if (assignIn(members)) {
        extension.setValue(JsonMembers.write(members));
        changed = true;
      }
    }
    return changed
        ? new Metadata(metadata.name(), JsonMembers.write(extensions), metadata.extras())
        : metadata;
  }

  /** Returns whether a slot among an extension's members got another texture. */
  private boolean assignIn(Map<String, String> members) {
    boolean changed = false;
    for (Map.Entry<String, String> member : members.entrySet()) {
      // glTF's convention, which vendors follow too.
      if (member.getKey().endsWith("Texture")) {
        Map<String, String> slot = JsonMembers.readOrEmpty(member.getValue());
        int texture = JsonIndex.read(slot.get("index"), textureCount);
        int assigned =
            texture < 0 ? texture : assigner.assign(texture, useOf(member.getKey(), members));
        if (assigned != texture) {
          slot.put("index", String.valueOf(assigned));
          member.setValue(JsonMembers.write(slot));
          changed = true;
        }
      }
    }
    return changed;
  }

  private TextureUse useOf(String slot, Map<String, String> members) {
    return switch (slot) {
      case "diffuseTexture" -> surface(alphaOf(members.getOrDefault("diffuseFactor", "")));
      case "clearcoatNormalTexture" -> NORMAL;
      case "specularGlossinessTexture" -> COLOR_AND_DATA;
      case "sheenColorTexture",
          "specularColorTexture",
          "diffuseTransmissionColorTexture",
          "shadeMultiplyTexture",
          "matcapTexture",
          "rimMultiplyTexture" ->
          COLOR;
      case "clearcoatTexture",
          "clearcoatRoughnessTexture",
          "transmissionTexture",
          "thicknessTexture",
          "iridescenceTexture",
          "iridescenceThicknessTexture",
          "anisotropyTexture" ->
          DATA;
      case "sheenRoughnessTexture", "specularTexture", "diffuseTransmissionTexture" ->
          DATA_WITH_ALPHA;
      default -> guess(slot.toLowerCase(Locale.ROOT));
    };
  }

  /** Of an unknown slot, every channel is kept. */
  private static TextureUse guess(String slot) {
    if (slot.contains("normal")) {
      return new TextureUse(Content.NORMAL, Alpha.DATA);
    }
    return slot.contains("color") ? COLOR_AND_DATA : DATA_WITH_ALPHA;
  }

  /** The use of the texture whose alpha, times this factor, is the surface's. */
  private TextureUse surface(float factor) {
    double cutoff = Math.ceil(OPAQUE * (double) material.alphaCutoff() / factor);
    return switch (material.alphaMode()) {
      case OPAQUE -> COLOR;
      case BLEND -> new TextureUse(Content.COLOR, Alpha.BLEND);
      // Outside this range all is visible or nothing is, and there is no coverage to keep.
      case MASK ->
          cutoff >= 1 && cutoff <= OPAQUE
              ? new TextureUse(Content.COLOR, Alpha.MASK, (int) cutoff)
              : COLOR_AND_DATA;
    };
  }

  private static float alphaOf(String colorJson) {
    String[] values = colorJson.replace(']', ' ').split(",", -1);
    try {
      return values.length == 4 ? Float.parseFloat(values[3]) : 1;
    } catch (NumberFormatException notANumber) {
      return 1;
    }
  }
}
