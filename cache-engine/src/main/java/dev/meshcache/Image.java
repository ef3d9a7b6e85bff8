package dev.meshcache;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.format.RecordView;
import dev.meshcache.internal.image.ImageHeader;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A picture: the bytes of a PNG, JPEG, WebP or other file, or {@link #pixels()} if it was imported
 * with a texture target.
 */
public final class Image implements Element {
  private final Metadata metadata;
  private final String mimeType;
  private final String uri;
  private final RecordView record;
  private final @Nullable Pixels pixels;
  // Only with pixels. Without them, the file's header is read when it is asked for.
  private final int width;
  private final int height;

  Image(
      Metadata metadata,
      String mimeType,
      String uri,
      RecordView record,
      @Nullable Pixels pixels,
      int width,
      int height) {
    this.pixels = pixels;
    this.width = width;
    this.height = height;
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
    return new Image(metadata, mimeType, uri, RecordView.of(bytes), null, 0, 0);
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

  /**
   * Returns the width that the file's header gives, or 0 if the file was missing or is of an
   * unknown kind. It reads the header, and decodes nothing.
   */
  public int width() {
    return pixels != null ? width : ImageHeader.of(bytes()).width();
  }

  /** Returns the height, as {@link #width()} does. */
  public int height() {
    return pixels != null ? height : ImageHeader.of(bytes()).height();
  }

  /**
   * Returns the image ready for the GPU. It is null unless the model was imported with a texture
   * target, and also for a missing or broken file, which the model's warnings name.
   */
  public @Nullable Pixels pixels() {
    return pixels;
  }

  /**
   * Returns the size of {@link #bytes()}: 0 if the file was missing, or became {@link #pixels()}.
   */
  public int byteSize() {
    return record.length();
  }

  /** Returns a new view of the encoded bytes. Allocates the view, and copies nothing. */
  public ByteBuffer bytes() {
    return record.view();
  }

  /**
   * Returns a 64-bit hash of the pixels or else the bytes, so that an engine can upload equal
   * images once.
   */
  public long contentId() {
    return pixels != null ? pixels.contentId() : record.contentId();
  }

  /** Returns this image with pixels in the place of its file. */
  Image with(Pixels made) {
    return new Image(metadata, mimeType, uri, RecordView.EMPTY, made, width(), height());
  }

  RecordView record() {
    return record;
  }
}
