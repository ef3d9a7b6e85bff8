package dev.meshcache.internal.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A material.
 *
 * <pre>
 * meta
 * list    4 f32: the base colour
 * use     base colour
 * 2 f32   metallic, roughness
 * 4 use   metallic-roughness, normal, occlusion, emissive
 * list    3 f32: the emitted colour
 * u8      alpha mode
 * f32     alpha cutoff
 * u8      1 if double-sided
 * meta    of glTF's pbrMetallicRoughness
 *
 * use:   ref texture; unless that is none: meta, count TEXCOORD set, f32 scale
 * </pre>
 */
public record MaterialItem(
    MetadataItem metadata,
    List<Float> baseColor,
    @Nullable TextureRefItem baseColorTexture,
    float metallic,
    float roughness,
    @Nullable TextureRefItem metallicRoughnessTexture,
    @Nullable TextureRefItem normalTexture,
    @Nullable TextureRefItem occlusionTexture,
    @Nullable TextureRefItem emissiveTexture,
    List<Float> emissive,
    int alphaMode,
    float alphaCutoff,
    boolean doubleSided,
    MetadataItem pbrMetadata) {
  /** A material's use of a texture. */
  public record TextureRefItem(int texture, MetadataItem metadata, int texCoord, float scale) {}

  public void write(DocumentWriter out) {
    out.metadata(metadata).floats(baseColor);
    writeRef(out, baseColorTexture);
    out.f32(metallic).f32(roughness);
    writeRef(out, metallicRoughnessTexture);
    writeRef(out, normalTexture);
    writeRef(out, occlusionTexture);
    writeRef(out, emissiveTexture);
    out.floats(emissive).u8(alphaMode).f32(alphaCutoff).flag(doubleSided).metadata(pbrMetadata);
  }

  public static MaterialItem read(DocumentReader in) {
    return new MaterialItem(
        in.metadata(),
        in.floats(),
        readRef(in),
        in.f32(),
        in.f32(),
        readRef(in),
        readRef(in),
        readRef(in),
        readRef(in),
        in.floats(),
        in.u8(),
        in.f32(),
        in.flag(),
        in.metadata());
  }

  private static void writeRef(DocumentWriter out, @Nullable TextureRefItem use) {
    out.reference(use == null ? -1 : use.texture);
    if (use != null) {
      out.metadata(use.metadata).count(use.texCoord).f32(use.scale);
    }
  }

  private static @Nullable TextureRefItem readRef(DocumentReader in) {
    int texture = in.reference();
    return texture < 0 ? null : new TextureRefItem(texture, in.metadata(), in.count(), in.f32());
  }
}
