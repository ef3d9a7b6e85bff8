package dev.meshcache.internal.format;

import dev.meshcache.internal.store.layout.EntryData;
import java.util.List;

/**
 * The one item of a texture entry, in its document's section of images.
 *
 * <pre>
 * text     ID: the SHA-256 of the image, its use and the settings, in hexadecimal
 * u8       1 if the levels were to be compressed
 * u8       format, as {@code PixelFormat} orders them
 * u8       1 if the colours are sRGB
 * 3 count  width, height, levels
 * list     of texts: warnings, each to follow the image's name
 * count    the record: the levels from the largest, with nothing between them
 * </pre>
 */
public record PixelsItem(
    String id,
    boolean compressed,
    int format,
    boolean srgb,
    int width,
    int height,
    int levelCount,
    List<String> warnings,
    RecordView record) {
  public static final String KEY_PREFIX = "texture:";

  /** Returns the key of a texture entry. It can be made before the image is decoded. */
  public static String key(String id, boolean compressed) {
    return KEY_PREFIX.concat(id).concat(compressed ? "?compress=all" : "");
  }

  public String key() {
    return key(id, compressed);
  }

  public PixelsItem withCompressed(boolean other) {
    return new PixelsItem(id, other, format, srgb, width, height, levelCount, warnings, record);
  }

  /** Returns the texture entry, whose record is this item's own buffer unless it is compressed. */
  public EntryData toEntry() {
    DocumentWriter out = new DocumentWriter(false, compressed, false);
    out.item()
        .text(id)
        .flag(compressed)
        .u8(format)
        .flag(srgb)
        .count(width)
        .count(height)
        .count(levelCount)
        .texts(warnings)
        .count(out.records().addLevels(record))
        .endSection(Document.IMAGES);
    EntryData data = out.finish(new byte[0], List.of());
    return new EntryData(data.document(), data.records(), List.of(), true, false);
  }

  public static PixelsItem read(Document texture) {
    DocumentReader in = texture.item(Document.IMAGES, 0);
    return new PixelsItem(
        in.text(),
        in.flag(),
        in.u8(),
        in.flag(),
        in.count(),
        in.count(),
        in.count(),
        in.texts(),
        in.record());
  }
}
