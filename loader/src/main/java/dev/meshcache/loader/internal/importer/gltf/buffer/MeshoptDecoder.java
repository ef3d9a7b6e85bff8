package dev.meshcache.loader.internal.importer.gltf.buffer;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/** Decodes a compressed buffer view. No other class of the reader touches native code. */
final class MeshoptDecoder {
  private MeshoptDecoder() {}

  static void decode(MeshoptSpec spec, ByteBuffer compressed, ByteBuffer target) {
    ByteBuffer in = compressed.isDirect() ? compressed : MemoryUtil.memAlloc(compressed.limit());
    ByteBuffer out = null;
    try {
      out = target.isDirect() ? target : MemoryUtil.memAlloc(target.limit());
      if (!compressed.isDirect()) {
        in.put(0, compressed, 0, compressed.limit());
      }
      decodeDirect(spec, in, out);
      if (!target.isDirect()) {
        target.put(0, out, 0, target.limit());
      }
    } finally {
      if (!compressed.isDirect()) {
        MemoryUtil.memFree(in);
      }
      if (!target.isDirect()) {
        MemoryUtil.memFree(out);
      }
      Reference.reachabilityFence(compressed);
    }
  }

  private static void decodeDirect(MeshoptSpec spec, ByteBuffer in, ByteBuffer out) {
    int count = spec.count();
    int stride = spec.stride();
    int status =
        switch (spec.mode()) {
          case ATTRIBUTES -> MeshOptimizer.meshopt_decodeVertexBuffer(out, count, stride, in);
          case TRIANGLES -> MeshOptimizer.meshopt_decodeIndexBuffer(out, count, stride, in);
          case INDICES -> MeshOptimizer.meshopt_decodeIndexSequence(out, count, stride, in);
        };
    if (status != 0) {
      throw new IllegalArgumentException("its meshopt data is damaged (error " + status + ")");
    }
    switch (spec.filter()) {
      case NONE -> {}
      case OCTAHEDRAL -> MeshoptFilters.octahedral(out, count, stride);
      case QUATERNION -> MeshOptimizer.meshopt_decodeFilterQuat(out, count, stride);
      case EXPONENTIAL -> MeshOptimizer.meshopt_decodeFilterExp(out, count, stride);
      case COLOR -> MeshoptFilters.color(out, count, stride);
    }
  }
}
