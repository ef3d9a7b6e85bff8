package dev.meshcache.loader.internal.texture.decode;

import dev.meshcache.loader.internal.texture.image.BadImageException;
import java.nio.ByteBuffer;

/**
 * Checks the Huffman tables in the global data of ETC1S. libktx goes on after it has failed to read
 * one, and then crashes the process. The layout is that of BasisLZ in the KTX 2.0 specification.
 */
final class Etc1sCodebooks {
  private static final int LONGEST_CODE = 16;
  private static final int[] LENGTH_ORDER = {
    17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16
  };

  // Symbols 17 and 18 stand for a run of zeros, and 19 and 20 repeat the last length.
  private static final int[] RUN_BITS = {3, 7, 2, 7};
  private static final int[] SHORTEST_RUN = {3, 11, 3, 7};

  private final ByteBuffer data;
  private long position;

  private Etc1sCodebooks(ByteBuffer data) {
    this.data = data;
  }

  /** Takes the header of the global data, and the parts whose sizes it gives. */
  static void check(ByteBuffer header, ByteBuffer parts) {
    int selectorCount = header.getChar(2);
    require(header.getChar(0) > 0 && selectorCount > 0);
    int endpointBytes = header.getInt(4);
    int selectorBytes = header.getInt(8);
    new Etc1sCodebooks(parts.slice(0, endpointBytes)).tables(4);

    Etc1sCodebooks selectors = new Etc1sCodebooks(parts.slice(endpointBytes, selectorBytes));
    require(selectors.bits(2) == 0);
    boolean raw = selectors.bits(1) == 1;
    if (!raw) {
      require(selectors.table() || selectorCount == 1);
    }

    Etc1sCodebooks slices =
        new Etc1sCodebooks(parts.slice(endpointBytes + selectorBytes, header.getInt(12)));
    slices.tables(4);
    int historySize = slices.bits(13);
    require(historySize > 0);
  }

  private void tables(int count) {
    for (int i = 0; i < count; i++) {
      require(table());
    }
  }

  /** Returns false for a table without symbols. */
  private boolean table() {
    int[] lengths = new int[bits(14)];
    if (lengths.length == 0) {
      return false;
    }
    int[] lengthCode = new int[LENGTH_ORDER.length];
    int count = bits(5);
    require(count <= LENGTH_ORDER.length);
    for (int i = 0; i < count; i++) {
      lengthCode[LENGTH_ORDER[i]] = bits(3);
    }
    requireComplete(lengthCode);
    for (int at = 0; at < lengths.length; ) {
      int symbol = symbol(lengthCode);
      if (symbol <= LONGEST_CODE) {
        lengths[at++] = symbol;
      } else {
        int end = at + SHORTEST_RUN[symbol - 17] + bits(RUN_BITS[symbol - 17]);
        boolean repeat = symbol >= 19;
        require(end <= lengths.length && (!repeat || (at > 0 && lengths[at - 1] > 0)));
        for (; at < end; at++) {
          lengths[at] = repeat ? lengths[at - 1] : 0;
        }
      }
    }
    requireComplete(lengths);
    return true;
  }

  /** Every string of bits must start with a code, unless there is only one, of one bit. */
  private static void requireComplete(int[] lengths) {
    int codes = 0;
    int space = 0;
    for (int length : lengths) {
      if (length > 0) {
        codes++;
        space += 1 << (LONGEST_CODE - length);
      }
    }
    require(space == 1 << (codes == 1 ? LONGEST_CODE - 1 : LONGEST_CODE));
  }

  /** Reads a canonical code: shorter ones come first, and those of one length in order. */
  private int symbol(int[] lengths) {
    int rank = 0;
    for (int length = 1; ; length++) {
      require(length <= LONGEST_CODE);
      rank = 2 * rank + bits(1);
      for (int symbol = 0; symbol < lengths.length; symbol++) {
        if (lengths[symbol] == length && rank-- == 0) {
          return symbol;
        }
      }
    }
  }

  private int bits(int count) {
    require(position + count <= 8L * data.limit());
    int value = 0;
    for (int i = 0; i < count; i++, position++) {
      value |= (data.get((int) (position / 8)) >> (position % 8) & 1) << i;
    }
    return value;
  }

  private static void require(boolean sound) {
    if (!sound) {
      throw BadImageException.damaged("KTX2", "its ETC1S codebooks cannot be read");
    }
  }
}
