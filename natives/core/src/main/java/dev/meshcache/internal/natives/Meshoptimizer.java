package dev.meshcache.internal.natives;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The functions of meshoptimizer that we use, under its own names. Buffers are direct and at
 * position 0, and positions are three packed floats. Decoders take addresses, so that decoding into
 * part of a buffer allocates nothing; they return 0 for sound data.
 */
public interface Meshoptimizer {
  int SIMPLIFY_LOCK_BORDER = 1;
  int SIMPLIFY_PRUNE = 1 << 3;
  int SIMPLIFY_REGULARIZE = 1 << 4;
  int SIMPLIFY_PERMISSIVE = 1 << 5;
  byte VERTEX_PROTECT = 1 << 1;
  int TANGENT_COMPATIBLE = 1;
  int TANGENT_ZERO_FALLBACK = 1 << 1;

  /** Returns the binding; see {@link NativeLibrary#binding}. */
  static Meshoptimizer get() {
    return NativeLibrary.MESHOPTIMIZER.binding(Meshoptimizer.class);
  }

  /** Like each encoder, returns the bytes written, or 0 if there is too little room. */
  int encodeIndexBuffer(ByteBuffer target, IntBuffer indices);

  int encodeIndexSequence(ByteBuffer target, IntBuffer indices);

  int encodeVertexBuffer(
      ByteBuffer target, ByteBuffer vertices, int stride, int level, int version);

  int decodeIndexBuffer(long target, int count, int width, long source, long size);

  int decodeIndexSequence(long target, int count, int width, long source, long size);

  int decodeVertexBuffer(long target, int count, int stride, long source, long size);

  void decodeFilterExp(long elements, int count, int stride);

  void decodeFilterQuat(long elements, int count, int stride);

  /**
   * Undoes the index codec's choice of first corners; this one is ours. Each triangle has two bits
   * r, lowest first, and its corner k moves to (k + r) mod 3. Returns false if an r is 3 or a spare
   * bit is set.
   */
  boolean rotateTriangles(long indices, int triangles, int width, long rotations);

  void optimizeVertexCache(IntBuffer triangles, int vertexCount);

  void optimizeOverdraw(IntBuffer triangles, FloatBuffer positions, float threshold);

  void generatePositionRemap(IntBuffer remap, FloatBuffer positions);

  /** Compares up to 16 streams, each of as many packed elements as {@code remap} has. */
  void generateVertexRemapMulti(IntBuffer remap, List<ByteBuffer> streams);

  /** Takes triangles without indices: each corner has 4, 3, 3 and 2 floats in these buffers. */
  void generateTangents(
      FloatBuffer tangents,
      FloatBuffer positions,
      FloatBuffer normals,
      FloatBuffer uvs,
      int options);

  /** Returns the number of indices written. Each vertex has as many attributes as weights. */
  int simplifyWithAttributes(
      IntBuffer target,
      IntBuffer triangles,
      FloatBuffer positions,
      FloatBuffer attributes,
      FloatBuffer weights,
      @Nullable ByteBuffer vertexFlags,
      int targetIndexCount,
      float targetError,
      int options,
      FloatBuffer resultError);
}
