package dev.meshcache.internal.format;

import java.util.List;

/**
 * What a model says about itself as a whole: the one item of the info section.
 *
 * <pre>
 * meta
 * ref     the default scene
 * text    glTF's asset object
 * 3 list  texts: extensions used, extensions required, warnings
 * </pre>
 */
public record InfoItem(
    MetadataItem metadata,
    int defaultScene,
    String asset,
    List<String> extensionsUsed,
    List<String> extensionsRequired,
    List<String> warnings) {
  public void write(DocumentWriter out) {
    out.metadata(metadata).reference(defaultScene).text(asset);
    out.texts(extensionsUsed).texts(extensionsRequired).texts(warnings);
  }

  public static InfoItem read(DocumentReader in) {
    return new InfoItem(
        in.metadata(), in.reference(), in.text(), in.texts(), in.texts(), in.texts());
  }
}
