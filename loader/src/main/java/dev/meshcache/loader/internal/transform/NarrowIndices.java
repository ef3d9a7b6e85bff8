package dev.meshcache.loader.internal.transform;

import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.ModelData;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Stores 32-bit indices in 16 bits where they fit. A geometry's levels keep one width with it. */
public final class NarrowIndices {
  private final StreamBudget budget;

  // Primitives with other streams may share their indices, and go on doing so.
  private final Map<IndicesKey, Boolean> fitting = new HashMap<>();
  private final Map<IndicesKey, Geometry> narrowed = new HashMap<>();

  NarrowIndices(StreamBudget budget) {
    this.budget = budget;
  }

  public static ModelData apply(ModelData data, StreamBudget budget) {
    return Primitives.map(data, new NarrowIndices(budget)::narrow);
  }

  Geometry narrow(Geometry geometry) {
    List<Geometry> wide =
        Primitives.levels(geometry).stream().filter(NarrowIndices::isWide).toList();
    if (wide.isEmpty()
        || !wide.stream()
            .allMatch(
                level -> fitting.computeIfAbsent(new IndicesKey(level), key -> fits(level)))) {
      return geometry;
    }
    return Primitives.rebuild(
        geometry,
        geometry.attributes(),
        geometry.morphTargets(),
        level -> (isWide(level) ? withNarrowIndices(level) : level).toBuilder());
  }

  /** Returns a geometry with the level's mode and indices, but perhaps another's streams. */
  private Geometry withNarrowIndices(Geometry level) {
    return narrowed.computeIfAbsent(
        new IndicesKey(level),
        key -> {
          budget.spendOnIndices(level.indexCount(), IndexType.UINT16);
          return level.toBuilder()
              .lods(List.of())
              .indices(IndexType.UINT16, Topology.indices(level))
              .build();
        });
  }

  private static boolean isWide(Geometry level) {
    return level.indexType() == IndexType.UINT32;
  }

  private static boolean fits(Geometry geometry) {
    return IntStream.range(0, geometry.indexCount())
        .allMatch(i -> IndexType.fitting(geometry.index(i)) == IndexType.UINT16);
  }
}
