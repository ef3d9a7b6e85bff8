package dev.meshcache.loader.internal.importer.polygon;

/** Cuts up loops that a line from the sweep meets twice at most, each in one pass. */
final class MonotonePieces {
  private MonotonePieces() {}

  /** Returns false if a loop was not of that kind, so that a triangle would face the wrong way. */
  static boolean cutAll(Ring ring) {
    for (int vertex = 0; vertex < ring.size(); vertex++) {
      if (!ring.isCut(vertex) && !cutLoop(ring, vertex)) {
        return false;
      }
    }
    return true;
  }

  private static boolean cutLoop(Ring ring, int any) {
    int lower = any;
    int left = 1;
    for (int vertex = ring.next(any); vertex != any; vertex = ring.next(vertex)) {
      lower = ring.compare(vertex, lower) < 0 ? vertex : lower;
      left++;
    }
    if (left < 3) {
      return false;
    }
    // The vertices that were passed and not yet cut lead from the upper end to the lower one.
    int upper = lower;
    while (ring.next(lower) != ring.previous(upper)) {
      boolean below = ring.compare(ring.next(lower), ring.previous(upper)) < 0;
      lower = below ? ring.next(lower) : lower;
      upper = below ? upper : ring.previous(upper);
      while (ring.next(upper) != lower) {
        int tip = below ? ring.previous(lower) : ring.next(upper);
        if (ring.turn(tip) <= 0) {
          break;
        }
        ring.cut(tip);
        left--;
      }
    }
    int last = ring.next(lower);
    for (; left > 2; left--) {
      if (ring.turn(ring.previous(last)) < 0) {
        return false;
      }
      ring.cut(ring.previous(last));
    }
    ring.discard(ring.next(last));
    ring.discard(last);
    return true;
  }
}
