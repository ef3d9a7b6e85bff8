package dev.meshcache.internal.natives.lwjgl.assimp;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.assimp.AIMatrix4x4;
import org.lwjgl.system.MemoryUtil;

/** Follows the pointers in Assimp's structures. */
final class Pointers {
  /** The largest stream that a model can hold. */
  private static final int MAX_BYTES = Integer.MAX_VALUE - 4095;

  private static final int MATRIX_FLOATS = 16;

  private Pointers() {}

  /** Maps the addresses in an array of pointers, which may be absent. */
  static <T> List<T> list(@Nullable PointerBuffer pointers, LongFunction<T> structure) {
    List<T> list = new ArrayList<>();
    for (int i = 0; pointers != null && i < pointers.limit(); i++) {
      if (pointers.get(i) == MemoryUtil.NULL) {
        throw new IllegalArgumentException("refers to an object that Assimp could not read");
      }
      list.add(structure.apply(pointers.get(i)));
    }
    return list;
  }

  /** Returns a view of the array that the field at this address points to, or null. */
  static @Nullable ByteBuffer array(long field, int count, int elementBytes) {
    if (count < 0 || (long) count * elementBytes > MAX_BYTES) {
      throw new IllegalArgumentException("has a mesh with a stream past the limit of 2 GiB");
    }
    return MemoryUtil.memByteBufferSafe(MemoryUtil.memGetAddress(field), count * elementBytes);
  }

  static ByteBuffer arrayOrEmpty(long field, int count, int elementBytes) {
    ByteBuffer array = array(field, count, elementBytes);
    return array == null ? ByteBuffer.allocate(0) : array;
  }

  static FloatBuffer matrix(AIMatrix4x4 matrix) {
    return MemoryUtil.memFloatBuffer(matrix.address(), MATRIX_FLOATS);
  }
}
