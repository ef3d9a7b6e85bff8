package dev.meshcache.loader.internal.importer.geometry;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.MorphTarget;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The attributes and morph targets of a primitive, as a row of words for each vertex. Those that
 * can differ between the corners at one position come first.
 */
final class VertexLayout {
  final int width;
  final int cornerWidth;
  private final List<Column> attributes;
  private final List<List<Column>> targets;
  private final Column[] columns;
  private final int[] offsets;
  private final int cornerColumns;

  VertexLayout(List<Column> attributes, List<List<Column>> targets) {
    this.attributes = attributes;
    this.targets = targets;
    List<Column> all = new ArrayList<>(attributes);
    targets.forEach(all::addAll);
    all.sort(Comparator.comparing(Column::perVertex));
    columns = all.toArray(new Column[0]);
    offsets = new int[columns.length + 1];
    int perCorner = 0;
    for (int i = 0; i < columns.length; i++) {
      offsets[i + 1] = offsets[i] + columns[i].words();
      perCorner += columns[i].perVertex() ? 0 : 1;
    }
    cornerColumns = perCorner;
    cornerWidth = offsets[perCorner];
    width = offsets[columns.length];
  }

  void readCorner(Corner at, int[] row) {
    for (int i = 0; i < cornerColumns; i++) {
      columns[i].reader().read(at, row, offsets[i]);
    }
  }

  void readVertex(Corner at, int[] row) {
    for (int i = cornerColumns; i < columns.length; i++) {
      columns[i].reader().read(at, row, offsets[i]);
    }
  }

  /** Returns a builder with streams of so many vertices, which {@code rows} writes in turn. */
  Geometry.Builder streams(SourceFiles source, int vertices, Consumer<int[]> rows) {
    ByteBuffer[] streams = new ByteBuffer[columns.length];
    IdentityHashMap<Column, ByteBuffer> streamOf = new IdentityHashMap<>();
    for (int i = 0; i < columns.length; i++) {
      streams[i] = source.allocate((long) vertices * columns[i].words() * Integer.BYTES);
      streamOf.put(columns[i], streams[i]);
    }
    int[] row = new int[width];
    for (int vertex = 0; vertex < vertices; vertex++) {
      rows.accept(row);
      for (int i = 0; i < streams.length; i++) {
        int at = vertex * (offsets[i + 1] - offsets[i]);
        for (int word = offsets[i]; word < offsets[i + 1]; word++) {
          streams[i].putInt(at++ * Integer.BYTES, row[word]);
        }
      }
    }
    Function<Column, Attribute> attribute =
        c ->
            Attribute.of(
                c.name(), c.type(), c.components(), false, requireNonNull(streamOf.get(c)));
    return Geometry.builder()
        .attributes(attributes.stream().map(attribute).toList())
        .morphTargets(
            targets.stream()
                .map(t -> new MorphTarget(t.stream().map(attribute).toList()))
                .toList());
  }
}
