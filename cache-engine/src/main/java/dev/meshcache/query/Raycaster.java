package dev.meshcache.query;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.tree.Tree;
import java.util.function.Predicate;

/**
 * Finds the triangles of a {@link Model#scene() model's scene} that a ray or a box meets, in trees
 * that were built at import and are read where they are stored. Queries allocate nothing, and any
 * number of threads may make them at once, each with a {@link Hit} of its own.
 *
 * <p>The world is the model's space, with every node at rest. Both sides of a triangle are hit, and
 * no ray passes between triangles that share an edge there. Points, lines, and triangles with a
 * coordinate that is not finite are never found. Morph targets are ignored. A skinned mesh is
 * placed whole, as the joint that carries most of its weight places it at rest.
 */
public final class Raycaster {
  private final Tree[] trees;

  private Raycaster(Tree[] trees) {
    this.trees = trees;
  }

  /**
   * Returns a raycaster to keep for as long as the model is used. It builds nothing, but decodes
   * and holds positions that are {@link dev.meshcache.Compression#ALL compressed}.
   *
   * @throws IllegalArgumentException if the model was imported without trees
   */
  public static Raycaster of(Model model) {
    Tree[] trees = Tree.readAll(ModelAccess.document(model));
    if (trees.length == 0) {
      throw new IllegalArgumentException(
          "the model has no ray trees: import it with ImportOptions.withRaycast(true),"
              + " or --raycast on the command line");
    }
    return new Raycaster(trees);
  }

  /**
   * Returns whether a ray hits anything, and if so puts the nearest hit into {@code hit}. A ray
   * without a direction, or that is not finite, hits nothing.
   *
   * @param maxDistance in world units, whatever the direction's length; it may be infinite. Hits at
   *     0 and at this distance count
   */
  public boolean cast(
      double ox,
      double oy,
      double oz,
      double dx,
      double dy,
      double dz,
      double maxDistance,
      Hit hit) {
    return hit.rays.aim(ox, oy, oz, dx, dy, dz) && hit.rays.cast(trees, maxDistance, false);
  }

  /**
   * Like {@link #cast}, but stops at the first hit that it comes upon, which need not be the
   * nearest. That is quicker for a line of sight.
   */
  public boolean castAny(
      double ox,
      double oy,
      double oz,
      double dx,
      double dy,
      double dz,
      double maxDistance,
      Hit hit) {
    return hit.rays.aim(ox, oy, oz, dx, dy, dz) && hit.rays.cast(trees, maxDistance, true);
  }

  /**
   * Visits each triangle that touches or lies in a box, in no set order, and returns how many it
   * visited. The box may be flat or unbounded; one with a minimum above its maximum is empty.
   *
   * @param visitor is given {@code hit} for each triangle, and returns whether to go on
   * @throws IllegalStateException if it is called by a visitor with the hit that is being visited
   */
  public int overlap(
      double minX,
      double minY,
      double minZ,
      double maxX,
      double maxY,
      double maxZ,
      Hit hit,
      Predicate<? super Hit> visitor) {
    if (hit.visitor != null) {
      throw new IllegalStateException("a box query within another needs a Hit of its own");
    }
    hit.visitor = requireNonNull(visitor, "visitor");
    try {
      return hit.boxes.visit(trees, minX, minY, minZ, maxX, maxY, maxZ);
    } finally {
      hit.visitor = null;
    }
  }
}
