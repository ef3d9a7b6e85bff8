package dev.meshcache.loader.internal.importer.text;

import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;

/** Reads UTF-8 text a line at a time, as words. Lines end in LF, CRLF or CR. */
public final class LineReader {
  private static final int SHOWN_CHARS = 40;

  private final ByteBuffer text;
  private final boolean continued;
  private final ParserBudget budget;
  private String keptComment = "";
  private int next;
  private int number;
  private byte[] line = new byte[256];
  private int[] bounds = new int[64];
  private int words;

  /** If {@code continued}, a backslash at the end of a line joins the next one to it. */
  public LineReader(ByteBuffer text, boolean continued, ParserBudget budget) {
    this.text = text;
    this.continued = continued;
    this.budget = budget;
  }

  /** Has comments that start with this lower-case keyword read like any other line. */
  public LineReader keeping(String comment) {
    keptComment = comment;
    return this;
  }

  /** Moves to the next line that is neither blank nor a {@code #} comment, if there is one. */
  public boolean next() {
    while (next < text.limit()) {
      int length = append(0);
      while (continued && words > 0 && !isComment(0) && line[end(words - 1) - 1] == '\\') {
        line[end(words - 1) - 1] = ' ';
        length = append(length);
      }
      if (words > 0 && (!isComment(0) || is(0, keptComment))) {
        return true;
      }
    }
    words = 0;
    return false;
  }

  /** Returns the number of words. */
  public int words() {
    return words;
  }

  /**
   * Drops a comment at the end of the line. Names may hold a {@code #}, so this is not automatic.
   */
  public void dropComment() {
    for (int word = 0; word < words; word++) {
      for (int at = start(word); at < end(word); at++) {
        // Microsoft's C library prints NaN as 1.#QNAN.
        if (line[at] == '#' && (at == start(word) || line[at - 1] != '.')) {
          bounds[2 * word + 1] = at;
          words = at == start(word) ? word : word + 1;
          return;
        }
      }
    }
  }

  /** Returns whether a word is this lower-case keyword, in any letter case. */
  public boolean is(int word, String keyword) {
    if (word >= words || end(word) - start(word) != keyword.length()) {
      return false;
    }
    for (int i = 0; i < keyword.length(); i++) {
      int b = line[start(word) + i];
      if ((b >= 'A' && b <= 'Z' ? b + ('a' - 'A') : b) != keyword.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  public String word(int word) {
    require(word);
    return new String(line, start(word), end(word) - start(word), StandardCharsets.UTF_8);
  }

  public String keyword(int word) {
    return word(word).toLowerCase(Locale.ROOT);
  }

  /**
   * Returns the line from a word on, with its inner spaces, up to a {@code #} that stands alone.
   */
  public String rest(int word) {
    if (word >= words) {
      return "";
    }
    int last = word;
    while (last + 1 < words && !is(last + 1, "#")) {
      last++;
    }
    return Encodings.name(ByteBuffer.wrap(line, start(word), end(last) - start(word)));
  }

  /** Returns a word as a number, which may be NaN or infinite, and may have a decimal comma. */
  public double decimal(int word) {
    require(word);
    double value = Decimals.parse(line, start(word), end(word));
    return Double.isNaN(value) ? unusualDecimal(word) : value;
  }

  /** Returns a word as a number that is finite as a float too. */
  public double coordinate(int word) {
    double value = decimal(word);
    if (!Float.isFinite((float) value)) {
      throw problem("the coordinate " + quoted(word) + " is not a finite number");
    }
    return value;
  }

  /** Returns a word as a whole number that is not negative. */
  public long count(int word) {
    double value = decimal(word);
    if (!(value >= 0) || value != Math.rint(value)) {
      throw problem("expected a whole number from 0 up, but found " + quoted(word));
    }
    return (long) value;
  }

  /** Reads a word such as {@code 7/-2/} into {@code parts}, with 0 for a part that is left out. */
  public void slashed(int word, long[] parts) {
    Arrays.fill(parts, 0);
    int part = 0;
    int sign = 1;
    for (int at = start(word); at < end(word); at++) {
      int b = line[at];
      if (b >= '0' && b <= '9' && Math.abs(parts[part]) <= Integer.MAX_VALUE) {
        parts[part] = parts[part] * 10 + (long) sign * (b - '0');
      } else if (b == '/' && part + 1 < parts.length) {
        part++;
        sign = 1;
      } else if ((b == '-' || b == '+') && parts[part] == 0) {
        sign = b == '-' ? -1 : 1;
      } else {
        throw problem("expected an index, but found " + quoted(word));
      }
    }
  }

  /** Returns the offset of the line after this one. */
  public int offset() {
    return next;
  }

  public int number() {
    return number;
  }

  public String place() {
    return "line " + number;
  }

  public IllegalArgumentException problem(String cause) {
    return new IllegalArgumentException(place() + ": " + cause);
  }

  /** Returns a word in a form that is safe to show. */
  public String quoted(int word) {
    String all = word(word).replaceAll("\\p{C}", "?");
    return '"' + (all.length() > SHOWN_CHARS ? all.substring(0, SHOWN_CHARS) + "..." : all) + '"';
  }

  private double unusualDecimal(int word) {
    String spelling = keyword(word);
    double value = Decimals.parse(spelling);
    if (Double.isNaN(value)
        && !(spelling.contains("nan") || spelling.contains("inf") || spelling.contains(".#"))) {
      throw problem("expected a number, but found " + quoted(word));
    }
    return value;
  }

  private void require(int word) {
    if (word >= words) {
      throw problem("expected more values after " + quoted(words - 1));
    }
  }

  private boolean isComment(int word) {
    return line[start(word)] == '#';
  }

  private int start(int word) {
    return bounds[2 * word];
  }

  private int end(int word) {
    return bounds[2 * word + 1];
  }

  private int append(int from) {
    int length = from;
    number++;
    while (next < text.limit()) {
      byte b = text.get(next++);
      if (b == '\n' || b == '\r') {
        if (b == '\r' && next < text.limit() && text.get(next) == '\n') {
          next++;
        }
        break;
      }
      if (length == line.length) {
        budget.spend(2.0 * length);
        line = Arrays.copyOf(line, (int) Math.min(2L * length, text.limit()));
      }
      line[length++] = b;
    }
    split(from, length);
    return length;
  }

  private void split(int from, int length) {
    if (from == 0) {
      words = 0;
    } else {
      words--;
    }
    int at = from == 0 ? 0 : start(words);
    while (at < length) {
      int blank = blankBytes(at, length);
      if (blank > 0) {
        at += blank;
        continue;
      }
      if (2 * words == bounds.length) {
        budget.spend(2.0 * Integer.BYTES * bounds.length);
        bounds = Arrays.copyOf(bounds, 2 * bounds.length);
      }
      bounds[2 * words] = at;
      while (at < length && blankBytes(at, length) == 0) {
        at++;
      }
      bounds[2 * words++ + 1] = at;
    }
  }

  /** Control characters, no-break spaces and the marks left by joining files all part words. */
  private int blankBytes(int at, int length) {
    byte b = line[at];
    if (b >= 0) {
      return b <= ' ' ? 1 : 0;
    }
    if (b == (byte) 0xC2 && at + 1 < length && line[at + 1] == (byte) 0xA0) {
      return 2;
    }
    boolean mark = b == (byte) 0xEF && at + 2 < length && line[at + 1] == (byte) 0xBB;
    return mark && line[at + 2] == (byte) 0xBF ? 3 : 0;
  }
}
