package dev.meshcache.loader.internal.texture.decode;

import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.internal.library.LibraryLoader;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Reads WebP's container, and hands the library bare bitstreams. Left to itself, that would apply
 * colour profiles and drop alpha that is not compressed.
 */
final class WebpDecoder {
  private static final String KIND = "WebP";
  private static volatile @Nullable WebpLibrary library;

  private WebpDecoder() {}

  static RgbaImage decode(ByteBuffer file, ImageHeader header) {
    ByteBuffer alpha = null;
    for (long at = 12; ; ) {
      BadImageException.checkEnd(KIND, "its next chunk", at + 8, file.limit());
      String name = StandardCharsets.ISO_8859_1.decode(file.slice((int) at, 4)).toString();
      long size = Integer.toUnsignedLong(file.getInt((int) at + 4));
      BadImageException.checkEnd(KIND, "the chunk at byte " + at, at + 8 + size, file.limit());
      ByteBuffer chunk = file.slice((int) at + 8, (int) size);
      switch (name) {
        case "ANMF" -> throw BadImageException.unsupported(KIND, "an animation");
        case "ALPH" -> alpha = chunk;
        case "VP8L" -> {
          return decode(fileOf(name, new byte[0], chunk), null, header);
        }
        case "VP8 " -> {
          return decode(fileOf(name, new byte[0], chunk), alpha, header);
        }
        default -> {}
      }
      at += 8 + size + size % 2;
    }
  }

  private static RgbaImage decode(byte[] file, @Nullable ByteBuffer alpha, ImageHeader header) {
    WebpLibrary decoder = library();
    return RgbaImage.filled(
        header.width(),
        header.height(),
        image -> {
          try {
            decoder.decode(file, image.width(), image.height(), image.texels());
          } catch (IOException | RuntimeException e) {
            // The library meets most damage with an index out of bounds.
            boolean explained = e instanceof IOException && e.getMessage() != null;
            throw BadImageException.damaged(
                KIND, explained ? String.valueOf(e.getMessage()) : "its data cannot be decoded");
          }
          if (alpha != null) {
            addAlpha(alpha, image, header);
          }
        });
  }

  private static void addAlpha(ByteBuffer chunk, RgbaImage image, ImageHeader header) {
    if (chunk.limit() == 0 || (chunk.get(0) & 3) > 1) {
      throw BadImageException.damaged(KIND, "its alpha has no known compression");
    }
    int filter = chunk.get(0) >> 2 & 3;
    ByteBuffer data = chunk.slice(1, chunk.limit() - 1);
    if ((chunk.get(0) & 3) == 0) {
      if (data.limit() < image.width() * image.height()) {
        throw BadImageException.damaged(KIND, "its alpha ends before its last row");
      }
      unfilter(data, 0, 1, filter, image);
      return;
    }
    // Compressed alpha is the green of a lossless image that lacks its header.
    ByteBuffer head = ByteBuffer.allocate(5).order(ByteOrder.LITTLE_ENDIAN);
    head.put((byte) 0x2F).putInt((image.width() - 1) | (image.height() - 1) << 14 | 1 << 28);
    try (RgbaImage green = decode(fileOf("VP8L", head.array(), data), null, header)) {
      unfilter(green.texels(), 1, 4, filter, image);
    }
  }

  private static void unfilter(
      ByteBuffer deltas, int first, int step, int filter, RgbaImage image) {
    ByteBuffer texels = image.texels();
    int[] row = new int[image.width()];
    for (int y = 0, i = 0; y < image.height(); y++) {
      int corner = 0;
      for (int x = 0; x < row.length; x++, i++) {
        int above = row[x];
        int predicted;
        if (filter == 0) {
          predicted = 0;
        } else if (x == 0 || (filter == 2 && y > 0)) {
          predicted = above;
        } else if (filter == 1 || y == 0) {
          predicted = row[x - 1];
        } else {
          predicted = Math.max(0, Math.min(255, row[x - 1] + above - corner));
        }
        corner = above;
        row[x] = (predicted + deltas.get(first + i * step)) & 0xFF;
        texels.put(4 * i + 3, (byte) row[x]);
      }
    }
  }

  private static byte[] fileOf(String chunkName, byte[] head, ByteBuffer data) {
    int size = head.length + data.limit();
    ByteBuffer file = ByteBuffer.allocate(20 + size + size % 2).order(ByteOrder.LITTLE_ENDIAN);
    file.put("RIFF".getBytes(StandardCharsets.ISO_8859_1)).putInt(file.limit() - 8);
    file.put(("WEBP" + chunkName).getBytes(StandardCharsets.ISO_8859_1)).putInt(size);
    return Slices.append(data, file.put(head)).array();
  }

  // Threads that race may each load one, which does no harm.
  private static WebpLibrary library() {
    WebpLibrary loaded = library;
    if (loaded == null) {
      if (ModuleLayer.boot().findModule("java.desktop").isEmpty()) {
        throw new UnsatisfiedLinkError(
            "needs the module java.desktop to decode WebP, and this runtime lacks it");
      }
      try {
        loaded = loadLibrary();
      } catch (IOException | ReflectiveOperationException | LinkageError e) {
        UnsatisfiedLinkError error =
            new UnsatisfiedLinkError(
                "needs com.twelvemonkeys.imageio:imageio-webp, which could not be loaded: " + e);
        error.initCause(e);
        throw error;
      }
      library = loaded;
    }
    return loaded;
  }

  private static WebpLibrary loadLibrary() throws IOException, ReflectiveOperationException {
    Module loader = WebpDecoder.class.getModule();
    if (!loader.isNamed()) {
      return new TwelveMonkeysLibrary();
    }
    String here = WebpDecoder.class.getPackageName();
    String binding = here + ".TwelveMonkeysLibrary";
    ClassLoader classes = LibraryLoader.of(WebpDecoder.class, binding, "com.twelvemonkeys.");
    loader.addExports(here, classes.getUnnamedModule());
    return classes.loadClass(binding).asSubclass(WebpLibrary.class).getConstructor().newInstance();
  }
}
