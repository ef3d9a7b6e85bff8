package dev.meshcache.loader.internal.importer.fbx.document;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads one number after another from a text, the usual ones without making a string. */
final class TextNumber {
  /** So many digits make an exact double, and so does ten to that power. */
  private static final int EXACT_DIGITS = 15;

  private static final int MAX_BYTES = 2048;
  private static final double[] POWERS_OF_TEN = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17,
    1e18, 1e19, 1e20, 1e21, 1e22
  };

  /** As the C libraries of Windows and Unix print them. */
  private static final Pattern NOT_FINITE =
      Pattern.compile("[-+]?(1\\.#[a-z]+\\d*|nan(\\(\\w*\\))?|inf(inity)?)");

  private final ByteBuffer text;
  private boolean isWhole;
  private long whole;
  private double real;

  TextNumber(ByteBuffer text) {
    this.text = text;
  }

  /** Returns false if these bytes are no number. */
  boolean read(int start, int end) {
    if (start == end) {
      return false;
    }
    boolean negative = text.get(start) == '-';
    int first = negative || text.get(start) == '+' ? start + 1 : start;
    int point = -1;
    int digits = 0;
    long mantissa = 0;
    for (int at = first; at < end; at++) {
      byte b = text.get(at);
      if (b >= '0' && b <= '9') {
        // Wraps around, as IDs of 64 bits do.
        mantissa = mantissa * 10 + (b - '0');
        digits += digits > 0 || b != '0' ? 1 : 0;
      } else if (b == '.' && point < 0) {
        point = at;
      } else {
        return readUnusual(start, end);
      }
    }
    int decimals = point < 0 ? 0 : end - point - 1;
    if (end - first == (point < 0 ? 0 : 1)) {
      return false;
    }
    if (digits <= EXACT_DIGITS && decimals < POWERS_OF_TEN.length) {
      real = (negative ? -mantissa : mantissa) / POWERS_OF_TEN[decimals];
    } else if (point < 0 && digits <= 18) {
      real = (double) (negative ? -mantissa : mantissa);
    } else if (!readUnusual(start, end)) {
      return false;
    }
    isWhole = point < 0 && digits <= 20;
    whole = negative ? -mantissa : mantissa;
    return true;
  }

  boolean isWhole() {
    return isWhole;
  }

  long whole() {
    return isWhole ? whole : (long) real;
  }

  double real() {
    return real;
  }

  private boolean readUnusual(int start, int end) {
    isWhole = false;
    if (end - start > MAX_BYTES) {
      return false;
    }
    byte[] bytes = new byte[end - start];
    text.get(start, bytes);
    String word = new String(bytes, StandardCharsets.ISO_8859_1).toLowerCase(Locale.ROOT);
    char last = word.charAt(word.length() - 1);
    // Java would also take a suffix, as in 1f, and hexadecimal.
    if ((Character.isDigit(last) || last == '.') && word.indexOf('x') < 0 && !word.contains("#")) {
      try {
        real = Double.parseDouble(word);
        return true;
      } catch (NumberFormatException e) {
        return false;
      }
    }
    real = Double.NaN;
    return NOT_FINITE.matcher(word).matches();
  }
}
