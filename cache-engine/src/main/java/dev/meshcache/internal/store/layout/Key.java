package dev.meshcache.internal.store.layout;

import dev.meshcache.internal.bytes.ContentHash;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The stored form of keys: UTF-8. */
public final class Key {
  static final int MAX_BYTES = 65_535;

  private Key() {}

  /**
   * Returns the bytes, or null for text that is too long or that UTF-8 would confuse with other.
   */
  public static byte @Nullable [] encodeOrNull(String key) {
    for (int i = 0; i < key.length(); i++) {
      char unit = key.charAt(i);
      if (Character.isSurrogate(unit)
          && (++i == key.length() || !Character.isSurrogatePair(unit, key.charAt(i)))) {
        return null;
      }
    }
    byte[] bytes = key.getBytes(StandardCharsets.UTF_8);
    return bytes.length > MAX_BYTES ? null : bytes;
  }

  public static byte[] encode(String key) {
    byte[] bytes = encodeOrNull(key);
    if (bytes == null) {
      throw new IllegalArgumentException(
          "a key must be well-formed Unicode of at most " + MAX_BYTES + " bytes in UTF-8");
    }
    return bytes;
  }

  /** Never 0, which marks an empty slot. */
  public static long hash(byte[] key, long storeId) {
    long hash = ContentHash.of(key, storeId);
    return hash == 0 ? 1 : hash;
  }
}
