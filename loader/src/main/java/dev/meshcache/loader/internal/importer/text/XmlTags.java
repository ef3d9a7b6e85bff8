package dev.meshcache.loader.internal.importer.text;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the tags of UTF-8 XML. It is as lenient as Assimp's parser, which takes the bare
 * ampersands that exporters leave in names, and it skips megabytes of numbers at memory speed.
 */
public final class XmlTags {
  private static final Pattern ATTRIBUTE =
      Pattern.compile("\\s([^\\s=]++)\\s*+=\\s*+(?:\"([^\"]*+)\"|'([^']*+)')");
  private static final Pattern ENTITY =
      Pattern.compile("&(lt|gt|amp|quot|apos|#\\d{1,6}|#x\\p{XDigit}{1,5});");

  private final ByteBuffer text;
  private int start;
  private int end;
  private int nameStart;
  private int localStart;
  private int nameEnd;
  private @Nullable String name;
  private int keyStart;
  private int keyEnd;
  private int valueStart;
  private int valueEnd;
  private final byte[] digits = new byte[64];

  public XmlTags(ByteBuffer text) {
    this.text = text;
  }

  /** Moves to the next opening or closing tag, if there is one. */
  public boolean next() {
    while ((start = ByteSearch.indexOf(text, "<", end)) >= 0) {
      if (ByteSearch.matches(text, start, "<!--")) {
        end = after("-->");
      } else if (ByteSearch.matches(text, start, "<![CDATA[")) {
        end = after("]]>");
      } else if (ByteSearch.matches(text, start, "<?") || ByteSearch.matches(text, start, "<!")) {
        end = after(">");
      } else {
        readTag();
        return true;
      }
    }
    return false;
  }

  /** Moves from an opening tag to the one that closes it, or else to the end. */
  public void skipElement() {
    for (int depth = closes() ? 0 : 1; depth > 0 && next(); ) {
      depth += (opens() ? 1 : 0) - (closes() ? 1 : 0);
    }
  }

  public String name() {
    if (name == null) {
      name = Encodings.name(text.slice(nameStart, nameEnd - nameStart));
    }
    return name;
  }

  /** Returns whether the tag has this name, after any prefix. */
  public boolean is(String localName) {
    return nameEnd - localStart == localName.length()
        && ByteSearch.matches(text, localStart, localName);
  }

  /** Moves to the tag's next attribute, if there is one. Unlike {@link #attributes}, it is fast. */
  public boolean nextAttribute() {
    int at = skipBlanks(Math.min(valueEnd + 1, end));
    keyStart = at;
    while (at < end && text.get(at) != '=' && (text.get(at) & 0xFF) > ' ') {
      at++;
    }
    keyEnd = at;
    at = skipBlanks(Math.min(skipBlanks(at) + 1, end));
    byte quote = at < end ? text.get(at) : 0;
    if (quote != '"' && quote != '\'') {
      return false;
    }
    valueStart = ++at;
    while (at < end && text.get(at) != quote) {
      at++;
    }
    valueEnd = at;
    return true;
  }

  public boolean attributeIs(String key) {
    return keyEnd - keyStart == key.length() && ByteSearch.matches(text, keyStart, key);
  }

  public String key() {
    return Encodings.name(text.slice(keyStart, keyEnd - keyStart));
  }

  /** Returns the attribute's value as it is written. */
  public String value() {
    return Encodings.name(text.slice(valueStart, valueEnd - valueStart));
  }

  /** Returns the attribute's value as a number, or NaN if it is none. */
  public double number() {
    int from = skipBlanks(valueStart);
    int length = 0;
    for (int at = from; at < valueEnd && length < digits.length; at++) {
      digits[length++] = text.get(at);
    }
    double value = length == digits.length ? Double.NaN : Decimals.parse(digits, 0, length);
    return Double.isNaN(value) ? Decimals.parse(value()) : value;
  }

  public boolean opens() {
    return text.get(start + 1) != '/';
  }

  public boolean closes() {
    return !opens() || text.get(end - 2) == '/';
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** Returns the tag's attributes in their order, with entities decoded. */
  public Map<String, String> attributes() {
    Map<String, String> attributes = new LinkedHashMap<>();
    Matcher found = ATTRIBUTE.matcher(Encodings.name(text.slice(start, end - start)));
    while (found.find()) {
      String value = found.group(found.group(2) == null ? 3 : 2);
      attributes.put(found.group(1), unescape(value));
    }
    return attributes;
  }

  /** Decodes entities. */
  public static String unescape(String text) {
    return text.indexOf('&') < 0 ? text : ENTITY.matcher(text).replaceAll(m -> entity(m.group(1)));
  }

  public IllegalArgumentException problem(String cause) {
    int line = 1;
    for (int at = 0; at < start; at++) {
      line += text.get(at) == '\n' ? 1 : 0;
    }
    return new IllegalArgumentException("line " + line + ": " + cause);
  }

  private void readTag() {
    nameStart = ByteSearch.matches(text, start, "</") ? start + 2 : start + 1;
    localStart = nameStart;
    name = null;
    int at = nameStart;
    for (int b; at < text.limit() && (b = text.get(at) & 0xFF) > ' ' && b != '/' && b != '>'; ) {
      at++;
      localStart = b == ':' ? at : localStart;
    }
    nameEnd = at;
    valueEnd = at;
    for (int quote = 0; at < text.limit(); at++) {
      int b = text.get(at);
      if (quote == 0 && b == '>') {
        end = at + 1;
        return;
      }
      quote = b == quote ? 0 : quote == 0 && (b == '"' || b == '\'') ? b : quote;
    }
    throw problem("the file is cut short inside a tag");
  }

  private int skipBlanks(int from) {
    int at = from;
    while (at < end && (text.get(at) & 0xFF) <= ' ') {
      at++;
    }
    return at;
  }

  private int after(String terminator) {
    int at = ByteSearch.indexOf(text, terminator, start);
    return at < 0 ? text.limit() : at + terminator.length();
  }

  private static String entity(String name) {
    String value =
        switch (name) {
          case "lt" -> "<";
          case "gt" -> ">";
          case "amp" -> "&";
          case "quot" -> "\"";
          case "apos" -> "'";
          default ->
              Character.toString(
                  name.startsWith("#x")
                      ? Integer.parseInt(name.substring(2), 16)
                      : Integer.parseInt(name.substring(1)));
        };
    return Matcher.quoteReplacement(value);
  }
}
