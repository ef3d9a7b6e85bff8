package dev.meshcache.loader.internal.importer.text;

/** Reads decimal numbers. */
public final class Decimals {
  private static final long MOST_DIGITS = (Long.MAX_VALUE - 9) / 10;
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22
  };

  private Decimals() {}

  /** Returns a number in any spelling, with a decimal comma too, or NaN if it is none. */
  public static double parse(String word) {
    String spelling = word.strip().replace(',', '.').replace('\u2212', '-');
    char last = spelling.isEmpty() ? ' ' : spelling.charAt(spelling.length() - 1);
    // Java would also take a suffix, as in 1f, and hexadecimal.
    if (!(Character.isDigit(last) || last == '.')
        || spelling.contains("x")
        || spelling.contains("X")) {
      return Double.NaN;
    }
    try {
      return Double.parseDouble(spelling);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  /**
   * Returns a number in a usual spelling without allocating, or else NaN. Past 15 digits it may be
   * two units in the last place from the nearest double, which no float shows.
   */
  public static double parse(byte[] text, int from, int to) {
    boolean negative = from < to && text[from] == '-';
    int at = negative ? from + 1 : from;
    long mantissa = 0;
    int exponent = 0;
    boolean fraction = false;
    boolean any = false;
    for (; at < to; at++) {
      int digit = text[at] - '0';
      if (digit >= 0 && digit <= 9) {
        any = true;
        if (mantissa < MOST_DIGITS) {
          mantissa = mantissa * 10 + digit;
          exponent -= fraction ? 1 : 0;
        } else if (!fraction) {
          return Double.NaN;
        }
      } else if (text[at] == '.' && !fraction) {
        fraction = true;
      } else {
        break;
      }
    }
    long power = at < to ? exponent + exponent(text, at, to) : exponent;
    if (!any || Math.abs(power) >= POWERS_OF_TEN.length) {
      return Double.NaN;
    }
    double scale = POWERS_OF_TEN[(int) Math.abs(power)];
    double value = power < 0 ? mantissa / scale : mantissa * scale;
    return negative ? -value : value;
  }

  /** Reads the likes of {@code e-07}, and returns a number past any range for all else. */
  private static long exponent(byte[] text, int from, int to) {
    long none = 1L << 40;
    if (to - from < 2 || to - from > 6 || (text[from] != 'e' && text[from] != 'E')) {
      return none;
    }
    byte sign = text[from + 1];
    int at = sign == '-' || sign == '+' ? from + 2 : from + 1;
    long value = at == to ? none : 0;
    for (; at < to; at++) {
      if (text[at] < '0' || text[at] > '9') {
        return none;
      }
      value = value * 10 + (text[at] - '0');
    }
    return sign == '-' ? -value : value;
  }
}
