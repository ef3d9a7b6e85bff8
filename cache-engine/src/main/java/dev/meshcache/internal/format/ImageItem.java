package dev.meshcache.internal.format;

/**
 * An image. The last three values are there only if the entry has links.
 *
 * <pre>
 * meta
 * name     media type
 * text     URI, or empty
 * count    the record that holds the encoded file, which is empty if there is a link
 * ref      the link to its texture
 * 2 count  with a link, the file's width and height; otherwise 0
 * </pre>
 */
public record ImageItem(
    MetadataItem metadata,
    String mimeType,
    String uri,
    RecordView record,
    int link,
    int width,
    int height) {
  public void write(DocumentWriter out, boolean hasLinks) {
    out.metadata(metadata).name(mimeType).text(uri).count(out.records().addPlain(record));
    if (hasLinks) {
      out.reference(link).count(width).count(height);
    }
  }

  public static ImageItem read(DocumentReader in, boolean hasLinks) {
    return new ImageItem(
        in.metadata(),
        in.name(),
        in.text(),
        in.record(),
        hasLinks ? in.reference() : -1,
        hasLinks ? in.count() : 0,
        hasLinks ? in.count() : 0);
  }
}
