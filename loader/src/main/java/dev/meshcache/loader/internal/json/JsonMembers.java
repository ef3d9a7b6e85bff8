package dev.meshcache.loader.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes a JSON object apart into its members' texts, and puts one together from them. */
public final class JsonMembers {
  // Apart, so that Jackson's version is checked before the factory is built.
  private static final class Parsers {
    static final JsonFactory FACTORY = JacksonFeatures.unlimited().build();
  }

  private JsonMembers() {}

  /** Returns each member's value as it was written, or null if the text is no valid object. */
  public static @Nullable Map<String, String> read(String text) {
    JacksonVersion.require();
    Map<String, String> members = new LinkedHashMap<>();
    try (JsonParser parser = Parsers.FACTORY.createParser(text.toCharArray())) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return null;
      }
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        int from = (int) JacksonFeatures.tokenStart(parser).getCharOffset();
        parser.skipChildren().finishToken();
        members.put(
            name, text.substring(from, (int) JacksonFeatures.position(parser).getCharOffset()));
      }
      return parser.nextToken() == null ? members : null;
    } catch (IOException malformed) {
      return null;
    }
  }

  public static Map<String, String> readOrEmpty(String text) {
    Map<String, String> members = read(text);
    return members == null ? new LinkedHashMap<>() : members;
  }

  public static String write(Map<String, String> members) {
    return members.entrySet().stream()
        .map(member -> quote(member.getKey()) + ":" + member.getValue())
        .collect(Collectors.joining(",", "{", "}"));
  }

  public static String quote(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
