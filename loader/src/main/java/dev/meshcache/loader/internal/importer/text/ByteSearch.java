package dev.meshcache.loader.internal.importer.text;

import java.nio.ByteBuffer;

/** Looks for a run of bytes, which is given as a string of one character for each. */
public final class ByteSearch {
  private ByteSearch() {}

  public static boolean startsWith(ByteBuffer bytes, String prefix) {
    return matches(bytes, 0, prefix);
  }

  public static boolean matches(ByteBuffer bytes, int at, String expected) {
    for (int i = 0; i < expected.length(); i++) {
      if (at + i >= bytes.limit() || (bytes.get(at + i) & 0xFF) != expected.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Returns where the bytes next occur, or -1. */
  public static int indexOf(ByteBuffer bytes, String wanted, int from) {
    byte first = (byte) wanted.charAt(0);
    for (int at = from; at < bytes.limit(); at++) {
      if (bytes.get(at) == first && matches(bytes, at, wanted)) {
        return at;
      }
    }
    return -1;
  }
}
