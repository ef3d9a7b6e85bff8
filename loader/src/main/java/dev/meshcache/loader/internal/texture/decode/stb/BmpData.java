package dev.meshcache.loader.internal.texture.decode.stb;

import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.NativeBytes;
import java.nio.ByteBuffer;

/**
 * Rewrites a BMP file with a header of version 4, a full palette and no gap before its texels.
 * stb_image misreads the other forms.
 */
final class BmpData {
  private static final String KIND = "BMP";

  private static final int TEXELS_OFFSET = 10;
  private static final int INFO_OFFSET = 14;
  private static final int WIDTH_OFFSET = 18;
  private static final int HEIGHT_OFFSET = 22;
  private static final int PLANES_OFFSET = 26;
  private static final int BITS_OFFSET = 28;
  private static final int COMPRESSION_OFFSET = 30;
  private static final int COLORS_OFFSET = 46;
  private static final int MASKS_OFFSET = 54;
  private static final int OS2_BITS_OFFSET = 24;

  private static final int OS2_INFO_BYTES = 12;
  private static final int V1_INFO_BYTES = 40;
  private static final int V3_INFO_BYTES = 56;
  private static final int V4_INFO_BYTES = 108;
  private static final int MASKED = 3;

  private BmpData() {}

  static NativeBytes checkedFile(ByteBuffer file, ImageHeader header) {
    long info = Integer.toUnsignedLong(file.getInt(INFO_OFFSET));
    boolean os2 = info == OS2_INFO_BYTES;
    if (!os2 && info < V1_INFO_BYTES) {
      throw BadImageException.unsupported(KIND, "a header of " + info + " bytes");
    }
    BadImageException.checkEnd(KIND, "its header", INFO_OFFSET + info, file.limit());
    int compression = os2 ? 0 : file.getInt(COMPRESSION_OFFSET);
    if (compression != 0 && compression != MASKED) {
      boolean runs = compression == 1 || compression == 2;
      throw BadImageException.unsupported(
          KIND, runs ? "run-length encoding" : "the compression " + compression);
    }
    int maskBytes = compression != MASKED ? 0 : info < V3_INFO_BYTES ? 12 : 16;
    long start = Integer.toUnsignedLong(file.getInt(TEXELS_OFFSET));
    if (start < INFO_OFFSET + info || (maskBytes > 0 && start < MASKS_OFFSET + maskBytes)) {
      throw BadImageException.damaged(KIND, "its texels start inside its header");
    }
    char bits = file.getChar(os2 ? OS2_BITS_OFFSET : BITS_OFFSET);
    long rowBytes = ((long) header.width() * bits + 7) / 8;
    long size = (header.height() - 1) * ((rowBytes + 3) & ~3L) + rowBytes;
    BadImageException.checkEnd(KIND, "its texels", start + size, file.limit());

    byte[] head = new byte[INFO_OFFSET + V4_INFO_BYTES + (bits <= 8 ? 4 * 256 : 0)];
    ByteBuffer out = ByteBuffer.wrap(head).order(file.order());
    out.putChar(0, file.getChar(0)).putInt(TEXELS_OFFSET, head.length);
    out.putInt(INFO_OFFSET, V4_INFO_BYTES).putInt(WIDTH_OFFSET, header.width());
    out.putInt(HEIGHT_OFFSET, os2 ? header.height() : file.getInt(HEIGHT_OFFSET));
    out.putChar(PLANES_OFFSET, (char) 1).putChar(BITS_OFFSET, bits);
    if (compression == MASKED) {
      out.putInt(COMPRESSION_OFFSET, MASKED).put(MASKS_OFFSET, file, MASKS_OFFSET, maskBytes);
    } else if (bits <= 8) {
      copyPalette(file.slice(0, (int) start).order(file.order()), (int) info, out);
    }
    return NativeBytes.filled(
        head.length + size,
        bytes -> Slices.append(file.slice((int) start, (int) size), bytes.buffer().put(head)));
  }

  /** The colours that the file lacks stay black. */
  private static void copyPalette(ByteBuffer head, int info, ByteBuffer out) {
    int step = info == OS2_INFO_BYTES ? 3 : 4;
    int claimed = info == OS2_INFO_BYTES ? 0 : head.getInt(COLORS_OFFSET);
    int room = Math.min(256, (head.limit() - INFO_OFFSET - info) / step);
    if (room == 0) {
      throw BadImageException.damaged(KIND, "it lacks its palette");
    }
    for (int i = 0; i < (claimed > 0 ? Math.min(claimed, room) : room); i++) {
      out.put(INFO_OFFSET + V4_INFO_BYTES + 4 * i, head, INFO_OFFSET + info + step * i, 3);
    }
  }
}
