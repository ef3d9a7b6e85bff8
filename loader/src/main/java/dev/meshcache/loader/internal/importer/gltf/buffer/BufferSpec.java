package dev.meshcache.loader.internal.importer.gltf.buffer;

import dev.meshcache.loader.internal.importer.gltf.json.FileUri;
import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import dev.meshcache.loader.internal.importer.gltf.json.Uri;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A buffer. Without a URI it is the GLB's binary chunk, or stands in for compressed data. */
public record BufferSpec(@Nullable Uri uri, long length) {
  public static BufferSpec read(JsonCursor json) throws IOException {
    Uri uri = null;
    long length = 0;
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "uri" -> uri = json.uri();
        case "byteLength" -> length = json.size();
        default -> json.skip();
      }
    }
    return new BufferSpec(
        uri instanceof FileUri file && file.text().isEmpty() ? null : uri, length);
  }
}
