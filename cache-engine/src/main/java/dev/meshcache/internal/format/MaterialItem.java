package dev.meshcache.internal.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A material.
 *
 * <pre>
 * meta
 * list    4 f32: the base colour
 * slot    base colour
 * 2 f32   metallic, roughness
 * 4 slot  metallic-roughness, normal, occlusion, emissive
 * list    3 f32: the emitted colour
 * u8      alpha mode
 * f32     alpha cutoff
 * u8      1 if double-sided
 * meta    of glTF's pbrMetallicRoughness
 *
 * slot:  ref texture; unless that is none: meta, count TEXCOORD set, f32 scale
 * </pre>
 */
public record MaterialItem(
    MetadataItem metadata,
    List<Float> baseColor,
    @Nullable TextureSlot baseColorTexture,
    float metallic,
    float roughness,
    @Nullable TextureSlot metallicRoughnessTexture,
    @Nullable TextureSlot normalTexture,
    @Nullable TextureSlot occlusionTexture,
    @Nullable TextureSlot emissiveTexture,
    List<Float> emissive,
    int alphaMode,
    float alphaCutoff,
    boolean doubleSided,
    MetadataItem pbrMetadata) {
  /** A material's use of a texture. */
  public record TextureSlot(int texture, MetadataItem metadata, int texCoord, float scale) {}

  public void write(DocumentWriter out) {
    out.metadata(metadata).list(baseColor, out::f32);
    writeSlot(out, baseColorTexture);
    out.f32(metallic).f32(roughness);
    writeSlot(out, metallicRoughnessTexture);
    writeSlot(out, normalTexture);
    writeSlot(out, occlusionTexture);
    writeSlot(out, emissiveTexture);
    out.list(emissive, out::f32)
        .u8(alphaMode)
        .f32(alphaCutoff)
        .flag(doubleSided)
        .metadata(pbrMetadata);
  }

  public static MaterialItem read(DocumentReader in) {
    return new MaterialItem(
        in.metadata(),
        in.floats(),
        readSlot(in),
        in.f32(),
        in.f32(),
        readSlot(in),
        readSlot(in),
        readSlot(in),
        readSlot(in),
        in.floats(),
        in.u8(),
        in.f32(),
        in.flag(),
        in.metadata());
  }

  private static void writeSlot(DocumentWriter out, @Nullable TextureSlot slot) {
    out.reference(slot == null ? -1 : slot.texture);
    if (slot != null) {
      out.metadata(slot.metadata).count(slot.texCoord).f32(slot.scale);
    }
  }

  private static @Nullable TextureSlot readSlot(DocumentReader in) {
    int texture = in.reference();
    return texture < 0 ? null : new TextureSlot(texture, in.metadata(), in.count(), in.f32());
  }
}
