package dev.meshcache.loader.internal.texture.decode.stb;

import java.nio.ByteBuffer;
import java.util.BitSet;

/**
 * The tables that a JPEG file has defined so far. stb_image takes a missing one for zeros. A
 * segment that is too short gives an {@link IndexOutOfBoundsException}.
 */
final class JpegTables {
  private static final int AC = 0x10;

  private final BitSet huffman = new BitSet();
  private final BitSet quantization = new BitSet();

  /** A table is its number, how many codes have each of 16 lengths, and their values. */
  void addHuffman(ByteBuffer segment) {
    for (int at = 0; at < segment.limit(); ) {
      int size = 17;
      for (int i = 1; i <= 16; i++) {
        size += segment.get(at + i) & 0xFF;
      }
      huffman.set(segment.slice(at, size).get() & 0xFF);
      at += size;
    }
  }

  /** A table is its precision and number, and 64 values of one or two bytes. */
  void addQuantization(ByteBuffer segment) {
    for (int at = 0; at < segment.limit(); ) {
      int size = segment.get(at) >> 4 == 0 ? 65 : 129;
      quantization.set(segment.slice(at, size).get() & 0xF);
      at += size;
    }
  }

  /** Takes a component's numbers of tables, as its frame and its scan give them. */
  void require(int quantizer, int dcAndAc, boolean dc, boolean ac) {
    if (!quantization.get(quantizer)
        || (dc && !huffman.get(dcAndAc >> 4))
        || (ac && !huffman.get(AC | (dcAndAc & 0xF)))) {
      throw JpegData.damaged("a scan uses a table that it lacks");
    }
  }
}
