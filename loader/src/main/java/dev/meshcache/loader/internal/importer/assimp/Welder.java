package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.MorphTarget;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds a geometry in which identical vertices are one, in the order of their first use. Assimp's
 * own step for this does not compare joints, weights and morph targets.
 */
final class Welder {
  private static final int MIX = 0x9E3779B1;

  private final SourceFiles source;
  private final List<VertexColumn> columns;
  private final List<List<VertexColumn>> targets;
  private final VertexColumn[] compared;
  private final Scratch scratch = Scratch.forJob();

  Welder(SourceFiles source, List<VertexColumn> columns, List<List<VertexColumn>> targets) {
    this.source = source;
    this.columns = columns;
    this.targets = targets;
    this.compared =
        Stream.concat(columns.stream(), targets.stream().flatMap(List::stream))
            .toArray(VertexColumn[]::new);
  }

  /** Returns indexed geometry for corners that number the vertices from 0 to {@code vertices}. */
  Geometry weld(PrimitiveMode mode, IntBuffer corners, int vertices) {
    int most = Math.min(vertices, corners.limit());
    // Both hold a joined vertex's number plus one, so that zero means none.
    IntBuffer joined = ints(vertices);
    IntBuffer table = ints(Integer.highestOneBit(most + most / 2) * 2);
    IntBuffer kept = ints(most);
    int mask = table.limit() - 1;
    for (int i = 0; i < corners.limit(); i++) {
      int vertex = corners.get(i);
      if (joined.get(vertex) == 0) {
        int slot = hash(vertex) & mask;
        while (table.get(slot) != 0 && !same(kept.get(table.get(slot) - 1), vertex)) {
          slot = (slot + 1) & mask;
        }
        if (table.get(slot) == 0) {
          table.put(slot, kept.put(vertex).position());
        }
        joined.put(vertex, table.get(slot));
      }
    }
    IndexType type = IndexType.fitting(kept.position() - 1);
    ByteBuffer indices = source.allocate((long) corners.limit() * type.bytes());
    for (int i = 0; i < corners.limit(); i++) {
      int index = joined.get(corners.get(i)) - 1;
      if (type == IndexType.UINT16) {
        indices.putShort(i * Short.BYTES, (short) index);
      } else {
        indices.putInt(i * Integer.BYTES, index);
      }
    }
    return select(mode, kept.flip()).indices(type, indices).build();
  }

  /** Returns a builder with a copy of these vertices. */
  Geometry.Builder select(PrimitiveMode mode, IntBuffer vertices) {
    return Geometry.builder()
        .mode(mode)
        .attributes(copy(columns, vertices))
        .morphTargets(targets.stream().map(each -> new MorphTarget(copy(each, vertices))).toList());
  }

  private List<Attribute> copy(List<VertexColumn> from, IntBuffer vertices) {
    List<Attribute> attributes = new ArrayList<>();
    for (VertexColumn column : from) {
      ByteBuffer bytes = source.allocate((long) vertices.limit() * column.words * Integer.BYTES);
      for (int i = 0; i < vertices.limit(); i++) {
        for (int word = 0; word < column.words; word++) {
          bytes.putInt(column.word(vertices.get(i), word));
        }
      }
      attributes.add(
          Attribute.of(column.name, column.type, column.components, false, bytes.flip()));
    }
    return attributes;
  }

  private int hash(int vertex) {
    int hash = 0;
    for (VertexColumn column : compared) {
      for (int word = 0; word < column.words; word++) {
        hash = (hash ^ column.word(vertex, word)) * MIX;
        hash ^= hash >>> 15;
      }
    }
    hash *= MIX;
    return hash ^ hash >>> 16;
  }

  private boolean same(int one, int other) {
    for (VertexColumn column : compared) {
      for (int word = 0; word < column.words; word++) {
        if (column.word(one, word) != column.word(other, word)) {
          return false;
        }
      }
    }
    return true;
  }

  private IntBuffer ints(int count) {
    return scratch.allocate((int) Math.min(4L * count, Integer.MAX_VALUE)).asIntBuffer();
  }
}
