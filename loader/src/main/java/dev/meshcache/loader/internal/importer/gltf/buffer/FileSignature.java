package dev.meshcache.loader.internal.importer.gltf.buffer;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Tells files apart by their first bytes. */
public final class FileSignature {
  private static final int HEAD_BYTES = 64;

  private FileSignature() {}

  /** Says what a file is, if it is one of the things that take a model's or texture's place. */
  public static @Nullable String mistake(ByteBuffer file) {
    String head = head(file);
    String text =
        (head.startsWith("\u00EF\u00BB\u00BF") ? head.substring(3) : head)
            .stripLeading()
            .toLowerCase(Locale.ROOT);
    if (head.isEmpty()) {
      return "is empty";
    } else if (text.startsWith("version https://git-lfs")) {
      return "is a Git LFS pointer, not the file itself; run git lfs pull";
    } else if (text.startsWith("<!doctype html") || text.startsWith("<html")) {
      return "is an HTML web page, not the file itself; download it again";
    } else if (head.startsWith("\u001F\u008B\u0008")) {
      return "is compressed with gzip; unpack it first";
    } else if (head.startsWith("PK\u0003\u0004")) {
      return "is a zip archive; unpack it first";
    }
    return null;
  }

  /** Returns the media type of an image, or an empty string. */
  public static String imageType(ByteBuffer image) {
    String head = head(image);
    if (head.startsWith("\u0089PNG")) {
      return "image/png";
    } else if (head.startsWith("\u00FF\u00D8\u00FF")) {
      return "image/jpeg";
    } else if (head.startsWith("\u00ABKTX 20\u00BB")) {
      return "image/ktx2";
    } else if (head.startsWith("RIFF") && head.startsWith("WEBP", 8)) {
      return "image/webp";
    } else if (head.startsWith("ftypavif", 4)) {
      return "image/avif";
    } else if (head.startsWith("DDS ")) {
      return "image/vnd-ms.dds";
    }
    return "";
  }

  private static String head(ByteBuffer file) {
    byte[] head = new byte[Math.min(HEAD_BYTES, file.limit())];
    file.get(0, head);
    return new String(head, StandardCharsets.ISO_8859_1);
  }
}
