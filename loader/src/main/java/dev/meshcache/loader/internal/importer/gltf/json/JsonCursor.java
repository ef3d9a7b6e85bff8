package dev.meshcache.loader.internal.importer.gltf.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.meshcache.loader.internal.json.JacksonFeatures;
import dev.meshcache.loader.internal.source.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over glTF's JSON that checks types and limits. Each reading method starts on the first
 * token of a value and ends on its last.
 */
public final class JsonCursor implements Closeable {
  /** Reads one value. */
  public interface Reader<T> {
    T read(JsonCursor json) throws IOException;
  }

  // Depth is checked here, against the import's own limit. Python's exporters write NaN in min/max.
  private static final JsonFactory FACTORY =
      JacksonFeatures.unlimited().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private final ByteBuffer text;
  private final Limits limits;
  private final JsonParser parser;
  private final Map<String, int[]> counts = new HashMap<>();
  private int depth;

  public JsonCursor(ByteBuffer text, Limits limits) throws IOException {
    this.text = text;
    this.limits = limits;
    this.parser =
        JacksonFeatures.withTokenLimits(FACTORY.createParser(new ByteStream(text.duplicate())));
    next();
  }

  /** Enters an object and returns its first field as {@link #nextField} does. */
  public @Nullable String firstField() throws IOException {
    expect(JsonToken.START_OBJECT, "an object");
    checkDepth();
    return nextField();
  }

  /** Moves to the next field's value and returns its name, or null at the end. Skips nulls. */
  public @Nullable String nextField() throws IOException {
    String name = parser.nextFieldName();
    while (name != null && next() == JsonToken.VALUE_NULL) {
      name = parser.nextFieldName();
    }
    if (name == null) {
      depth--;
    }
    return name;
  }

  public boolean isObject() {
    return parser.hasToken(JsonToken.START_OBJECT);
  }

  public boolean isString() {
    return parser.hasToken(JsonToken.VALUE_STRING);
  }

  /** Reads an array whose items count towards the limit of objects of their kind. */
  public <T> List<T> list(String kind, Reader<T> item) throws IOException {
    expect(JsonToken.START_ARRAY, "an array");
    checkDepth();
    int[] count = counts.computeIfAbsent(kind, unused -> new int[1]);
    List<T> items = new ArrayList<>();
    while (next() != JsonToken.END_ARRAY) {
      if (++count[0] > limits.maxObjects()) {
        throw new IllegalArgumentException(
            "has more than " + limits.maxObjects() + " " + kind + ", the limit (maxObjects)");
      }
      items.add(item.read(this));
    }
    return items;
  }

