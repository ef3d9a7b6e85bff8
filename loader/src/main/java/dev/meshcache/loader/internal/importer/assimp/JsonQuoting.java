package dev.meshcache.loader.internal.importer.assimp;

import java.util.HexFormat;

/** Writes the little JSON that extras and extensions need. */
final class JsonQuoting {
  private JsonQuoting() {}

  static String quoted(String text) {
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
