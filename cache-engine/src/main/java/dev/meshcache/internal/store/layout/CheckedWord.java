package dev.meshcache.internal.store.layout;

/**
 * A 53-bit value and 11 check bits in one word, so that one atomic store updates both. Any flipped
 * bit, and any damaged byte, fails the check; so does a zeroed word.
 */
public final class CheckedWord {
  static final long MAX_VALUE = (1L << 53) - 1;

  private static final int VALUE_BITS = 53;
  private static final int CHECK_BITS = 11;
  private static final int CHECK_MASK = (1 << CHECK_BITS) - 1;
  private static final int SOUND = 0x5A5;

  private CheckedWord() {}

  static long of(long value) {
    // The check field starts at bit 53, which the fold sees as bit 53 % 11 = 9.
    int wanted = fold(value) ^ SOUND;
    int check = (wanted >>> 9 | wanted << 2) & CHECK_MASK;
    return value | (long) check << VALUE_BITS;
  }

  public static boolean isSound(long word) {
    return fold(word) == SOUND;
  }

  static long value(long word) {
    return word & MAX_VALUE;
  }

  private static int fold(long bits) {
    long folded = bits ^ (bits >>> 33);
    return (int) (folded ^ (folded >>> 11) ^ (folded >>> 22)) & CHECK_MASK;
  }
}