  /** Reads a whole number that is not negative, which may be written as {@code 3.0}. */
  public long size() throws IOException {
    if (parser.hasToken(JsonToken.VALUE_NUMBER_INT) && parser.getTextLength() < 16) {
      long value = parser.getLongValue();
      if (value >= 0) {
        return value;
      }
    } else if (parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT)) {
      double value = parser.getDoubleValue();
      if (value >= 0 && value < 1e15 && value == Math.rint(value)) {
        return (long) value;
      }
    }
    throw wrong("a whole number from 0 to 10^15");
  }

  public int integer() throws IOException {
    long value = size();
    if (value > Integer.MAX_VALUE) {
      throw wrong("at most " + Integer.MAX_VALUE);
    }
    return (int) value;
  }

  /** Reads an optional reference, for which some exporters write -1. */
  public int reference() throws IOException {
    boolean none =
        parser.hasToken(JsonToken.VALUE_NUMBER_INT)
            && parser.getTextLength() == 2
            && parser.getIntValue() == -1;
    return none ? -1 : integer();
  }

  public float number() throws IOException {
    if (!parser.currentToken().isNumeric()) {
      throw wrong("a number");
    }
    // Old releases of Jackson go through a double, which rounds twice.
    boolean decimal = parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT) && !parser.isNaN();
    return decimal ? Float.parseFloat(parser.getText()) : parser.getFloatValue();
  }

  public float[] numbers(int count) throws IOException {
    expect(JsonToken.START_ARRAY, "an array");
    float[] values = new float[count];
    int found = 0;
    while (next() != JsonToken.END_ARRAY) {
      float value = number();
      if (found < count) {
        values[found] = value;
      }
      found++;
    }
    if (found != count) {
      throw invalid("must have " + count + " numbers, not " + found);
    }
    return values;
  }

  public boolean bool() throws IOException {
    if (!parser.currentToken().isBoolean()) {
      throw wrong("true or false");
    }
    return parser.hasToken(JsonToken.VALUE_TRUE);
  }

  public String string() throws IOException {
    expect(JsonToken.VALUE_STRING, "a string");
    return parser.getText();
  }

  /** Reads a string that is mostly one of these, of which it then makes no copy. */
  public String string(String[] common) throws IOException {
    expect(JsonToken.VALUE_STRING, "a string");
    for (String candidate : common) {
      if (spells(candidate)) {
        return candidate;
      }
    }
    return parser.getText();
  }

  /** Reads a string, or a number that an exporter wrote in its place. */
  public String label() throws IOException {
    return parser.currentToken().isNumeric() ? parser.getText() : string();
  }

  public <E extends Enum<E>> E constant(E[] values) throws IOException {
    expect(JsonToken.VALUE_STRING, "a string");
    for (E value : values) {
      if (spells(value.name())) {
        return value;
      }
    }
    throw wrong("one of " + Arrays.toString(values));
  }

  /** Reads a URI. Embedded data stays in the file: as a string it could be larger than the heap. */
  public Uri uri() throws IOException {
    expect(JsonToken.VALUE_STRING, "a string");
    int start = (int) JacksonFeatures.tokenStart(parser).getByteOffset() + 1;
    ByteBuffer rest = text.slice(start, text.limit() - start);
    return DataUri.startsAt(rest) ? new DataUri(rest) : new FileUri(parser.getText());
  }

  public void skip() throws IOException {
    walk(null);
  }

  /** Returns the value as compact JSON, with its numbers spelled as they were. */
  public String raw() throws IOException {
    StringWriter result = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(result)) {
      walk(out);
    }
    return result.toString();
  }

  /**
   * Returns an {@code extensions} object as compact JSON, or null if it is empty. The one named
   * {@code typed} is left out and goes to the reader instead.
   */
  public @Nullable String extensions(String typed, Reader<?> reader) throws IOException {
    StringWriter result = new StringWriter();
    boolean any = false;
    try (JsonGenerator out = FACTORY.createGenerator(result)) {
      out.writeStartObject();
      for (String name = firstField(); name != null; name = nextField()) {
        if (name.equals(typed)) {
          reader.read(this);
        } else {
          out.writeFieldName(name);
          walk(out);
          any = true;
        }
      }
    }
    return any ? result.toString() : null;
  }

  /** Returns a cursor over JSON that {@link #raw} gave. */
  public JsonCursor over(String raw) throws IOException {
    return new JsonCursor(ByteBuffer.wrap(raw.getBytes(StandardCharsets.UTF_8)), limits);
  }

  public void expectEnd() throws IOException {
    if (next() != null) {
      throw new IllegalArgumentException(
          "has more text after its JSON ends" + at(JacksonFeatures.tokenStart(parser)));
    }
  }

  public IllegalArgumentException invalid(String problem) {
    return new IllegalArgumentException(parser.getParsingContext().pathAsPointer() + " " + problem);
  }

  public IllegalArgumentException wrong(String wanted) throws IOException {
    if (parser.currentToken().isNumeric()) {
      // The end of the file may have cut the number, which reading on reports.
      IllegalArgumentException fault = invalid("must be " + wanted + ", not " + parser.getText());
      next();
      return fault;
    }
    String found =
        isObject()
            ? "an object"
            : parser.isExpectedStartArrayToken() ? "an array" : parser.getText();
    found = found.length() > 40 ? found.substring(0, 40) + "..." : found;
    return invalid("must be " + wanted + ", not " + (isString() ? '"' + found + '"' : found));
  }

  public static IllegalArgumentException malformed(JsonProcessingException cause) {
    String message = String.valueOf(cause.getOriginalMessage());
    if (cause instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
      return new IllegalArgumentException(
          "is cut short: the JSON breaks off" + at(cause.getLocation()), cause);
    }
    message = message.replaceFirst(", from `[^`]*`", "");
    // What follows these marks is advice for Jackson's programmers.
    for (String mark : List.of(" (not recognized as one since", " (for ", ": enable `")) {
      message = message.contains(mark) ? message.substring(0, message.indexOf(mark)) : message;
    }
    return new IllegalArgumentException(
        "invalid JSON" + at(cause.getLocation()) + ": " + message, cause);
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }

  private static String at(@Nullable JsonLocation where) {
    return where == null ? "" : " at line " + where.getLineNr() + ", column " + where.getColumnNr();
  }

  private JsonToken next() throws IOException {
    JsonToken token = parser.nextToken();
    if (token != null) {
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
    }
    return token;
  }

  private void walk(@Nullable JsonGenerator out) throws IOException {
    int open = 0;
    for (JsonToken token = parser.currentToken(); ; token = next()) {
      if (token.isStructStart()) {
        open++;
        checkDepth();
      } else if (token.isStructEnd()) {
        open--;
      }
      if (out != null) {
        copy(token, out);
      }
      if (open == 0) {
        return;
      }
    }
  }

  private void copy(JsonToken token, JsonGenerator out) throws IOException {
    if (!token.isNumeric()) {
      out.copyCurrentEvent(parser);
    } else if (parser.isNaN()) {
      out.writeNull();
    } else {
      out.writeNumber(parser.getText());
    }
  }

  /** Compares the current string in place: an animated model has tens of thousands of them. */
  private boolean spells(String text) throws IOException {
    if (parser.getTextLength() != text.length()) {
      return false;
    }
    char[] chars = parser.getTextCharacters();
    int start = parser.getTextOffset();
    for (int i = 0; i < text.length(); i++) {
      if (chars[start + i] != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private void expect(JsonToken token, String description) throws IOException {
    if (!parser.hasToken(token)) {
      throw wrong(description);
    }
  }

  private void checkDepth() {
    if (depth > limits.maxJsonDepth()) {
      throw new IllegalArgumentException(
          "the JSON nests deeper than "
              + limits.maxJsonDepth()
              + " levels, the limit (maxJsonDepth),"
              + at(JacksonFeatures.tokenStart(parser)));
    }
  }
}
