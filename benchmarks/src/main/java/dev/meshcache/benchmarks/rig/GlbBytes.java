package dev.meshcache.benchmarks.rig;

import dev.meshcache.benchmarks.stores.Streams;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Writes the indices and positions of a mesh as a GLB file. */
public final class GlbBytes {
  private static final String JSON =
      """
      {"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
      "meshes":[{"primitives":[{"indices":0,"attributes":{"POSITION":1}}]}],
      "buffers":[{"byteLength":%s}],
      "bufferViews":[{"buffer":0,"byteLength":%s},{"buffer":0,"byteOffset":%s,"byteLength":%s}],
      "accessors":[{"bufferView":0,"componentType":%s,"count":%s,"type":"SCALAR"},
      {"bufferView":1,"componentType":5126,"count":%s,"type":"VEC3","min":[0,0,0],"max":[1,1,1]}]}
      """;

  private GlbBytes() {}

  /** Returns the file, whose last four bytes are a coordinate. */
  public static ByteBuffer of(Streams mesh) {
    int indices = mesh.indices().limit();
    int positions = mesh.positions().limit();
    String json =
        JSON.formatted(
            indices + positions,
            indices,
            indices,
            positions,
            mesh.wide() ? 5125 : 5123,
            indices / (mesh.wide() ? 4 : 2),
            positions / 12);
    byte[] text = (json + " ".repeat(-json.length() & 3)).getBytes(StandardCharsets.UTF_8);
    ByteBuffer file = ByteBuffer.allocate(28 + text.length + indices + positions);
    file.order(ByteOrder.LITTLE_ENDIAN).putInt(0x46546C67).putInt(2).putInt(file.capacity());
    file.putInt(text.length).putInt(0x4E4F534A).put(text);
    file.putInt(indices + positions).putInt(0x004E4942);
    return file.put(mesh.indices().duplicate()).put(mesh.positions().duplicate()).flip();
  }
}
