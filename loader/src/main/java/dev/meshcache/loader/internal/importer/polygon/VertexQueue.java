package dev.meshcache.loader.internal.importer.polygon;

import dev.meshcache.internal.bytes.Scratch;
import java.nio.IntBuffer;
import java.nio.LongBuffer;

/** A binary heap of vertices by rank, size and number, in which a vertex can be moved. */
final class VertexQueue {
  private static final int VERTEX_BITS = 28;
  private static final int RANK_SHIFT = VERTEX_BITS + Float.SIZE;

  private final LongBuffer heap;

  /** Each vertex's place in the heap, or -1. */
  private final IntBuffer places;

  private int count;

  VertexQueue(Scratch scratch, int capacity) {
    heap = scratch.allocate(capacity * Long.BYTES).asLongBuffer();
    places = Ring.ints(scratch, capacity);
  }

  void clear(int vertices) {
    count = 0;
    for (int vertex = 0; vertex < vertices; vertex++) {
      places.put(vertex, -1);
    }
  }

  /** Adds or moves a vertex. The size is not negative. */
  void put(int vertex, int rank, double size) {
    long bits = Float.floatToIntBits((float) size) & Integer.MAX_VALUE;
    int place = places.get(vertex);
    settle(place < 0 ? count++ : place, (long) rank << RANK_SHIFT | bits << VERTEX_BITS | vertex);
  }

  int first() {
    return vertex(heap.get(0));
  }

  int firstRank() {
    return (int) (heap.get(0) >>> RANK_SHIFT);
  }

  void removeFirst() {
    settle(0, heap.get(--count));
  }

  private void settle(int from, long entry) {
    int place = from;
    while (place > 0 && heap.get((place - 1) / 2) > entry) {
      store(place, heap.get((place - 1) / 2));
      place = (place - 1) / 2;
    }
    for (int child = 2 * place + 1; child < count; child = 2 * place + 1) {
      if (child + 1 < count && heap.get(child + 1) < heap.get(child)) {
        child++;
      }
      if (heap.get(child) >= entry) {
        break;
      }
      store(place, heap.get(child));
      place = child;
    }
    store(place, entry);
  }

  private void store(int place, long entry) {
    heap.put(place, entry);
    places.put(vertex(entry), place);
  }

  private static int vertex(long entry) {
    return (int) entry & ((1 << VERTEX_BITS) - 1);
  }
}
