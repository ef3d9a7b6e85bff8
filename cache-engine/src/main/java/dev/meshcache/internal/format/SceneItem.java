package dev.meshcache.internal.format;

import java.util.List;

/**
 * A scene.
 *
 * <pre>
 * meta
 * list  counts: the root nodes
 * </pre>
 */
public record SceneItem(MetadataItem metadata, List<Integer> roots) {
  public void write(DocumentWriter out) {
    out.metadata(metadata).counts(roots);
  }

  public static SceneItem read(DocumentReader in) {
    return new SceneItem(in.metadata(), in.counts());
  }
}
