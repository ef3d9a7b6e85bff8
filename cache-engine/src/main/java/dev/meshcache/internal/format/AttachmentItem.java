package dev.meshcache.internal.format;

/**
 * A user's named bytes. The items are sorted by name, as {@link String#compareTo} orders them.
 *
 * <pre>
 * text   name
 * count  the record
 * </pre>
 */
public record AttachmentItem(String name, RecordView record) {
  public void write(DocumentWriter out) {
    out.text(name).count(out.records().addAttachment(record));
  }

  public static AttachmentItem read(DocumentReader in) {
    return new AttachmentItem(in.text(), in.record());
  }
}
