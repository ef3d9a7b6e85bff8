package dev.meshcache.loader.internal.importer.geometry;

import dev.meshcache.PrimitiveMode;
import java.util.BitSet;

/**
 * Polygons, lines and points, each with a material. Faces and corners are numbered from 0 as they
 * are added, and a face is the corners since the last one.
 */
public final class Faces {
  private static final PrimitiveMode[] MODES = {
    PrimitiveMode.TRIANGLES, PrimitiveMode.LINES, PrimitiveMode.POINTS
  };
  private static final int POLYGON = 0;
  private static final int LINE = 1;
  private static final int POINTS = 2;

  private final Workspace workspace;
  private final Words vertices;
  private final Words ends;
  private final Words kinds;
  private final BitSet holeStarts = new BitSet(0);
  private int start;
  private int holes;

  public Faces(Workspace workspace) {
    this.workspace = workspace;
    vertices = new Words(workspace);
    ends = new Words(workspace);
    kinds = new Words(workspace);
  }

  /** Adds a corner at a position, which is counted from 0. */
  public Faces corner(int vertex) {
    vertices.add(vertex);
    return this;
  }

  /** Says that the polygon's next corners are those of a hole. */
  public void startHole() {
    holeStarts.set(corners());
    holes++;
  }

  /**
   * Ends a polygon. One of two corners is a line, and one of a single corner a point.
   *
   * @param material the caller's number for it, from -1 to 2^29
   */
  public void endPolygon(int material) {
    int size = corners() - start;
    workspace.admitPolygon(size + 2 * holes);
    end(size > 2 ? POLYGON : size == 2 ? LINE : POINTS, material);
  }

  /** Ends a line that runs through its corners. */
  public void endLine(int material) {
    end(LINE, material);
  }

  /** Ends a face whose corners are a point each. */
  public void endPoints(int material) {
    end(POINTS, material);
  }

  public int count() {
    return ends.size();
  }

  public int corners() {
    return vertices.size();
  }

  public int vertex(int corner) {
    return vertices.get(corner);
  }

  /** Returns a face's first corner. The face after the last starts where that ends. */
  public int start(int face) {
    return face == 0 ? 0 : ends.get(face - 1);
  }

  boolean startsHole(int corner) {
    return holeStarts.get(corner);
  }

  /** Returns a number that faces share if they belong in one primitive. */
  int kind(int face) {
    return kinds.get(face);
  }

  static int material(int kind) {
    return kind >> 2;
  }

  static PrimitiveMode mode(int kind) {
    return MODES[kind & 3];
  }

  private void end(int mode, int material) {
    start = corners();
    holes = 0;
    holeStarts.clear(start);
    ends.add(start);
    kinds.add(material << 2 | mode);
  }
}
