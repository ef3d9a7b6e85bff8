package dev.meshcache.jme;

import com.jme3.plugins.json.Json;
import com.jme3.plugins.json.JsonObject;
import dev.meshcache.Element;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reads the JSON text that a model keeps for extensions and extras. */
final class ExtensionJson {
  private ExtensionJson() {}

  static @Nullable JsonObject find(Element element, String name) {
    JsonObject all = objectWith(element.extensions(), name);
    return all == null ? null : all.getAsJsonObject(name);
  }

  /** Returns the text as an object if it is one and has this member, else null. */
  static @Nullable JsonObject objectWith(@Nullable String json, String member) {
    JsonObject object = json == null || !json.contains(member) ? null : object(json);
    return object != null && object.has(member) ? object : null;
  }

  /** Returns the text as an object, or null if it is another kind of value. */
  static @Nullable JsonObject object(String json) {
    return json.stripLeading().startsWith("{")
        ? Json.create().parse(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)))
        : null;
  }

  static float number(JsonObject object, String name, float otherwise) {
    return object.has(name) ? object.get(name).getAsFloat() : otherwise;
  }

  static float number(JsonObject object, String name, int index, float otherwise) {
    return object.has(name) && index < object.getAsJsonArray(name).size()
        ? object.getAsJsonArray(name).get(index).getAsFloat()
        : otherwise;
  }
}
