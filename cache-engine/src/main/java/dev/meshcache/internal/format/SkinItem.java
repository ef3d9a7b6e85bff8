package dev.meshcache.internal.format;

import java.util.List;

/**
 * A skin.
 *
 * <pre>
 * meta
 * list  counts: the joints
 * ref   the skeleton node
 * list  one attribute of inverse bind matrices, or none
 * </pre>
 */
public record SkinItem(
    MetadataItem metadata,
    List<Integer> joints,
    int skeleton,
    List<AttributeItem> inverseBindMatrices) {
  public void write(DocumentWriter out) {
    out.metadata(metadata).counts(joints).reference(skeleton);
    AttributeItem.writeAll(out, inverseBindMatrices);
  }

  public static SkinItem read(DocumentReader in) {
    return new SkinItem(in.metadata(), in.counts(), in.reference(), AttributeItem.readAll(in));
  }
}
