package dev.meshcache.s3;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * Cuts a sorted list of keys into runs, so that a change disturbs only its neighbourhood.
 *
 * <p>The gap before each key gets a rank from the key's hash. A run that is too heavy is cut at its
 * highest gap, again and again. So the runs depend only on the list, not on its history, and a gap
 * is decided by what lies within one limit's weight of it.
 */
final class Partitioner {
  /** The positions from {@code from} up to but excluding {@code to}. */
  record Run(int from, int to) {}

  private Partitioner() {}

  /** Only a run of one key may weigh more than the limit. */
  static List<Run> split(List<String> keys, IntToLongFunction weight, long limit, int salt) {
    int count = keys.size();
    long[] before = new long[count + 1];
    long[] rank = new long[count];
    MessageDigest sha = ObjectId.sha256();
    for (int i = 0; i < count; i++) {
      before[i + 1] = before[i] + weight.applyAsLong(i);
      sha.update((byte) salt);
      rank[i] = ByteBuffer.wrap(sha.digest(keys.get(i).getBytes(StandardCharsets.UTF_8))).getLong();
    }
    // A gap is cut if the span between the nearest higher gaps on its two sides is too heavy.
    BitSet cut = new BitSet(count);
    int[] open = new int[count + 1];
    int top = 0;
    for (int gap = 1; gap <= count; gap++) {
      while (top > 0 && (gap == count || rank[gap] > rank[open[top]])) {
        cut.set(open[top], before[gap] - before[open[top - 1]] > limit);
        top--;
      }
      open[++top] = gap;
    }
    cut.set(count);
    List<Run> runs = new ArrayList<>();
    for (int from = 0; from < count; ) {
      int to = cut.nextSetBit(from + 1);
      runs.add(new Run(from, to));
      from = to;
    }
    return runs;
  }
}
