package dev.meshcache.loader.internal.importer.gltf.buffer;

import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A buffer view. Its stride is 0 if the elements are packed. */
public record ViewSpec(
    int buffer, long offset, long length, int stride, @Nullable MeshoptSpec meshopt) {
  public static ViewSpec read(JsonCursor json) throws IOException {
    int buffer = -1;
    long offset = 0;
    long length = 0;
    int stride = 0;
    MeshoptSpec meshopt = null;
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "buffer" -> buffer = json.integer();
        case "byteOffset" -> offset = json.size();
        case "byteLength" -> length = json.size();
        case "byteStride" -> stride = json.integer();
        case "extensions" -> meshopt = readExtensions(json);
        default -> json.skip();
      }
    }
    return new ViewSpec(buffer, offset, length, stride, meshopt);
  }

  private static @Nullable MeshoptSpec readExtensions(JsonCursor json) throws IOException {
    MeshoptSpec meshopt = null;
    for (String name = json.firstField(); name != null; name = json.nextField()) {
      if (MeshoptSpec.isExtension(name)) {
        meshopt = MeshoptSpec.read(json);
      } else {
        json.skip();
      }
    }
    return meshopt;
  }
}
