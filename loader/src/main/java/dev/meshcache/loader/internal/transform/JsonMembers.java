package dev.meshcache.loader.internal.transform;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.meshcache.loader.internal.json.JacksonFeatures;
import dev.meshcache.loader.internal.json.JacksonVersion;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Takes a JSON object apart into its members' texts, and puts one together from them. */
final class JsonMembers {
  private static final JsonFactory JSON = new JsonFactory();

  private JsonMembers() {}

  /** Returns each member's value as it was written: none if the text is not a sound object. */
  static Map<String, String> read(String text) {
    JacksonVersion.require();
    Map<String, String> members = new LinkedHashMap<>();
    try (JsonParser parser = JSON.createParser(text.toCharArray())) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          parser.nextToken();
          int from = (int) JacksonFeatures.tokenStart(parser).getCharOffset();
          parser.skipChildren().finishToken();
          members.put(
              name, text.substring(from, (int) JacksonFeatures.position(parser).getCharOffset()));
        }
      }
    } catch (IOException malformed) {
      members.clear();
    }
    return members;
  }

  static String write(Map<String, String> members) {
    return members.entrySet().stream()
        .map(member -> quote(member.getKey()) + ":" + member.getValue())
        .collect(Collectors.joining(",", "{", "}"));
  }

  private static String quote(String name) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(name)) + '"';
  }
}
