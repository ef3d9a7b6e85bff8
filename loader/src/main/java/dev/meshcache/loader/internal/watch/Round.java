package dev.meshcache.loader.internal.watch;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Visits a changing collection over and over, a slice of time at once. For one thread. */
final class Round<T> {
  /** Visited however long they take, so that a slow disk or a busy machine stops no round. */
  private static final int MIN_VISITS = 16;

  private final Collection<T> all;
  private final Predicate<T> wanted;
  private final long sliceNanos;
  private final Queue<T> left = new ArrayDeque<>();

  Round(Collection<T> all, Predicate<T> wanted, long sliceNanos) {
    this.all = all;
    this.wanted = wanted;
    this.sliceNanos = sliceNanos;
  }

  /** Goes on where the last call stopped, up to the end of the slice or of the round. */
  void advance(Consumer<T> visit) {
    if (left.isEmpty()) {
      all.stream().filter(wanted).forEach(left::add);
    }
    long start = System.nanoTime();
    for (int visits = 0;
        !left.isEmpty() && (visits < MIN_VISITS || System.nanoTime() - start < sliceNanos);
        visits++) {
      T next = left.remove();
      if (all.contains(next)) {
        visit.accept(next);
      }
    }
  }
}
