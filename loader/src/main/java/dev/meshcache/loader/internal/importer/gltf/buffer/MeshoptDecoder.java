package dev.meshcache.loader.internal.importer.gltf.buffer;

import dev.meshcache.internal.bytes.Arena;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.natives.Meshoptimizer;
import dev.meshcache.internal.natives.NativeMemory;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.Objects;

/** Decodes a compressed buffer view. No other class of the reader touches native code. */
final class MeshoptDecoder {
  private MeshoptDecoder() {}

  static void decode(MeshoptSpec spec, ByteBuffer compressed, ByteBuffer target) {
    try (Arena arena = new Arena()) {
      ByteBuffer out = target.isDirect() ? target : arena.allocate(target.limit());
      decodeDirect(spec, compressed.isDirect() ? compressed : arena.copyOf(compressed), out);
      if (!target.isDirect()) {
        Slices.copy(out, 0, target, 0, target.limit());
      }
    } finally {
      Reference.reachabilityFence(compressed);
      Reference.reachabilityFence(target);
    }
  }

  private static void decodeDirect(MeshoptSpec spec, ByteBuffer in, ByteBuffer out) {
    Meshoptimizer meshopt = Meshoptimizer.get();
    long from = NativeMemory.get().address(in);
    long to = NativeMemory.get().address(out);
    int count = spec.count();
    int stride = spec.stride();
    Objects.checkFromIndexSize(0, (long) count * stride, out.limit());
    int status =
        switch (spec.mode()) {
          case ATTRIBUTES -> meshopt.decodeVertexBuffer(to, count, stride, from, in.limit());
          case TRIANGLES -> meshopt.decodeIndexBuffer(to, count, stride, from, in.limit());
          case INDICES -> meshopt.decodeIndexSequence(to, count, stride, from, in.limit());
        };
    if (status != 0) {
      throw new IllegalArgumentException("its meshopt data is damaged (error " + status + ")");
    }
    switch (spec.filter()) {
      case NONE -> {}
      case OCTAHEDRAL -> MeshoptFilters.octahedral(out, count, stride);
      case QUATERNION -> meshopt.decodeFilterQuat(to, count, stride);
      case EXPONENTIAL -> meshopt.decodeFilterExp(to, count, stride);
      case COLOR -> MeshoptFilters.color(out, count, stride);
    }
  }
}
