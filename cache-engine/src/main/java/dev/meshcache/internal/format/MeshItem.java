package dev.meshcache.internal.format;

import java.util.List;

/**
 * A mesh. Its primitives come first, because many users read nothing else.
 *
 * <pre>
 * list  primitives
 * meta
 * list  f32 default morph weights
 * </pre>
 */
public record MeshItem(List<PrimitiveItem> primitives, MetadataItem metadata, List<Float> weights) {
  public void write(DocumentWriter out) {
    out.count(primitives.size());
    for (PrimitiveItem primitive : primitives) {
      primitive.write(out);
    }
    out.metadata(metadata).floats(weights);
  }

  public static MeshItem read(DocumentReader in) {
    return new MeshItem(PrimitiveItem.readAll(in), in.metadata(), in.floats());
  }
}
