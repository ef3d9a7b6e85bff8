package dev.meshcache.loader.internal.importer;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Small model files that tests vary. */
public final class GeneratedFiles {
  private GeneratedFiles() {}

  public static String colladaChain(int depth) {
    return ModelFolder.sample("scene.dae")
        .replaceAll("(?s)<library_animations>.*</library_animations>", "")
        .replace("<node id=\"first\"", "<node>".repeat(depth) + "<node id=\"first\"")
        .replace("<node id=\"second\"", "</node>".repeat(depth) + "<node id=\"second\"");
  }

  public static String fbxChain(int depth) {
    StringBuilder models = new StringBuilder("Objects:  {\n");
    StringBuilder links = new StringBuilder("C: \"OO\",20," + (1000 + depth - 1) + "\n");
    for (int id = 1000; id < 1000 + depth; id++) {
      models.append("Model: " + id + ", \"Model::" + id + "\", \"Null\" {\n}\n");
      links.append("C: \"OO\"," + id + "," + (id == 1000 ? 0 : id - 1) + "\n");
    }
    return ModelFolder.sample("rig.fbx")
        .replace("Objects:  {\n", models)
        .replace("C: \"OO\",20,0\n", links);
  }

  public static String plyHeader(String format, long vertices, String more) {
    return "ply\nformat "
        + format
        + " 1.0\nelement vertex "
        + vertices
        + "\nproperty float x\nproperty float y\nproperty float z\n"
        + more
        + "end_header\n";
  }

  public static byte[] triangle() {
    ByteBuffer bytes = ByteBuffer.allocate(60).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(new float[] {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0.25f});
    return bytes.array();
  }

  public static String version1(String buffer, String uri) {
    return """
        {"asset": {"version": "1.0"}, "extensionsUsed": [%3$s], "scene": "s",
         "scenes": {"s": {"nodes": ["n"]}},
         "nodes": {"n": {"name": "Old", "meshes": ["m"], "camera": "c"}},
         "cameras": {"c": {"type": "perspective",
           "perspective": {"yfov": 0.5, "aspectRatio": 1.5, "znear": 1, "zfar": 9}}},
         "meshes": {"m": {"primitives": [{"mode": 4, "attributes": {"POSITION": "p", "TEXCOORD_0": "t"}}]}},
         "accessors": {
           "p": {"bufferView": "v", "byteOffset": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
           "t": {"bufferView": "v", "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}},
         "bufferViews": {"v": {"buffer": "%1$s", "byteOffset": 0, "byteLength": 60}},
         "buffers": {"%1$s": {"uri": "%2$s", "byteLength": 60}}}
        """
        .formatted(buffer, uri, buffer.equals("binary_glTF") ? "\"KHR_binary_glTF\"" : "");
  }

  /** Returns a 3MF file of these parts, given as names and texts. The first is the model. */
  public static byte[] threeMf(String... parts) {
    List<String> all = new ArrayList<>(List.of(parts));
    all.add("_rels/.rels");
    all.add(
        "<Relationships><Relationship Id='r' Target='/"
            + parts[0]
            + "' Type='http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (int i = 0; i < all.size(); i += 2) {
        zip.putNextEntry(new ZipEntry(all.get(i)));
        zip.write(all.get(i + 1).getBytes(StandardCharsets.UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
