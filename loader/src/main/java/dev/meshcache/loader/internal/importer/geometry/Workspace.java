package dev.meshcache.loader.internal.importer.geometry;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.loader.internal.importer.polygon.Triangulator;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;

/** The working memory of an import's geometry, which is paid for before it is taken. */
public final class Workspace {
  private static final int PRIMITIVE_BYTES = 1 << 10;

  final SourceFiles source;
  final Triangulator triangulator = new Triangulator();
  private final ParserBudget budget;
  private final Scratch scratch = Scratch.forJob();
  private int mostCorners;
  private int primitives;

  public Workspace(SourceFiles source, ParserBudget budget) {
    this.source = source;
    this.budget = budget;
  }

  ByteBuffer allocate(int bytes) {
    budget.spend(bytes);
    return scratch.allocate(bytes);
  }

  void admitPrimitive() {
    LimitChecks.count(source, ++primitives, "primitives");
    budget.spend(PRIMITIVE_BYTES);
  }

  /** Pays for splitting a polygon. All polygons share that memory. */
  void admitPolygon(int corners) {
    if (corners > mostCorners) {
      budget.spend((double) Triangulator.CORNER_BYTES * (corners - mostCorners));
      mostCorners = corners;
    }
  }
}
