package dev.meshcache.loader.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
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
        members.put(name, value(parser, text));
      }
      return parser.nextToken() == null ? members : null;
    } catch (IOException malformed) {
      return null;
    }
  }

  /** Returns each item as it was written, or null if the text is no valid array. */
  public static @Nullable List<String> items(String text) {
    JacksonVersion.require();
    List<String> items = new ArrayList<>();
    try (JsonParser parser = Parsers.FACTORY.createParser(text.toCharArray())) {
      if (parser.nextToken() != JsonToken.START_ARRAY) {
        return null;
      }
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser, text));
      }
      return parser.nextToken() == null ? items : null;
    } catch (IOException malformed) {
      return null;
    }
  }

  private static String value(JsonParser parser, String text) throws IOException {
    int from = (int) JacksonFeatures.tokenStart(parser).getCharOffset();
    parser.skipChildren().finishToken();
    return text.substring(from, (int) JacksonFeatures.position(parser).getCharOffset());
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
