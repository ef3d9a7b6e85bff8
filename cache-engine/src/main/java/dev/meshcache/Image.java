package dev.meshcache;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.format.RecordView;
import java.nio.ByteBuffer;

/** An encoded picture, such as a PNG, JPEG, WebP or KTX2 file. It is never decoded or shrunk. */
public final class Image implements Element {
  private final Metadata metadata;
  private final String mimeType;
  private final String uri;
  private final RecordView record;

  Image(Metadata metadata, String mimeType, String uri, RecordView record) {
    this.metadata = requireNonNull(metadata, "metadata");
    this.mimeType = requireNonNull(mimeType, "mimeType");
    this.uri = requireNonNull(uri, "uri");
    this.record = record;
  }

  /**
   * Returns an image over the buffer's remaining bytes, which are not copied and must not change
   * afterwards. {@code uri} is empty for an embedded image.
   */
  public static Image of(Metadata metadata, String mimeType, String uri, ByteBuffer bytes) {
    return new Image(metadata, mimeType, uri, RecordView.of(bytes));
  }

  @Override
  public Metadata metadata() {
    return metadata;
  }

  /** Returns the media type, such as {@code image/png}, or an empty string if it is unknown. */
  public String mimeType() {
    return mimeType;
  }

  /** Returns the file that the source referred to, or an empty string for an embedded image. */
  public String uri() {
    return uri;
  }

  /** Returns the size of {@link #bytes()}: 0 if the image's file was missing. */
  public int byteSize() {
    return record.length();
  }

  /** Returns a new view of the encoded bytes. Allocates the view, and copies nothing. */
  public ByteBuffer bytes() {
    return record.view();
  }

  /** Returns a 64-bit hash of the bytes, so that an engine can upload equal images once. */
  public long contentId() {
    return record.contentId();
  }

  RecordView record() {
    return record;
  }
}
