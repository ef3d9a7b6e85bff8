package dev.meshcache.internal.natives.lwjgl;

import static org.lwjgl.system.MemoryUtil.memAddress;

import dev.meshcache.internal.natives.CallMemory;
import dev.meshcache.internal.natives.Meshoptimizer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;
import org.lwjgl.util.meshoptimizer.MeshoptStream;

public final class LwjglMeshoptimizer implements Meshoptimizer {
  private static final int POSITION_BYTES = 3 * Float.BYTES;

  /** Starts the library, so that no later call fails to link. */
  public LwjglMeshoptimizer() {
    MemoryUtil.getAllocator();
    MeshOptimizer.meshopt_encodeIndexBufferBound(0, 0);
  }

  @Override
  public int encodeIndexBuffer(ByteBuffer target, IntBuffer indices) {
    return (int) MeshOptimizer.meshopt_encodeIndexBuffer(target, indices);
  }

  @Override
  public int encodeIndexSequence(ByteBuffer target, IntBuffer indices) {
    return (int) MeshOptimizer.meshopt_encodeIndexSequence(target, indices);
  }

  @Override
  public int encodeVertexBuffer(
      ByteBuffer target, ByteBuffer vertices, int stride, int level, int version) {
    return (int)
        MeshOptimizer.nmeshopt_encodeVertexBufferLevel(
            memAddress(target),
            target.limit(),
            memAddress(vertices),
            vertices.limit() / stride,
            stride,
            level,
            version);
  }

  @Override
  public int decodeIndexBuffer(long target, int count, int width, long source, long size) {
    return MeshOptimizer.nmeshopt_decodeIndexBuffer(target, count, width, source, size);
  }

  @Override
  public int decodeIndexSequence(long target, int count, int width, long source, long size) {
    return MeshOptimizer.nmeshopt_decodeIndexSequence(target, count, width, source, size);
  }

  @Override
  public int decodeVertexBuffer(long target, int count, int stride, long source, long size) {
    return MeshOptimizer.nmeshopt_decodeVertexBuffer(target, count, stride, source, size);
  }

  @Override
  public void decodeFilterExp(long elements, int count, int stride) {
    MeshOptimizer.nmeshopt_decodeFilterExp(elements, count, stride);
  }

  @Override
  public void decodeFilterQuat(long elements, int count, int stride) {
    MeshOptimizer.nmeshopt_decodeFilterQuat(elements, count, stride);
  }

  @Override
  public boolean rotateTriangles(long indices, int triangles, int width, long rotations) {
    return TriangleRotation.apply(indices, triangles, width, rotations);
  }

  @Override
  public void optimizeVertexCache(IntBuffer triangles, int vertexCount) {
    MeshOptimizer.meshopt_optimizeVertexCache(triangles, triangles, vertexCount);
  }

  @Override
  public void optimizeOverdraw(IntBuffer triangles, FloatBuffer positions, float threshold) {
    MeshOptimizer.meshopt_optimizeOverdraw(
        triangles, triangles, positions, positions.limit() / 3, POSITION_BYTES, threshold);
  }

  @Override
  public void generatePositionRemap(IntBuffer remap, FloatBuffer positions) {
    MeshOptimizer.meshopt_generatePositionRemap(
        remap, positions, positions.limit() / 3, POSITION_BYTES);
  }

  @Override
  public void generateVertexRemapMulti(IntBuffer remap, List<ByteBuffer> streams) {
    int count = remap.limit();
    try (CallMemory memory = new CallMemory()) {
      MemoryStack stack = MemoryStack.create(memory.bytes());
      MeshoptStream.Buffer table = MeshoptStream.malloc(streams.size(), stack);
      for (int i = 0; i < streams.size(); i++) {
        int size = streams.get(i).limit() / count;
        table.get(i).set(streams.get(i), size, size);
      }
      MeshOptimizer.nmeshopt_generateVertexRemapMulti(
          memAddress(remap), MemoryUtil.NULL, count, count, table.address(), streams.size());
    }
  }

  @Override
  public void generateTangents(
      FloatBuffer tangents,
      FloatBuffer positions,
      FloatBuffer normals,
      FloatBuffer uvs,
      int options) {
    int corners = positions.limit() / 3;
    MeshOptimizer.meshopt_generateTangents(
        tangents,
        null,
        corners,
        positions,
        corners,
        POSITION_BYTES,
        normals,
        3L * Float.BYTES,
        uvs,
        2L * Float.BYTES,
        options);
  }

  @Override
  public int simplifyWithAttributes(
      IntBuffer target,
      IntBuffer triangles,
      FloatBuffer positions,
      FloatBuffer attributes,
      FloatBuffer weights,
      @Nullable ByteBuffer vertexFlags,
      int targetIndexCount,
      float targetError,
      int options,
      FloatBuffer resultError) {
    return (int)
        MeshOptimizer.meshopt_simplifyWithAttributes(
            target,
            triangles,
            positions,
            positions.limit() / 3,
            POSITION_BYTES,
            attributes,
            weights.limit() * (long) Float.BYTES,
            weights,
            vertexFlags,
            targetIndexCount,
            targetError,
            options,
            resultError);
  }
}
