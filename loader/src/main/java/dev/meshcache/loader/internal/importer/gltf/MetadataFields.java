package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Metadata;
import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Collects the name, extensions and extras of one object, and skips fields that nobody knows. */
final class MetadataFields {
  private String name = "";
  private @Nullable String extensions;
  private @Nullable String extras;

  void read(String field, JsonCursor json) throws IOException {
    switch (field) {
      case "name" -> name = json.label();
      case "extensions" -> readExtensions(json, "", JsonCursor::raw);
      case "extras" -> extras = json.raw();
      default -> json.skip();
    }
  }

  /** Reads the extensions, handing the one that becomes typed data to its reader. */
  void readExtensions(JsonCursor json, String typed, JsonCursor.Reader<?> reader)
      throws IOException {
    extensions = json.extensions(typed, reader);
  }

  Metadata build() {
    return name.isEmpty() && extensions == null && extras == null
        ? Metadata.NONE
        : new Metadata(name, extensions, extras);
  }
}
