package dev.meshcache.loader.internal.importer.gltf.buffer;

import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** An attribute's name and the accessor that holds it. */
public record AttributeBinding(String name, int accessor) {
  /** Reads an object that maps names to accessors, keeping their order. */
  public static List<AttributeBinding> readAll(JsonCursor json) throws IOException {
    List<AttributeBinding> bindings = new ArrayList<>();
    for (String name = json.firstField(); name != null; name = json.nextField()) {
      int accessor = json.reference();
      if (accessor >= 0) {
        bindings.add(new AttributeBinding(name, accessor));
      }
    }
    return bindings;
  }
}
