package dev.meshcache.loader.internal.importer.polygon;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.Slices;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.BitSet;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Splits one polygon after another. Whatever its shape, n corners give n - 2 triangles that are
 * wound as it is, and each hole adds two. A flat polygon that does not cross itself is covered
 * exactly; a bent one is split as it looks along its mean normal. For one thread.
 *
 * <pre>
 * triangulator.clear();
 * triangulator.add(x, y, z);  // for each corner, with startHole() before those of a hole
 * int triangles = triangulator.split();
 * triangulator.corner(i);     // for i below 3 * triangles
 * </pre>
 */
public final class Triangulator {
  /** The most corners of one polygon, with those of its holes. */
  public static final int MAX_CORNERS = 1 << 23;

  /** About the memory that a corner of the largest polygon takes. */
  public static final int CORNER_BYTES = 384;

  private static final double NOTICEABLE = 1e-3;
  private static final int POINT_BYTES = 3 * Double.BYTES;
  private static final double ODD_SLOPE = 0.0371904628153;
  private static final int FEW_CORNERS = 1024;

  private final Scratch scratch = Scratch.forJob();
  private final BitSet holeStarts = new BitSet();
  private final Vector3d normal = new Vector3d();
  private final Vector3d one = new Vector3d();
  private final Vector3d other = new Vector3d();
  private final Vector3d third = new Vector3d();
  private final IntBuffer few = IntBuffer.allocate(6);
  private ByteBuffer points = scratch.allocate(16 * POINT_BYTES);
  private IntBuffer triangles = few;
  private @Nullable EarClipper clipper;
  private @Nullable Ring pieces;
  private int count;
  private boolean hurried;
  private boolean crossed;

  /** Starts a polygon. */
  public void clear() {
    count = 0;
    holeStarts.clear();
  }

  /** Adds a corner. Corners are numbered from 0 as they are added, through all holes. */
  public void add(double x, double y, double z) {
    int at = count * POINT_BYTES;
    if (at == points.capacity()) {
      if (count == MAX_CORNERS) {
        throw new IllegalArgumentException(
            "has a polygon of more than " + MAX_CORNERS + " corners, which is the limit");
      }
      points = Slices.append(points.clear(), scratch.allocate(2 * at));
    }
    points.putDouble(at, x).putDouble(at + Double.BYTES, y).putDouble(at + 2 * Double.BYTES, z);
    count++;
  }

  /** Says that the next corners are those of a hole, which may be wound either way. */
  public void startHole() {
    holeStarts.set(count);
  }

  /** Returns the number of triangles, which is 0 if the outline has fewer than three corners. */
  public int split() {
    holeStarts.clear(count);
    int outline = holeStarts.isEmpty() ? count : holeStarts.nextSetBit(0);
    if (outline < 3) {
      return 0;
    }
    if (outline == count && count <= 4) {
      triangles = few.clear();
      if (count == 3) {
        few.put(0).put(1).put(2);
      } else if (splitsAtFirstCorner()) {
        few.put(0).put(1).put(2).put(0).put(2).put(3);
      } else {
        few.put(1).put(2).put(3).put(1).put(3).put(0);
      }
      return count - 2;
    }
    int linked = count + 2 * holeStarts.cardinality();
    // Ears are the better shaped, but finding long thin ones takes many steps. The sweep takes few,
    // but fails where the outline touches itself.
    if (linked <= FEW_CORNERS || !sweep(outline, linked)) {
      hurried |= !clip(outline, linked);
      crossed = crossed || (foldsOver(requireNonNull(clipper).ring, linked - 2) && isFlat());
    }
    return linked - 2;
  }

  /** Returns the corner at a position in the list of triangles, which has three for each. */
  public int corner(int position) {
    return triangles.get(position);
  }

  /**
   * Returns whether any polygon so far was so intricate that its triangles were not all checked
   * against its outline, and may overlap.
   */
  public boolean hurried() {
    return hurried;
  }

  /**
   * Returns whether any flat polygon of more than four corners so far had edges that cross. Such a
   * polygon has no one inside, and each program fills it in its own way.
   */
  public boolean crossed() {
    return crossed;
  }

