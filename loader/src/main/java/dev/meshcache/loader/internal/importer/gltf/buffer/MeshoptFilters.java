package dev.meshcache.loader.internal.importer.gltf.buffer;

import java.nio.ByteBuffer;

/**
 * The two meshopt filters that native code gets only nearly right: for 8-bit data it uses the
 * processor's reciprocal estimates, so its bytes differ between machines and from a browser's.
 */
final class MeshoptFilters {
  private MeshoptFilters() {}

  /** Unfolds points on an octahedron into unit vectors, in place. The fourth component stays. */
  static void octahedral(ByteBuffer data, int count, int stride) {
    int size = stride / 4;
    float largest = size == 1 ? Byte.MAX_VALUE : Short.MAX_VALUE;
    for (int i = 0, at = 0; i < count; i++, at += stride) {
      float x = signed(data, at, size);
      float y = signed(data, at + size, size);
      float z = signed(data, at + 2 * size, size) - (Math.abs(x) + Math.abs(y));
      if (z < 0) {
        x += x < 0 ? -z : z;
        y += y < 0 ? -z : z;
      }
      float scale = largest / (float) Math.sqrt(x * x + (y * y + z * z));
      put(data, at, size, x * scale);
      put(data, at + size, size, y * scale);
      put(data, at + 2 * size, size, z * scale);
    }
  }

  /** Turns YCoCg into RGBA, in place. The highest set bit of alpha marks the precision. */
  static void color(ByteBuffer data, int count, int stride) {
    int size = stride / 4;
    int largest = size == 1 ? 0xFF : 0xFFFF;
    for (int i = 0, at = 0; i < count; i++, at += stride) {
      int luma = signed(data, at, size) & largest;
      int orange = signed(data, at + size, size);
      int green = signed(data, at + 2 * size, size);
      int alpha = signed(data, at + 3 * size, size) & largest;
      int one = Integer.highestOneBit(alpha | 1) * 2 - 1;
      float scale = (float) largest / one;
      put(data, at, size, (luma + orange - green) * scale);
      put(data, at + size, size, (luma + green) * scale);
      put(data, at + 2 * size, size, (luma - orange - green) * scale);
      put(data, at + 3 * size, size, (((alpha << 1) & one) | (alpha & 1)) * scale);
    }
  }

  private static int signed(ByteBuffer data, int at, int size) {
    return size == 1 ? data.get(at) : data.getShort(at);
  }

  private static void put(ByteBuffer data, int at, int size, float value) {
    int rounded = (int) Math.rint(value);
    if (size == 1) {
      data.put(at, (byte) rounded);
    } else {
      data.putShort(at, (short) rounded);
    }
  }
}
