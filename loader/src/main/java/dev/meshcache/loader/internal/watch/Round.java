package dev.meshcache.loader.internal.watch;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Visits a changing collection over and over, a slice of time at once. For one thread. */
final class Round<T> {
  /** A visit that the machine held up must not stop the round for long. */
  private static final int MAX_SLICES_OWED = 100;

  private final Collection<T> all;
  private final Predicate<T> wanted;
  private final long sliceNanos;
  private final int minVisits;
  private final Queue<T> left = new ArrayDeque<>();
  private long owedNanos;

  /**
   * Makes {@code minVisits} in each call however long they take. With none, a long visit is paid
   * for with the next slices.
   */
  Round(Collection<T> all, Predicate<T> wanted, long sliceNanos, int minVisits) {
    this.all = all;
    this.wanted = wanted;
    this.sliceNanos = sliceNanos;
    this.minVisits = minVisits;
  }

  /** Goes on where the last call stopped, up to the end of the slice or of the round. */
  void advance(Consumer<T> visit) {
    if (left.isEmpty()) {
      all.stream().filter(wanted).forEach(left::add);
    }
    long end = System.nanoTime() + sliceNanos - owedNanos;
    for (int visits = 0;
        !left.isEmpty() && (visits < minVisits || System.nanoTime() - end < 0);
        visits++) {
      T next = left.remove();
      if (all.contains(next)) {
        visit.accept(next);
      }
    }
    if (minVisits == 0) {
      owedNanos = Math.min(Math.max(0, System.nanoTime() - end), MAX_SLICES_OWED * sliceNanos);
    }
  }
}
