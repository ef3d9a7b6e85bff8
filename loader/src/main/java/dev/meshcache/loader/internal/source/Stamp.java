package dev.meshcache.loader.internal.source;

import org.jspecify.annotations.Nullable;

/** The sizes, times and identities of a model's files, in order, folded into 64 bits. */
public final class Stamp {
  private final long startedMillis = System.currentTimeMillis();
  private long hash;
  private boolean settled = true;

  /** Adds a file before it is read, or null for one that is not there. */
  public void add(@Nullable FileState file) {
    if (file == null) {
      add(-1);
    } else {
      hash = file.foldInto(hash);
      settled &= file.isSettledAt(startedMillis);
    }
  }

  /** Adds a reference that was refused before any file was looked at. */
  public void addRefusal() {
    add(-2);
  }

  private void add(long marker) {
    hash = mix(hash, marker);
  }

  /** Folds a name into 64 bits. */
  public static long of(String name) {
    long folded = 0;
    for (int i = 0; i < name.length(); i++) {
      folded = mix(folded, name.charAt(i));
    }
    return folded;
  }

  /** SplitMix64's finaliser, in one method because most hits of a run are interpreted. */
  static long mix(long hash, long value) {
    long mixed = hash + value + 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }

  /** Returns whether every later edit is sure to give another stamp. */
  public boolean isSettled() {
    return settled;
  }

  public long value() {
    return hash;
  }

  /** Returns the value that says "these files, under this root, have this origin". Never 0. */
  public long boundTo(long originHash, @Nullable AssetRoot root) {
    long bound = mix(hash, originHash);
    return (root == null ? bound : mix(bound, root.hash())) | 1;
  }
}
