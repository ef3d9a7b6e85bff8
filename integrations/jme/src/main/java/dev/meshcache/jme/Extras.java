package dev.meshcache.jme;

import com.jme3.plugins.json.JsonArray;
import com.jme3.plugins.json.JsonElement;
import com.jme3.plugins.json.JsonObject;
import com.jme3.plugins.json.JsonPrimitive;
import com.jme3.scene.Spatial;
import dev.meshcache.Element;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one model's extras into user data, of the types that the engine's glTF loader gives. */
final class Extras {
  /** The engine saves and reads user data by recursion. */
  private static final int MAX_DEPTH = 100;

  // A mesh's extras go to each geometry of each node that shows it.
  private final Map<String, Map<String, @Nullable Object>> parsed = new HashMap<>();

  void give(Element element, Spatial spatial) {
    String json = element.extras();
    if (json != null) {
      parsed.computeIfAbsent(json, Extras::parse).forEach(spatial::setUserData);
    }
  }

  private static Map<String, @Nullable Object> parse(String json) {
    JsonObject object = ExtensionJson.object(json);
    return object == null ? new HashMap<>() : members(object, 0);
  }

  private static Map<String, @Nullable Object> members(JsonObject object, int depth) {
    Map<String, @Nullable Object> members = new HashMap<>();
    for (Map.Entry<String, JsonElement> member : object.entrySet()) {
      members.put(member.getKey(), value(member.getValue(), depth));
    }
    return members;
  }

  private static @Nullable Object value(@Nullable JsonElement json, int depth) {
    if (json instanceof JsonPrimitive primitive) {
      if (primitive.isBoolean()) {
        return primitive.getAsBoolean();
      }
      // Games expect a number inside a list or a map as its text.
      return primitive.isNumber() && depth == 0
          ? (Object) primitive.getAsNumber().doubleValue()
          : primitive.getAsString();
    }
    if (depth == MAX_DEPTH) {
      return null;
    }
    if (json instanceof JsonArray array) {
      List<@Nullable Object> items = new ArrayList<>();
      for (JsonElement item : array) {
        items.add(value(item, depth + 1));
      }
      return items;
    }
    return json instanceof JsonObject object ? members(object, depth + 1) : null;
  }
}
