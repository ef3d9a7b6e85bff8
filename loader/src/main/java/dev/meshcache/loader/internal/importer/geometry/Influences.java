package dev.meshcache.loader.internal.importer.geometry;

import dev.meshcache.ComponentType;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;

/** How much each joint of a skin moves each vertex. */
public final class Influences {
  private static final int SET = 4;

  private final Workspace workspace;

  /** Each vertex's last entry, or -1. */
  private final Words last;

  /** Three words each: the vertex's entry before, a joint and a weight. */
  private final Words entries;

  private long[] own = new long[2 * SET];
  private int ownCount;
  private int ownVertex = -1;

  public Influences(Workspace workspace, int vertices) {
    this.workspace = workspace;
    last = new Words(workspace).padTo(vertices, -1);
    entries = new Words(workspace);
  }

  /**
   * Adds to a joint's weight, in any order. A vertex that is not there is passed over, and so is a
   * weight that is not positive.
   *
   * @param joint below 65,536
   */
  public void add(int vertex, int joint, float weight) {
    if (vertex >= 0 && vertex < last.size() && weight > 1e-20f && weight < 1e20f) {
      entries.add(last.get(vertex));
      entries.add(joint);
      entries.add(Float.floatToRawIntBits(weight));
      last.set(vertex, entries.size() - 3);
    }
  }

  /** Binds the vertices that no joint moves to one, which is only asked for if there are any. */
  public void bindRest(IntSupplier joint) {
    for (int vertex = 0; vertex < last.size(); vertex++) {
      if (last.get(vertex) < 0) {
        add(vertex, joint.getAsInt(), 1);
      }
    }
  }

  /** Returns {@code JOINTS_n} and {@code WEIGHTS_n}: heaviest first, and adding up to 1. */
  List<Column> columns() {
    int most = 1;
    for (int vertex = 0; vertex < last.size(); vertex++) {
      gather(vertex);
      most = Math.max(most, ownCount);
    }
    int sets = (most + SET - 1) / SET;
    LimitChecks.decodedBytes(
        workspace.source, (long) sets * last.size() * SET * (Short.BYTES + Float.BYTES));
    List<Column> columns = new ArrayList<>();
    for (int set = 0; set < sets; set++) {
      int first = set * SET;
      Column.Reader joints =
          (at, row, offset) -> {
            gather(at.vertex);
            row[offset] = (int) ranked(first) | (int) ranked(first + 1) << Short.SIZE;
            row[offset + 1] = (int) ranked(first + 2) | (int) ranked(first + 3) << Short.SIZE;
          };
      Column.Reader weights =
          (at, row, offset) -> {
            gather(at.vertex);
            for (int i = 0; i < SET; i++) {
              row[offset + i] = (int) (ranked(first + i) >>> Integer.SIZE);
            }
          };
      columns.add(new Column("JOINTS_" + set, ComponentType.UNSIGNED_SHORT, SET, true, joints));
      columns.add(Column.ofFloats("WEIGHTS_" + set, SET, true, weights));
    }
    return columns;
  }

  private long ranked(int rank) {
    return rank < ownCount ? own[ownCount - 1 - rank] : 0;
  }

  /** Leaves a vertex's influences in {@link #own}, lightest first: a weight above a joint. */
  private void gather(int vertex) {
    if (vertex == ownVertex) {
      return;
    }
    ownVertex = vertex;
    int count = 0;
    double sum = 0;
    for (int entry = last.get(vertex); entry >= 0; entry = entries.get(entry)) {
      if (count == own.length) {
        own = Arrays.copyOf(own, 2 * count);
      }
      own[count++] = (long) entries.get(entry + 1) << Integer.SIZE | entries.get(entry + 2);
      sum += Float.intBitsToFloat(entries.get(entry + 2));
    }
    Arrays.sort(own, 0, count);
    ownCount = 0;
    for (int i = 0; i < count; ) {
      long joint = own[i] >>> Integer.SIZE;
      double weight = 0;
      while (i < count && own[i] >>> Integer.SIZE == joint) {
        weight += Float.intBitsToFloat((int) own[i++]);
      }
      own[ownCount++] = (long) Column.word(weight / sum) << Integer.SIZE | joint;
    }
    Arrays.sort(own, 0, ownCount);
  }
}