  /** Returns whether a noticeable part of the triangles faces the other way. */
  private boolean foldsOver(Ring ring, int cut) {
    double forwards = 0;
    double backwards = 0;
    for (int i = 0; i < 3 * cut; i += 3) {
      double area = ring.side(corner(i), corner(i + 1), corner(i + 2));
      forwards += Math.max(0, area);
      backwards += Math.max(0, -area);
    }
    return backwards > NOTICEABLE * forwards;
  }

  private boolean isFlat() {
    double width = 0;
    double height = 0;
    for (int i = 1; i < count; i++) {
      width = Math.max(width, edge(0, i, one).length());
      height = Math.max(height, Math.abs(one.dot(normal)));
    }
    return height <= NOTICEABLE * width;
  }

  private boolean clip(int outline, int linked) {
    if (clipper == null || clipper.ring.capacity() < linked) {
      clipper = new EarClipper(scratch, linked + linked / 2);
    }
    Ring ring = clipper.ring;
    project(outline, ring);
    ring.link(0, outline, false);
    int start = outline == count ? 0 : new Sweep(ring, holeStarts).joinHoles();
    return clipper.clip(start);
  }

  private boolean sweep(int outline, int linked) {
    if (pieces == null || pieces.capacity() < 3 * linked) {
      pieces = new Ring(scratch, 4 * linked);
    }
    project(outline, pieces);
    new Sweep(pieces, holeStarts).part();
    return MonotonePieces.cutAll(pieces) && triangles.position() == 3 * (linked - 2);
  }

  /** Takes a quad's shorter diagonal as modelling tools do, unless one of the two folds it over. */
  private boolean splitsAtFirstCorner() {
    double first = flatness(0);
    double second = flatness(1);
    if (first <= 0 || second <= 0) {
      return first >= second;
    }
    return edge(0, 2, one).lengthSquared() <= edge(1, 3, other).lengthSquared();
  }

  /** Returns the cosine between the normals on both sides of the diagonal from a quad's corner. */
  private double flatness(int from) {
    edge(from, from + 2, third);
    edge(from, from + 1, one).cross(third);
    third.cross(edge(from, (from + 3) % 4, other));
    double lengths = one.length() * third.length();
    return lengths > 0 ? one.dot(third) / lengths : 0;
  }

  /** Gives the ring the corners as seen against the normal, scaled to within about 1 of zero. */
  private void project(int outline, Ring ring) {
    double extent = 0;
    for (int i = 1; i < count; i++) {
      edge(0, i, one).absolute();
      extent = Math.max(extent, Math.max(one.x, Math.max(one.y, one.z)));
    }
    double scale = Math.scalb(1.0, -Math.getExponent(extent) - 1);
    findNormal(outline, scale);
    one.zero().setComponent(normal.minComponent(), 1).cross(normal).normalize();
    normal.cross(one, other);
    // At an odd angle, no edge of a drawing runs along the sweep's line.
    one.fma(ODD_SLOPE, other).normalize();
    normal.cross(one, other);
    ring.clear();
    triangles = ring.triangles;
    for (int i = 0; i < count; i++) {
      edge(0, i, third).mul(scale);
      double x = third.dot(one);
      double y = third.dot(other);
      ring.add(i, Double.isFinite(x) ? x + 0.0 : 0, Double.isFinite(y) ? y + 0.0 : 0);
    }
  }

  private void findNormal(int outline, double scale) {
    normal.zero();
    third.zero();
    for (int i = 2; i < outline; i++) {
      edge(0, i - 1, one).mul(scale).cross(edge(0, i, other).mul(scale));
      normal.add(one);
      if (one.lengthSquared() > third.lengthSquared()) {
        third.set(one);
      }
    }
    // The halves of a figure of eight cancel out.
    if (!(normal.lengthSquared() > 1e-24 * third.lengthSquared())) {
      normal.set(third);
    }
    if (!normal.normalize().isFinite()) {
      normal.set(0, 0, 1);
    }
  }

  private Vector3d edge(int from, int to, Vector3d into) {
    return into.set(
        coordinate(to, 0) - coordinate(from, 0),
        coordinate(to, 1) - coordinate(from, 1),
        coordinate(to, 2) - coordinate(from, 2));
  }

  private double coordinate(int corner, int axis) {
    return points.getDouble(corner * POINT_BYTES + axis * Double.BYTES);
  }
}
