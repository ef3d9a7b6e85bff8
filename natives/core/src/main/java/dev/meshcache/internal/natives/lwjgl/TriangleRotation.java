package dev.meshcache.internal.natives.lwjgl;

import static org.lwjgl.system.MemoryUtil.memGetByte;
import static org.lwjgl.system.MemoryUtil.memGetInt;
import static org.lwjgl.system.MemoryUtil.memGetShort;
import static org.lwjgl.system.MemoryUtil.memPutInt;
import static org.lwjgl.system.MemoryUtil.memPutShort;

/** Rotates triangles in place. It works on addresses, as the target is a buffer of any type. */
final class TriangleRotation {
  private static final int CORNERS = 3;
  // Two bits for each rotation: where the second and the third decoded corner belong.
  private static final int SECOND_PLACES = 0b00_10_01;
  private static final int THIRD_PLACES = 0b01_00_10;

  private TriangleRotation() {}

  static boolean apply(long target, int triangles, int width, long rotations) {
    for (int first = 0; first < triangles; first += 4) {
      int bits = memGetByte(rotations + first / 4) & 0xFF;
      int inByte = Math.min(4, triangles - first);
      if ((bits & (bits >>> 1) & 0x55) != 0 || bits >>> (2 * inByte) != 0) {
        return false;
      }
      // Moving every triangle costs less than a branch on each, which cannot be predicted.
      long at = target + (long) first * CORNERS * width;
      for (int i = 0; i < inByte; i++, bits >>>= 2, at += (long) CORNERS * width) {
        if (width == Short.BYTES) {
          rotate16(at, bits & 3);
        } else {
          rotate32(at, bits & 3);
        }
      }
    }
    return true;
  }

  private static void rotate16(long at, int rotation) {
    short first = memGetShort(at);
    short second = memGetShort(at + 2);
    short third = memGetShort(at + 4);
    memPutShort(at + 2L * rotation, first);
    memPutShort(at + 2L * ((SECOND_PLACES >>> (2 * rotation)) & 3), second);
    memPutShort(at + 2L * ((THIRD_PLACES >>> (2 * rotation)) & 3), third);
  }

  private static void rotate32(long at, int rotation) {
    int first = memGetInt(at);
    int second = memGetInt(at + 4);
    int third = memGetInt(at + 8);
    memPutInt(at + 4L * rotation, first);
    memPutInt(at + 4L * ((SECOND_PLACES >>> (2 * rotation)) & 3), second);
    memPutInt(at + 4L * ((THIRD_PLACES >>> (2 * rotation)) & 3), third);
  }
}
