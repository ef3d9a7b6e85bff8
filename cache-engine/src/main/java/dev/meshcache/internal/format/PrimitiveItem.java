package dev.meshcache.internal.format;

import java.util.List;

/**
 * One primitive of a {@link MeshItem}.
 *
 * <pre>
 * count  the position of its geometry
 * ref    material
 * meta
 * </pre>
 */
public record PrimitiveItem(int geometry, int material, MetadataItem metadata) {
  void write(DocumentWriter out) {
    out.count(geometry).reference(material).metadata(metadata);
  }

  /** Reads the primitives with which a mesh starts, and leaves the rest unread. */
  public static List<PrimitiveItem> readAll(DocumentReader in) {
    PrimitiveItem[] all = new PrimitiveItem[in.size()];
    for (int i = 0; i < all.length; i++) {
      all[i] = new PrimitiveItem(in.count(), in.reference(), in.metadata());
    }
    return List.of(all);
  }
}
