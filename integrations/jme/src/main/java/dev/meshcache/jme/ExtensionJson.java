package dev.meshcache.jme;

import com.jme3.plugins.json.Json;
import com.jme3.plugins.json.JsonObject;
import dev.meshcache.Element;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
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
        ? Json.create().parse(new ByteArrayInputStream(ascii(json)))
        : null;
  }

  /** The engine's parser reads in the platform's charset, so all else is escaped. */
  private static byte[] ascii(String json) {
    StringBuilder escaped = new StringBuilder(json.length());
    for (int i = 0; i < json.length(); i++) {
      char c = json.charAt(i);
      if (c <= Byte.MAX_VALUE) {
        escaped.append(c);
      } else {
        escaped.append("\\u").append(HexFormat.of().toHexDigits(c));
      }
    }
    return escaped.toString().getBytes(StandardCharsets.US_ASCII);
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
