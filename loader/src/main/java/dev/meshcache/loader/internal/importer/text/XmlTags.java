package dev.meshcache.loader.internal.importer.text;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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
  private String name = "";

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

  public String name() {
    return name;
  }

  public boolean opens() {
    return text.get(start + 1) != '/';
  }

  public boolean closes() {
    return !opens() || text.get(end - 2) == '/';
  }

  /** Returns the text up to the next tag. */
  public ByteBuffer text() {
    int next = ByteSearch.indexOf(text, "<", end);
    return text.slice(end, (next < 0 ? text.limit() : next) - end);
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
      attributes.put(found.group(1), ENTITY.matcher(value).replaceAll(m -> entity(m.group(1))));
    }
    return attributes;
  }

  /** Returns an opening tag, which may close itself. */
  public static String write(String name, Map<String, String> attributes, boolean closed) {
    StringBuilder tag = new StringBuilder("<").append(name);
    attributes.forEach(
        (key, value) -> {
          String escaped = value.replace("&", "&amp;").replace("\"", "&quot;").replace("<", "&lt;");
          tag.append(' ').append(key).append("=\"").append(escaped).append('"');
        });
    return tag.append(closed ? "/>" : ">").toString();
  }

  public IllegalArgumentException problem(String cause) {
    int line = 1;
    for (int at = 0; at < start; at++) {
      line += text.get(at) == '\n' ? 1 : 0;
    }
    return new IllegalArgumentException("line " + line + ": " + cause);
  }

  private void readTag() {
    int from = ByteSearch.matches(text, start, "</") ? start + 2 : start + 1;
    int nameEnd = -1;
    int quote = 0;
    for (end = from; end < text.limit(); end++) {
      int b = text.get(end) & 0xFF;
      if (nameEnd < 0 && (b <= ' ' || b == '/' || b == '>')) {
        nameEnd = end;
      }
      if (quote == 0 && b == '>') {
        name = Encodings.name(text.slice(from, nameEnd - from));
        end++;
        return;
      }
      quote = b == quote ? 0 : quote == 0 && (b == '"' || b == '\'') ? b : quote;
    }
    throw problem("the file is cut short inside a tag");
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
