package dev.meshcache.gdx;

import com.badlogic.gdx.utils.JsonReader;
import com.badlogic.gdx.utils.JsonValue;
import org.jspecify.annotations.Nullable;

/** Reads extensions. What is absent or of the wrong type gives the default. */
final class Json {
  private static final JsonValue ABSENT = new JsonValue(JsonValue.ValueType.nullValue);

  private Json() {}

  static JsonValue parse(@Nullable String text) {
    JsonValue value = text == null ? null : new JsonReader().parse(text);
    return value == null ? ABSENT : value;
  }

  static JsonValue member(JsonValue object, String name) {
    JsonValue member = object.isObject() ? object.get(name) : null;
    return member == null ? ABSENT : member;
  }

  static float number(JsonValue object, String name, float absent) {
    JsonValue member = member(object, name);
    return member.isNumber() ? member.asFloat() : absent;
  }

  static float element(JsonValue object, String name, int index, float absent) {
    JsonValue array = member(object, name);
    JsonValue element = array.isArray() ? array.get(index) : null;
    return element != null && element.isNumber() ? element.asFloat() : absent;
  }
}
