package dev.meshcache.loader;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Writes real glTF files whose every value a test can predict. */
final class GlbFiles {
  static final int UNSIGNED_BYTE = 5121;
  static final int UNSIGNED_SHORT = 5123;
  static final int UNSIGNED_INT = 5125;

  private GlbFiles() {}

  /** Vertex {@code v} is at (v, height, 0), and triangle {@code t} is t, t + 1, t + 2. */
  static int indexAt(int position) {
    return position / 3 + position % 3;
  }

  static byte[] binary(int vertices, int indexType, float height) {
    int indices = 3 * (vertices - 2);
    int width = indexType == UNSIGNED_BYTE ? 1 : indexType == UNSIGNED_SHORT ? 2 : 4;
    ByteBuffer out =
        ByteBuffer.allocate((12 * vertices + width * indices + 3) & -4)
            .order(ByteOrder.LITTLE_ENDIAN);
    for (int v = 0; v < vertices; v++) {
      out.putFloat(v).putFloat(height).putFloat(0);
    }
    for (int i = 0; i < indices; i++) {
      for (int b = 0; b < width; b++) {
        out.put((byte) (indexAt(i) >>> (8 * b)));
      }
    }
    return out.array();
  }

  private static String json(int vertices, int indexType, String uri, String more) {
    int length = binary(vertices, indexType, 0).length;
    return String.format(
        Locale.ROOT,
        """
        {"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
        "buffers":[{%s"byteLength":%d}],
        "bufferViews":[{"buffer":0,"byteLength":%d},{"buffer":0,"byteOffset":%d,"byteLength":%d}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":%d,"type":"VEC3"},
        {"bufferView":1,"componentType":%d,"count":%d,"type":"SCALAR"}]%s}""",
        uri,
        length,
        12 * vertices,
        12 * vertices,
        length - 12 * vertices,
        vertices,
        indexType,
        3 * (vertices - 2),
        more);
  }

  static byte[] glb(int vertices, int indexType, float height) {
    String text = json(vertices, indexType, "", "");
    byte[] json = (text + " ".repeat(-text.length() & 3)).getBytes(StandardCharsets.UTF_8);
    byte[] binary = binary(vertices, indexType, height);
    ByteBuffer out =
        ByteBuffer.allocate(28 + json.length + binary.length).order(ByteOrder.LITTLE_ENDIAN);
    out.putInt(0x46546C67).putInt(2).putInt(out.capacity());
    out.putInt(json.length).putInt(0x4E4F534A).put(json);
    out.putInt(binary.length).putInt(0x004E4942).put(binary);
    return out.array();
  }

  static byte[] triangle(float height) {
    return glb(3, UNSIGNED_SHORT, height);
  }

  static byte[] triangleBin(float height) {
    return binary(3, UNSIGNED_SHORT, height);
  }

  /** Returns a triangle's JSON that needs a {@link #triangleBin} and a texture. */
  static byte[] gltf(String bin, String texture) {
    return gltfWith(bin, "\"images\":[{\"uri\":\"" + texture + "\"}]");
  }

  /** Returns a triangle's JSON with these further members. */
  static byte[] gltfWith(String bin, String members) {
    return json(3, UNSIGNED_SHORT, "\"uri\":\"" + bin + "\",", "," + members)
        .getBytes(StandardCharsets.UTF_8);
  }
}
