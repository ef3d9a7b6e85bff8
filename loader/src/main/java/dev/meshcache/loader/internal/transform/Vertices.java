package dev.meshcache.loader.internal.transform;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.MorphTarget;
import dev.meshcache.internal.bytes.Arena;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.natives.Meshoptimizer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks, compares and reads vertices, whatever the stride and the memory of their streams. */
final class Vertices {
  private static final int MAX_STREAMS = 16;
  private static final int SPARSE_FACTOR = 32;
  // Squares of differences must stay finite in meshoptimizer's arithmetic.
  private static final float MAX_VALUE = 0x1p60f;

  private Vertices() {}

  /** Returns a geometry's attributes, and then those of its morph targets. */
  static List<Attribute> streams(Geometry geometry) {
    List<Attribute> streams = new ArrayList<>(geometry.attributes());
    geometry.morphTargets().forEach(target -> streams.addAll(target.attributes()));
    return streams;
  }

  /** Returns the streams with only these elements, in this order. */
  static List<Attribute> pick(List<Attribute> streams, int[] elements, Scratch memory) {
    List<Attribute> picked = new ArrayList<>();
    for (Attribute stream : streams) {
      int size = elementBytes(stream);
      ByteBuffer bytes = memory.allocate(Math.multiplyExact(elements.length, size));
      gather(stream, elements, bytes);
      picked.add(
          Attribute.of(
              stream.name(),
              stream.componentType(),
              stream.components(),
              stream.normalized(),
              bytes));
    }
    return picked;
  }

  /**
   * Replaces each index by that of the first vertex which equals it in every byte of every
   * attribute and morph target. Takes no time for vertices that no list uses.
   */
  static void weld(Geometry geometry, List<int[]> lists) {
    int[] used = renumber(lists, geometry.vertexCount());
    if (used.length == 0) {
      return;
    }
    int[] first = firstEquals(streams(geometry), used);
    for (int[] list : lists) {
      Arrays.setAll(list, i -> used[first[list[i]]]);
    }
  }

  /** Returns for each place in {@code used} the first whose vertex is the same in all streams. */
  static int[] firstEquals(List<Attribute> streams, int[] used) {
    int[] groups = new int[used.length];
    for (int from = 0; from < streams.size(); from += MAX_STREAMS - 1) {
      refine(groups, streams.subList(from, Math.min(streams.size(), from + MAX_STREAMS - 1)), used);
    }
    int[] first = new int[used.length];
    for (int slot = used.length - 1; slot >= 0; slot--) {
      first[groups[slot]] = slot;
    }
    Arrays.setAll(groups, slot -> first[groups[slot]]);
    return groups;
  }

  // meshoptimizer compares 16 streams at most, so each round takes the groups so far as one.
  private static void refine(int[] groups, List<Attribute> streams, int[] used) {
    try (Arena arena = new Arena()) {
      ByteBuffer known = arena.allocate((long) groups.length * Integer.BYTES);
      known.asIntBuffer().put(groups);
      List<ByteBuffer> packed = new ArrayList<>(List.of(known));
      for (Attribute stream : streams) {
        ByteBuffer bytes = arena.allocate((long) used.length * elementBytes(stream));
        gather(stream, used, bytes);
        packed.add(bytes);
      }
      IntBuffer refined = arena.ints(used.length);
      Meshoptimizer.get().generateVertexRemapMulti(refined, packed);
      refined.get(0, groups);
    }
  }

  /** Numbers the used vertices in the order of their first use, and returns their old numbers. */
  static int[] renumber(List<int[]> lists, int vertexCount) {
    long corners = lists.stream().mapToLong(list -> list.length).sum();
    // Thousands of small primitives may share one large stream; none can afford a table of it all.
    int[] table = corners * SPARSE_FACTOR < vertexCount ? null : new int[vertexCount];
    Map<Integer, Integer> sparse = new HashMap<>();
    int[] used = new int[(int) Math.min(corners, vertexCount)];
    int count = 0;
    for (int[] list : lists) {
      for (int i = 0; i < list.length; i++) {
        int vertex = list[i];
        // One more than the new number, or 0.
        int number = table != null ? table[vertex] : sparse.getOrDefault(vertex, 0);
        if (number == 0) {
          used[count++] = vertex;
          number = count;
          if (table != null) {
            table[vertex] = number;
          } else {
            sparse.put(vertex, number);
          }
        }
        list[i] = number - 1;
      }
    }
    return Arrays.copyOf(used, count);
  }

  /** Returns these vertices' x, y and z as finite floats; what is missing is zero. */
  static FloatBuffer positions(@Nullable Attribute stream, int[] vertices, Arena arena) {
    FloatBuffer xyz = arena.allocate(3L * Float.BYTES * vertices.length).asFloatBuffer();
    for (int i = 0; i < xyz.limit(); i++) {
      xyz.put(i, finite(stream, vertices[i / 3], i % 3));
    }
    return xyz;
  }

  static float finite(@Nullable Attribute stream, int vertex, int component) {
    if (stream == null || component >= stream.components()) {
      return 0;
    }
    float value = stream.getFloat(vertex, component);
    return Float.isNaN(value) ? 0 : Math.max(-MAX_VALUE, Math.min(MAX_VALUE, value));
  }

  /** Returns the displacements of the positions, from the morph targets that have them. */
  static List<Attribute> displacements(Geometry geometry) {
    List<Attribute> moves = new ArrayList<>();
    for (MorphTarget target : geometry.morphTargets()) {
      Attribute move = target.attribute("POSITION");
      if (move != null) {
        moves.add(move);
      }
    }
    return moves;
  }

  private static int elementBytes(Attribute stream) {
    return stream.components() * stream.componentType().bytes();
  }

  private static void gather(Attribute stream, int[] elements, ByteBuffer target) {
    ByteBuffer source = stream.bytes();
    int size = elementBytes(stream);
    for (int i = 0; i < elements.length; i++) {
      int from = elements[i] * stream.stride();
      int done = 0;
      for (; done + Integer.BYTES <= size; done += Integer.BYTES) {
        target.putInt(i * size + done, source.getInt(from + done));
      }
      for (; done < size; done++) {
        target.put(i * size + done, source.get(from + done));
      }
    }
  }
}
