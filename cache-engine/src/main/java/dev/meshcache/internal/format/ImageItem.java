package dev.meshcache.internal.format;

/**
 * An image.
 *
 * <pre>
 * meta
 * name   media type
 * text   URI, or empty
 * count  the record that holds the encoded file
 * </pre>
 */
public record ImageItem(MetadataItem metadata, String mimeType, String uri, RecordView record) {
  public void write(DocumentWriter out) {
    out.metadata(metadata).name(mimeType).text(uri).count(out.records().addPlain(record));
  }

  public static ImageItem read(DocumentReader in) {
    return new ImageItem(in.metadata(), in.name(), in.text(), in.record());
  }
}
