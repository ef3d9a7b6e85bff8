package dev.meshcache.loader.internal.importer.gltf;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/** Makes meshopt-compressed GLB files with meshoptimizer's own encoders. */
final class Meshopt {
  private Meshopt() {}

  /** Returns a file whose one attribute is these already filtered elements. */
  static byte[] vertices(
      String extension, ByteBuffer elements, int stride, String filter, String format) {
    int count = elements.remaining() / stride;
    ByteBuffer out =
        BufferUtils.createByteBuffer(
            (int) MeshOptimizer.meshopt_encodeVertexBufferBound(count, stride));
    int version = extension.startsWith("KHR") ? 1 : 0;
    out.limit(
        (int)
            MeshOptimizer.meshopt_encodeVertexBufferLevel(
                out, elements, count, stride, 2, version));
    return file(
        extension,
        out,
        count,
        stride,
        "'mode':'ATTRIBUTES','filter':'" + filter + "'",
        "{'attributes':{'_A':0}}",
        format);
  }

  /** Returns a file with these indices into 1,000 vertices. */
  static byte[] indices(String mode, int stride, int... values) {
    IntBuffer indices = BufferUtils.createIntBuffer(values.length).put(0, values);
    ByteBuffer out = BufferUtils.createByteBuffer(64 + 8 * values.length);
    out.limit(
        (int)
            (mode.equals("TRIANGLES")
                ? MeshOptimizer.meshopt_encodeIndexBuffer(out, indices)
                : MeshOptimizer.meshopt_encodeIndexSequence(out, indices)));
    return file(
        "EXT_meshopt_compression",
        out,
        values.length,
        stride,
        "'mode':'" + mode + "'",
        "{'indices':0,'attributes':{'POSITION':1}}",
        "'type':'SCALAR','componentType':" + (stride == 2 ? 5123 : 5125));
  }

  private static byte[] file(
      String extension,
      ByteBuffer data,
      int count,
      int stride,
      String codec,
      String primitive,
      String format) {
    byte[] binary = new byte[data.remaining()];
    data.get(binary);
    return Gltf.glb(
        """
        'extensionsUsed':['%1$s'],'extensionsRequired':['%1$s'],'meshes':[{'primitives':[%2$s]}],
        'accessors':[{'bufferView':0,'count':%3$d,%4$s},{'count':1000,'type':'VEC3','componentType':5126}],
        'bufferViews':[{'buffer':1,'byteLength':%5$d,'extensions':{'%1$s':
          {'buffer':0,'byteLength':%6$d,'byteStride':%7$d,'count':%3$d,%8$s}}}]
        """
            .formatted(
                extension, primitive, count, format, count * stride, binary.length, stride, codec),
        binary);
  }
}
