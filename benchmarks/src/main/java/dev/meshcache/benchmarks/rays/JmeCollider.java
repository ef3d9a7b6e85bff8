package dev.meshcache.benchmarks.rays;

import static java.util.Objects.requireNonNull;

import com.jme3.collision.CollisionResults;
import com.jme3.collision.bih.BIHTree;
import com.jme3.math.Ray;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.meshcache.benchmarks.parsers.JmeParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** jMonkeyEngine's collision tree, with one ray and one list of results for all casts. */
final class JmeCollider implements Collider {
  /** Leaves of 2 to 8 are about equally fast, and a little faster than the engine's own 21. */
  static final int BEST_LEAF_TRIANGLES = 4;

  private record Part(Geometry geometry, BIHTree tree) {}

  private final JmeParser parser;
  private final int leafTriangles;
  private final List<Part> parts = new ArrayList<>();
  private final Ray ray = new Ray();
  private final CollisionResults results = new CollisionResults();
  private @Nullable Node model;

  /** With a size of leaves, builds the trees itself. With 0, leaves them to the scene graph. */
  JmeCollider(Path root, @Nullable Path converted, int leafTriangles) {
    this.parser = new JmeParser(root, converted);
    this.leafTriangles = leafTriangles;
  }

  @Override
  public void open(String file) throws IOException {
    // The world transforms of a .j3o file are not computed until it is attached.
    model = new Node();
    model.attachChild((Spatial) parser.read(file));
    model.updateGeometricState();
    if (leafTriangles > 0) {
      for (Geometry geometry : JmeParser.solids(model)) {
        BIHTree tree = new BIHTree(geometry.getMesh(), leafTriangles);
        tree.construct();
        parts.add(new Part(geometry, tree));
      }
    }
  }

  @Override
  public float cast(float[] rays, int at) {
    ray.origin.set(rays[at], rays[at + 1], rays[at + 2]);
    ray.direction.set(rays[at + 3], rays[at + 4], rays[at + 5]);
    results.clear();
    if (leafTriangles == 0) {
      requireNonNull(model).collideWith(ray, results);
    }
    for (int i = 0; i < parts.size(); i++) {
      Geometry geometry = parts.get(i).geometry();
      parts
          .get(i)
          .tree()
          .collideWith(ray, geometry.getWorldMatrix(), geometry.getWorldBound(), results);
    }
    // Asking for the closest would sort them all.
    float nearest = Float.POSITIVE_INFINITY;
    for (int i = 0; i < results.size(); i++) {
      nearest = Math.min(nearest, results.getCollisionDirect(i).getDistance());
    }
    return nearest;
  }

  @Override
  public void release() {
    model = null;
    parts.clear();
    results.clear();
  }
}
