package dev.meshcache.loader.internal.importer.geometry;

import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * Builds one primitive after another, in which identical vertices are one, in the order of their
 * first use. Its cost for each follows that primitive's size, however many positions they share.
 */
final class Welder {
  private static final long MIX = 0x9E3779B97F4A7C15L;

  /** No result depends on it, and no file can be made to collide under it. */
  private static final long SEED = ThreadLocalRandom.current().nextLong();

  private final SourceFiles source;
  private final Words rows;
  private final Words indices;

  /** A vertex plus one in the bits of {@link #mask}, and its hash in the others; 0 for none. */
  private final Words table;

  /** The vertex that each position last became, plus {@link #base}; less if there is none yet. */
  private final Words latest;

  private VertexLayout layout = new VertexLayout(List.of(), List.of());
  private int[] row = new int[0];
  private int base;
  private int vertices;
  private int mask;

  Welder(Workspace workspace, int positions) {
    source = workspace.source;
    rows = new Words(workspace);
    indices = new Words(workspace);
    table = new Words(workspace);
    latest = new Words(workspace).padTo(positions, -1);
  }

  void start(VertexLayout next, int corners) {
    layout = next;
    row = new int[next.width];
    base += vertices;
    vertices = 0;
    rows.clear();
    indices.clear();
    int expected = Math.min(1 << 27, Math.min(corners, latest.size()));
    mask = Integer.highestOneBit(expected + expected / 3 + 4) * 2 - 1;
    table.clear().padTo(mask + 1L, 0);
  }

  void add(Corner at) {
    int vertex = latest.get(at.vertex) - base;
    layout.readCorner(at, row);
    if (vertex < 0 || !matches(vertex, layout.cornerWidth)) {
      layout.readVertex(at, row);
      vertex = findOrAdd();
      latest.set(at.vertex, vertex + base);
    }
    indices.add(vertex);
  }

  boolean isEmpty() {
    return vertices == 0;
  }

  Geometry finish(PrimitiveMode mode) {
    IndexType type = IndexType.fitting(vertices - 1);
    ByteBuffer bytes = source.allocate((long) indices.size() * type.bytes());
    for (int i = 0; i < indices.size(); i++) {
      if (type == IndexType.UINT16) {
        bytes.putShort(i * Short.BYTES, (short) indices.get(i));
      } else {
        bytes.putInt(i * Integer.BYTES, indices.get(i));
      }
    }
    int[] next = {0};
    Consumer<int[]> copy = into -> load(next[0]++, into);
    return layout.streams(source, vertices, copy).mode(mode).indices(type, bytes).build();
  }

  private int findOrAdd() {
    int hash = hash();
    int slot = hash & mask;
    for (int found; (found = table.get(slot)) != 0; slot = (slot + 1) & mask) {
      if (((found ^ hash) & ~mask) == 0 && matches((found & mask) - 1, row.length)) {
        return (found & mask) - 1;
      }
    }
    for (int word : row) {
      rows.add(word);
    }
    table.set(slot, (hash & ~mask) | ++vertices);
    if (vertices > mask - mask / 4) {
      growTable();
    }
    return vertices - 1;
  }

  private int hash() {
    long mixed = SEED;
    for (int word : row) {
      mixed = (mixed ^ word) * MIX;
      mixed ^= mixed >>> 29;
    }
    return (int) ((mixed * MIX) >>> Integer.SIZE);
  }

  private void load(int vertex, int[] into) {
    for (int word = 0; word < into.length; word++) {
      into[word] = rows.get(vertex * into.length + word);
    }
  }

  private boolean matches(int vertex, int words) {
    for (int word = 0; word < words; word++) {
      if (rows.get(vertex * row.length + word) != row[word]) {
        return false;
      }
    }
    return true;
  }

  private void growTable() {
    mask = 2 * mask + 1;
    table.clear().padTo(mask + 1L, 0);
    for (int vertex = 0; vertex < vertices; vertex++) {
      load(vertex, row);
      int hash = hash();
      int slot = hash & mask;
      while (table.get(slot) != 0) {
        slot = (slot + 1) & mask;
      }
      table.set(slot, (hash & ~mask) | (vertex + 1));
    }
  }
}
