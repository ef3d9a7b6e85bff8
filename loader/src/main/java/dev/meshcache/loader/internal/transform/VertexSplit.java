package dev.meshcache.loader.internal.transform;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.MorphTarget;
import dev.meshcache.internal.bytes.Arena;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.natives.Meshoptimizer;
import dev.meshcache.loader.internal.transform.Rounding.ComponentSource;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * Turns values at the corners of triangles into values at vertices, for geometries of the same
 * streams. A vertex keeps its number for its first corner, and gets a copy at the end of the
 * streams for each other value. Call {@link #separate} for each kind of value, then {@link #split},
 * and then the rest.
 */
final class VertexSplit {
  // Unit vectors that differ by less, 0.001 degrees, mostly differ by rounding alone.
  private static final double GRID = 0x1p-16;
  // A corner's group and four components must fit one buffer.
  private static final int MAX_CORNERS = Scratch.MAX_BYTES / (5 * Integer.BYTES);

  private final List<Geometry> geometries;
  private final Geometry first;
  private final Scratch memory;
  private final StreamBudget budget;
  private final int[] starts;
  private final int[] corners;
  // Equal for corners that may share a vertex.
  private final int[] groups;
  private final BitSet ignored = new BitSet();
  private final BitSet renumbered = new BitSet();
  // For each new vertex, the old one, and a corner that has its values or -1.
  private int[] origins = {};
  private int[] cornerOf = {};

  VertexSplit(List<Geometry> geometries, Scratch memory, StreamBudget budget) {
    this.geometries = geometries;
    this.first = geometries.get(0);
    this.memory = memory;
    this.budget = budget;
    starts = new int[geometries.size() + 1];
    for (int i = 0; i < geometries.size(); i++) {
      Geometry geometry = geometries.get(i);
      long length = Topology.listLength(geometry);
      if (starts[i] + length > MAX_CORNERS) {
        throw new IllegalArgumentException(
            "has more than "
                + MAX_CORNERS / 3
                + " triangles over one set of vertices, the limit for tangents");
      }
      budget.spendOnIndices(length, geometry.indexType());
      starts[i + 1] = starts[i] + (int) length;
    }
    corners = new int[starts[geometries.size()]];
    for (int i = 0; i < geometries.size(); i++) {
      int[] list = Topology.list(geometries.get(i));
      System.arraycopy(list, 0, corners, starts[i], list.length);
    }
    groups = corners.clone();
  }

  static boolean hasSurface(Geometry geometry) {
    return Topology.corners(geometry.mode()) == 3
        && geometry.vertexCount() > 0
        && geometry.attribute("POSITION") != null;
  }

  /** Returns the streams but those of these names. */
  static List<Attribute> without(List<Attribute> streams, Set<String> names) {
    return streams.stream().filter(stream -> !names.contains(stream.name())).toList();
  }

  int cornerCount() {
    return corners.length;
  }

  /** Returns a geometry's first corner, or after the last geometry their count. */
  int start(int geometry) {
    return starts[geometry];
  }

  /** Returns a corner's vertex in the old streams. */
  int vertex(int corner) {
    return renumbered.get(corner) ? origins[corners[corner]] : corners[corner];
  }

  /** Lets a triangle that covers nothing take whatever values its vertices get from others. */
  void ignore(int triangle) {
    ignored.set(triangle);
  }

  /** Keeps corners apart that differ in these values, which are between -1 and 1. */
  void separate(int components, ComponentSource values) {
    if (corners.length == 0) {
      return;
    }
    try (Arena arena = new Arena()) {
      ByteBuffer keys = arena.allocate((1L + components) * Integer.BYTES * corners.length);
      for (int corner = 0; corner < corners.length; corner++) {
        keys.putInt(groups[corner]);
        for (int component = 0; component < components; component++) {
          keys.putInt((int) Math.rint(values.of(corner, component) / GRID));
        }
      }
      IntBuffer refined = arena.ints(corners.length);
      Meshoptimizer.get().generateVertexRemapMulti(refined, List.of(keys.flip()));
      refined.get(0, groups);
    }
  }

  void split() {
    int count = first.vertexCount();
    origins = new int[count];
    Arrays.setAll(origins, vertex -> vertex);
    cornerOf = new int[count];
    Arrays.fill(cornerOf, -1);
    // One more than each group's vertex, or 0.
    int[] numbers = new int[corners.length];
    for (int corner = 0; corner < corners.length; corner++) {
      if (ignored.get(corner / 3)) {
        continue;
      }
      int vertex = corners[corner];
      if (numbers[groups[corner]] == 0) {
        int number = cornerOf[vertex] < 0 ? vertex : count++;
        if (number == origins.length) {
          resize(number + number / 2 + 1);
        }
        origins[number] = vertex;
        cornerOf[number] = corner;
        numbers[groups[corner]] = number + 1;
      }
      corners[corner] = numbers[groups[corner]] - 1;
      if (corners[corner] != vertex) {
        renumbered.set(corner);
      }
    }
    resize(count);
  }

  private void resize(int vertices) {
    origins = Arrays.copyOf(origins, vertices);
    cornerOf = Arrays.copyOf(cornerOf, vertices);
  }

  /** Fills in the values of a vertex. */
  interface VertexValues {
    /** {@code corner} is -1 for a vertex that no triangle with an area uses. */
    void fill(int oldVertex, int corner, float[] values);
  }

  /** Returns a stream of floats for the new vertices. */
  Attribute stream(String name, int components, VertexValues source) {
    long size = (long) origins.length * components * Float.BYTES;
    budget.spend(size);
    ByteBuffer bytes = memory.allocate((int) Math.min(size, Integer.MAX_VALUE));
    float[] values = new float[components];
    for (int vertex = 0; vertex < origins.length; vertex++) {
      source.fill(origins[vertex], cornerOf[vertex], values);
      for (float value : values) {
        // Adding zero turns -0 into 0, which welds and compresses with its equals.
        bytes.putFloat(value + 0f);
      }
    }
    return Attribute.of(name, ComponentType.FLOAT, components, false, bytes.flip());
  }

  /**
   * Returns the geometries over the new vertices.
   *
   * @param dropped names of streams that go, in morph targets too
   * @param added the new attribute
   * @param displacements for each morph target, its new streams
   */
  List<Geometry> rebuild(
      Set<String> dropped, Attribute added, List<List<Attribute>> displacements) {
    if (grew()) {
      budget.spendOnVertices(first, origins.length);
    }
    List<Attribute> attributes = join(without(first.attributes(), dropped), List.of(added));
    List<MorphTarget> targets = new ArrayList<>();
    for (int i = 0; i < displacements.size(); i++) {
      List<Attribute> kept = without(first.morphTargets().get(i).attributes(), dropped);
      targets.add(new MorphTarget(join(kept, displacements.get(i))));
    }
    List<Geometry> rebuilt = new ArrayList<>();
    for (int i = 0; i < geometries.size(); i++) {
      int member = i;
      rebuilt.add(
          Primitives.rebuild(
              geometries.get(i), attributes, targets, level -> topology(member, level)));
    }
    return rebuilt;
  }

  private boolean grew() {
    return origins.length > first.vertexCount();
  }

  private List<Attribute> join(List<Attribute> old, List<Attribute> added) {
    List<Attribute> all = new ArrayList<>(grew() ? Vertices.pick(old, origins, memory) : old);
    all.addAll(added);
    return all;
  }

  /** The old numbers still hold, so only what uses a copy needs other indices. */
  @SuppressWarnings("ReferenceEquality") // A geometry is told from its levels of detail.
  private Geometry.Builder topology(int member, Geometry level) {
    if (!grew()) {
      return level.toBuilder();
    }
    IndexType needed = IndexType.fitting(origins.length - 1);
    IndexType width = needed == IndexType.UINT32 ? needed : level.indexType();
    int from = starts[member];
    int to = starts[member + 1];
    if (level == geometries.get(member) && !renumbered.get(from, to).isEmpty()) {
      return Geometry.builder().indices(width, Arrays.copyOfRange(corners, from, to));
    }
    return level.isIndexed() && level.indexType() == width
        ? level.toBuilder()
        : Geometry.builder().mode(level.mode()).indices(width, Topology.indices(level));
  }
}
