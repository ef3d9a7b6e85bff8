package dev.meshcache.loader.internal.importer.collada.document;

import dev.meshcache.loader.internal.importer.text.ByteSearch;
import dev.meshcache.loader.internal.importer.text.Decimals;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.XmlTags;
import java.nio.ByteBuffer;
import java.util.Locale;

/** Steps through the words of an element's text, past any comments among them. */
public final class Tokens {
  private static final int SHOWN_CHARS = 40;
  private static final int LONGEST_NUMBER = 400;

  private final Document document;
  private final ByteBuffer text;
  private final int limit;
  private final byte[] digits = new byte[40];
  private int start;
  private int end;

  Tokens(Document document, ByteBuffer text, int from, int to) {
    this.document = document;
    this.text = text;
    this.end = from;
    this.limit = to;
  }

  /** Moves to the next word. The text ends at the first tag. */
  public boolean next() {
    start = end;
    while (start < limit) {
      byte b = text.get(start);
      if (b >= 0 && b <= ' ') {
        start++;
      } else if (b == '<' && ByteSearch.matches(text, start, "<!--")) {
        int close = ByteSearch.indexOf(text, "-->", start);
        start = close < 0 ? limit : close + "-->".length();
      } else if (b == '<' && ByteSearch.matches(text, start, "<![CDATA[")) {
        start += "<![CDATA[".length();
      } else if (b == ']' && ByteSearch.matches(text, start, "]]>")) {
        start += "]]>".length();
      } else if (b == '&' && escapedBlank(start) > 0) {
        start += escapedBlank(start);
      } else if (b == (byte) 0xC2 && ByteSearch.matches(text, start, "\u00C2\u00A0")) {
        start += 2;
      } else {
        break;
      }
    }
    end = start;
    while (end < limit && !endsWord(end)) {
      end++;
    }
    return end > start;
  }

  public String word() {
    return XmlTags.unescape(Encodings.name(text.slice(start, end - start)));
  }

  /** Returns the word as a number, which is NaN where a writer printed that or infinity. */
  public double number() {
    int length = end - start;
    if (length <= digits.length) {
      text.get(start, digits, 0, length);
      double usual = Decimals.parse(digits, 0, length);
      if (!Double.isNaN(usual)) {
        return usual;
      }
    }
    String word = length > LONGEST_NUMBER ? "" : word().toLowerCase(Locale.ROOT);
    double value = Decimals.parse(word);
    if (Double.isNaN(value)
        && !(word.contains("nan") || word.contains("inf") || word.contains(".#"))) {
      throw unexpected("a number");
    }
    return value;
  }

  public int integer() {
    int value = 0;
    for (int at = start; at < end; at++) {
      int digit = text.get(at) - '0';
      if (digit < 0 || digit > 9 || at - start == 9) {
        double number = number();
        if (number != (int) number) {
          throw unexpected("a whole number");
        }
        return (int) number;
      }
      value = value * 10 + digit;
    }
    return value;
  }

  public IllegalArgumentException problem(String cause) {
    return document.problem(Math.min(start, limit), cause);
  }

  /** Returns the words as one text, with the blanks between them. */
  String all() {
    StringBuilder all = new StringBuilder();
    for (int before = -1; next(); before = end) {
      boolean spaced = before >= 0 && text.get(before) == ' ' && text.get(start - 1) == ' ';
      all.append(spaced ? " ".repeat(start - before) : before < 0 ? "" : " ").append(word());
    }
    return all.toString();
  }

  private boolean endsWord(int at) {
    byte b = text.get(at);
    return switch (b) {
      case '<' -> true;
      case ']' -> ByteSearch.matches(text, at, "]]>");
      case '&' -> escapedBlank(at) > 0;
      case (byte) 0xC2 -> ByteSearch.matches(text, at, "\u00C2\u00A0");
      default -> b >= 0 && b <= ' ';
    };
  }

  /** Returns the length of a blank that an XML library has escaped, or 0. */
  private int escapedBlank(int at) {
    if (!ByteSearch.matches(text, at, "&#")) {
      return 0;
    }
    int radix = ByteSearch.matches(text, at, "&#x") ? 16 : 10;
    int code = 0;
    for (int i = at + (radix == 16 ? 3 : 2); i < limit && code <= ' '; i++) {
      int digit = Character.digit(text.get(i), radix);
      if (digit < 0) {
        return text.get(i) == ';' ? i + 1 - at : 0;
      }
      code = code * radix + digit;
    }
    return 0;
  }

  private IllegalArgumentException unexpected(String expected) {
    String shown = Encodings.name(text.slice(start, Math.min(end - start, SHOWN_CHARS)));
    return problem(
        "expected " + expected + ", but found \"" + shown.replaceAll("\\p{C}", "?") + '"');
  }
}
