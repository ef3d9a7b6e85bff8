package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.loader.internal.importer.collada.document.Source;
import dev.meshcache.loader.internal.importer.geometry.Layer;
import dev.meshcache.loader.internal.importer.geometry.ValueList;
import dev.meshcache.loader.internal.importer.geometry.Values;
import dev.meshcache.loader.internal.importer.geometry.Words;
import dev.meshcache.loader.internal.importer.geometry.Workspace;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One attribute of a mesh, which each of its primitives may take from another source. */
final class CornerValues {
  private static final int ALPHA = 3;

  private final Workspace workspace;
  private final Words indices;

  /** The number of each source's first element among all. */
  private final Map<Source, Integer> bases = new LinkedHashMap<>();

  private int count;
  private @Nullable Values values;

  CornerValues(Workspace workspace) {
    this.workspace = workspace;
    indices = new Words(workspace);
  }

  /** Returns the number that the source's first element has. */
  int include(Source source) {
    Integer base = bases.putIfAbsent(source, count);
    if (base != null) {
      return base;
    }
    if (source.count() > Integer.MAX_VALUE / 8 - count) {
      throw new IllegalArgumentException("has a mesh that takes more than 8 GiB once decoded");
    }
    count += source.count();
    return count - source.count();
  }

  /** Gives a corner an element. Corners come in order, and those passed over have none. */
  void set(int corner, int element) {
    indices.padTo(corner, -1).add(element);
  }

  Layer layer() {
    return Layer.perCorner(values(), indices);
  }

  Values values() {
    if (values == null) {
      values = bases.size() == 1 ? bases.keySet().iterator().next() : joined();
    }
    return values;
  }

  private Values joined() {
    ValueList joined = new ValueList(workspace, ALPHA + 1, true);
    for (Source source : bases.keySet()) {
      for (int element = 0; element < source.count(); element++) {
        for (int i = 0; i <= ALPHA; i++) {
          joined.add(i == ALPHA && source.components() <= ALPHA ? 1 : source.get(element, i));
        }
      }
    }
    return joined;
  }
}
