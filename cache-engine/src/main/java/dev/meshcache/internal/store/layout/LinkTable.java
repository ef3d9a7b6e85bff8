package dev.meshcache.internal.store.layout;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * The links in a {@link StoredEntry}, one after another.
 *
 * <pre>
 *  0  u64  the hash of the texture's document
 *  8  u32  key bytes
 * 12       the texture's key in UTF-8
 * </pre>
 */
final class LinkTable {
  private static final int KEY_BYTES_OFFSET = 8;
  private static final int KEY_OFFSET = 12;

  private LinkTable() {}

  static int size(List<Link> links) {
    int size = 0;
    for (Link link : links) {
      size += KEY_OFFSET + Key.encode(link.key()).length;
    }
    return size;
  }

  static void write(List<Link> links, ByteBuffer out) {
    for (Link link : links) {
      byte[] key = Key.encode(link.key());
      out.putLong(link.hash()).putInt(key.length).put(key);
    }
  }

  static List<Link> read(ByteBuffer bytes, int from, int end) {
    List<Link> links = new ArrayList<>();
    for (int at = from; at < end; ) {
      int keyBytes = end - at < KEY_OFFSET ? -1 : bytes.getInt(at + KEY_BYTES_OFFSET);
      if (keyBytes < 0 || keyBytes > end - at - KEY_OFFSET) {
        throw StoreFailure.damaged("the link at byte " + at + " runs past the end of its table");
      }
      byte[] key = new byte[keyBytes];
      bytes.get(at + KEY_OFFSET, key);
      links.add(new Link(new String(key, StandardCharsets.UTF_8), bytes.getLong(at), null));
      at += KEY_OFFSET + keyBytes;
    }
    return List.copyOf(links);
  }
}
