package dev.meshcache.loader.internal.texture.decode.stb;

import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.NativeBytes;
import java.nio.ByteBuffer;

/** Checks that a GIF file holds all the blocks of its first frame. */
final class GifData {
  private static final int EXTENSION = 0x21;
  private static final int FRAME = 0x2C;

  private GifData() {}

  static NativeBytes checkedFile(ByteBuffer file) {
    long at = 13L + paletteBytes(byteAt(file, 10));
    while (byteAt(file, at) == EXTENSION) {
      at = skipBlocks(file, at + 2);
    }
    if (byteAt(file, at) != FRAME) {
      throw BadImageException.damaged("GIF", "it has no frame at byte " + at);
    }
    skipBlocks(file, at + 11 + paletteBytes(byteAt(file, at + 9)));
    return NativeBytes.copyOf(file);
  }

  private static int paletteBytes(int flags) {
    return (flags & 0x80) == 0 ? 0 : 6 << (flags & 7);
  }

  /** Each block starts with its length, and the last is empty. */
  private static long skipBlocks(ByteBuffer file, long first) {
    long at = first;
    while (byteAt(file, at) != 0) {
      at += 1 + byteAt(file, at);
    }
    return at + 1;
  }

  private static int byteAt(ByteBuffer file, long at) {
    BadImageException.checkEnd("GIF", "its first frame", at + 1, file.limit());
    return file.get((int) at) & 0xFF;
  }
}
