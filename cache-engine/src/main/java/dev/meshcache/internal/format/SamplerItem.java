package dev.meshcache.internal.format;

/**
 * A texture sampler.
 *
 * <pre>
 * meta
 * 4 count  OpenGL constants: the two filters, or 0, and the two wrap modes
 * </pre>
 */
public record SamplerItem(
    MetadataItem metadata, int magFilter, int minFilter, int wrapS, int wrapT) {
  public void write(DocumentWriter out) {
    out.metadata(metadata).count(magFilter).count(minFilter).count(wrapS).count(wrapT);
  }

  public static SamplerItem read(DocumentReader in) {
    return new SamplerItem(in.metadata(), in.count(), in.count(), in.count(), in.count());
  }
}
