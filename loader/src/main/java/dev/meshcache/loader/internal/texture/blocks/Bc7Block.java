package dev.meshcache.loader.internal.texture.blocks;

import java.util.Arrays;

/** Decodes BC7 blocks, one after another, in the same scratch arrays. */
final class Bc7Block {
  /** The number of subsets, and the width of each field in the order of the block. */
  private record Mode(
      int subsets,
      int partitionBits,
      int rotationBits,
      int selectionBits,
      int colorBits,
      int alphaBits,
      int endpointPBits,
      int sharedPBits,
      int indexBits,
      int secondIndexBits) {}

  private static final Mode[] MODES = {
    new Mode(3, 4, 0, 0, 4, 0, 1, 0, 3, 0),
    new Mode(2, 6, 0, 0, 6, 0, 0, 1, 3, 0),
    new Mode(3, 6, 0, 0, 5, 0, 0, 0, 2, 0),
    new Mode(2, 6, 0, 0, 7, 0, 1, 0, 2, 0),
    new Mode(1, 0, 2, 1, 5, 6, 0, 0, 2, 3),
    new Mode(1, 0, 2, 0, 7, 8, 0, 0, 2, 2),
    new Mode(1, 0, 0, 0, 7, 7, 1, 0, 4, 0),
    new Mode(2, 6, 0, 0, 5, 5, 1, 0, 2, 0)
  };

  /** By channel, then by subset and end. */
  private final int[][] endpoints = new int[4][6];

  private final int[] firstWeights = new int[16];
  private final int[] secondWeights = new int[16];
  private long low;
  private long high;

  void decode(long lowBits, long highBits, int[] texels) {
    int number = Long.numberOfTrailingZeros(lowBits);
    if (number >= MODES.length) {
      // The reserved mode, for which the specification asks for zeros.
      Arrays.fill(texels, 0);
      return;
    }
    low = lowBits;
    high = highBits;
    read(number + 1);
    Mode mode = MODES[number];
    int partition = read(mode.partitionBits);
    int rotation = read(mode.rotationBits);
    boolean swapped = read(mode.selectionBits) == 1;
    readEndpoints(mode);
    int anchors = Bc7Partitions.anchors(mode.subsets, partition);
    readWeights(mode.indexBits, anchors, firstWeights);
    int[] colorWeights = swapped ? secondWeights : firstWeights;
    int[] alphaWeights = firstWeights;
    if (mode.secondIndexBits > 0) {
      readWeights(mode.secondIndexBits, anchors, secondWeights);
      alphaWeights = swapped ? firstWeights : secondWeights;
    }
    // A rotation exchanges alpha with red, green or blue.
    int alphaPlace = (rotation + 3) % 4;
    for (int i = 0; i < 16; i++) {
      int end = 2 * Bc7Partitions.subset(mode.subsets, partition, i);
      int texel = interpolate(3, end, alphaWeights[i]) << (8 * alphaPlace);
      for (int channel = 0; channel < 3; channel++) {
        int place = channel == alphaPlace ? 3 : channel;
        texel |= interpolate(channel, end, colorWeights[i]) << (8 * place);
      }
      texels[i] = texel;
    }
  }

  private void readEndpoints(Mode mode) {
    int count = 2 * mode.subsets;
    for (int channel = 0; channel < 4; channel++) {
      for (int end = 0; end < count; end++) {
        endpoints[channel][end] = read(channel < 3 ? mode.colorBits : mode.alphaBits);
      }
    }
    int pBits = mode.endpointPBits + mode.sharedPBits;
    int pBit = 0;
    for (int end = 0; end < count; end++) {
      if (mode.sharedPBits == 0 || end % 2 == 0) {
        pBit = read(pBits);
      }
      for (int channel = 0; channel < 4; channel++) {
        int bits = channel < 3 ? mode.colorBits : mode.alphaBits;
        int top = (endpoints[channel][end] << pBits | pBit) << (8 - bits - pBits);
        endpoints[channel][end] = bits == 0 ? 255 : top | top >>> (bits + pBits);
      }
    }
  }

  /** Reads 16 indices, as the second endpoint's share of 64. An anchor's has one bit less. */
  private void readWeights(int bits, int anchors, int[] weights) {
    int largest = (1 << bits) - 1;
    for (int i = 0; i < 16; i++) {
      weights[i] = (64 * read(bits - (anchors >>> i & 1)) + largest / 2) / largest;
    }
  }

  private int interpolate(int channel, int end, int weight) {
    int[] values = endpoints[channel];
    return ((64 - weight) * values[end] + weight * values[end + 1] + 32) >>> 6;
  }

  private int read(int bits) {
    if (bits == 0) {
      return 0;
    }
    int value = (int) low & ((1 << bits) - 1);
    low = low >>> bits | high << (64 - bits);
    high >>>= bits;
    return value;
  }
}
