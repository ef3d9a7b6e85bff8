package dev.meshcache.internal.format;

/**
 * A texture.
 *
 * <pre>
 * meta
 * 2 ref  image, sampler
 * </pre>
 */
public record TextureItem(MetadataItem metadata, int image, int sampler) {
  public void write(DocumentWriter out) {
    out.metadata(metadata).reference(image).reference(sampler);
  }

  public static TextureItem read(DocumentReader in) {
    return new TextureItem(in.metadata(), in.reference(), in.reference());
  }
}
