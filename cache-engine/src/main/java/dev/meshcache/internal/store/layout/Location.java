package dev.meshcache.internal.store.layout;

/** Where an entry is, as a {@link CheckedWord}: 28 bits of segment number, 25 of offset / 64. */
public final class Location {
  public static final long NONE = 0;
  public static final int MAX_SEGMENT = (1 << 28) - 1;
  public static final int ALIGNMENT = 64;

  private static final int OFFSET_BITS = 25;

  private Location() {}

  public static long of(int segment, int offset) {
    return CheckedWord.of((long) segment << OFFSET_BITS | offset / ALIGNMENT);
  }

  public static int segment(long location) {
    return (int) (CheckedWord.value(location) >>> OFFSET_BITS);
  }

  public static int offset(long location) {
    return ((int) location & ((1 << OFFSET_BITS) - 1)) * ALIGNMENT;
  }
}
