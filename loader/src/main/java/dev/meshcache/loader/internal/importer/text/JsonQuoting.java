package dev.meshcache.loader.internal.importer.text;

import java.util.HexFormat;

/**
 * Quotes text for extras and extensions. Jackson escapes control characters otherwise, which would
 * change stored bytes, and these formats need not load it.
 */
public final class JsonQuoting {
  private JsonQuoting() {}

  public static String quoted(String text) {
    StringBuilder out = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ') {
        out.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        out.append(c == '"' || c == '\\' ? "\\" : "").append(c);
      }
    }
    return out.append('"').toString();
  }
}
