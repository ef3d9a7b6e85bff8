package dev.meshcache.internal.tree;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.format.AttributeItem;
import dev.meshcache.internal.format.RecordView;
import dev.meshcache.internal.format.TreeItem;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds one model's trees: those of its geometries, then those of its meshes, then the scene's.
 * What has no finite triangle gets no tree. For one thread.
 */
public final class TreeBuilder {
  /** What a placement or a mesh's tree points at: a tree, and for a geometry's, its primitive. */
  public record Target(int tree, int primitive) {}

  private interface ItemWriter {
    void write(ByteBuffer bytes, int at, int id);
  }

  /** Raise this whenever the same model would get other trees. */
  public static final String VERSION = "trees/1";

  private static final int LEAF_TRIANGLES = 4;

  /** With a node for no fewer triangles than this, a triangle takes at most 32 bytes. */
  private static final int TRIANGLES_A_NODE = 4;

  private final Scratch results;
  private final Boxes boxes;
  private final ByteBuffer nodes;
  private final NodeBuilder nodeBuilder;
  private final ByteBuffer placements;
  private final List<TreeItem> trees = new ArrayList<>();
  private final List<double[]> bounds = new ArrayList<>();

  private final Affine affine = new Affine();
  private final double[] placed = new double[6];
  private final float[] box = new float[6];
  private int placementCount;

  /**
   * Takes its working memory from this thread's {@link ScratchJob}, and the trees' from {@code
   * results}. The counts are the most that any one tree will hold.
   */
  public TreeBuilder(Scratch results, int triangles, int primitives, int placementCount) {
    this.results = results;
    int parts = Math.max(primitives, placementCount);
    boxes = new Boxes(memory(Math.max(triangles, parts) * Boxes.ITEM_BYTES));
    nodes = memory(Math.max(triangles / TRIANGLES_A_NODE, maxNodes(parts)) * TreeNode.BYTES);
    nodeBuilder = new NodeBuilder(boxes, nodes);
    placements = memory(placementCount * Leaves.PLACEMENT_BYTES);
  }

  private static ByteBuffer memory(int size) {
    return ScratchJob.direct(Math.max(size, 1)).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns the most that a geometry's tree takes. */
  public static long geometryBytes(long triangles) {
    return triangles * (Leaves.TRIANGLE_BYTES + TreeNode.BYTES / TRIANGLES_A_NODE);
  }

  /** Returns the most that a mesh's tree takes. */
  public static long meshBytes(long primitives) {
    return primitives * (Leaves.PRIMITIVE_BYTES + TreeNode.BYTES);
  }

  /** Returns the most that the scene's tree takes. */
  public static long sceneBytes(long placements) {
    return placements * (Leaves.PLACEMENT_BYTES + TreeNode.BYTES);
  }

  private static int maxNodes(int parts) {
    return Math.max(0, parts - 1);
  }

  /** Builds a geometry's tree and returns its number, or -1 if it has none. */
  public int geometry(Triangles source, AttributeItem positions) {
    for (int i = 0, count = source.count(); i < count; ) {
      for (int end = Slices.end(i, count); i < end; i++) {
        if (measure(source, i)) {
          boxes.add(i, box);
        }
      }
    }
    int count = boxes.all().count();
    if (count == 0) {
      return -1;
    }
    return finish(
        TreeItem.GEOMETRY,
        nodeBuilder.build(LEAF_TRIANGLES, count / TRIANGLES_A_NODE),
        List.of(positions),
        (bytes, at, id) -> Leaves.writeTriangle(bytes, at, id, source));
  }

  private boolean measure(Triangles source, int triangle) {
    int a = source.vertex(triangle, 0);
    int b = source.vertex(triangle, 1);
    int c = source.vertex(triangle, 2);
    boolean finite = true;
    for (int axis = 0; axis < 3; axis++) {
      float first = source.coordinate(a, axis);
      float second = source.coordinate(b, axis);
      float third = source.coordinate(c, axis);
      box[axis] = Math.min(first, Math.min(second, third));
      box[axis + 3] = Math.max(first, Math.max(second, third));
      finite &= Float.isFinite(box[axis]) && Float.isFinite(box[axis + 3]);
    }
    return finite;
  }

  /** Returns what stands for primitives that are placed together: a tree if they are several. */
  public @Nullable Target mesh(List<Target> primitives) {
    if (primitives.size() < 2) {
      return primitives.isEmpty() ? null : primitives.get(0);
    }
    for (int i = 0; i < primitives.size(); i++) {
      add(i, bounds.get(primitives.get(i).tree()));
    }
    int tree =
        finish(
            TreeItem.MESH,
            nodeBuilder.build(1, maxNodes(primitives.size())),
            List.of(),
            (bytes, at, id) ->
                Leaves.writePrimitive(
                    bytes, at, primitives.get(id).tree(), primitives.get(id).primitive()));
    return new Target(tree, 0);
  }

  /** Puts a target into the scene by a column-major matrix, unless that is not finite. */
  public void place(Target target, int node, int instance, float[] matrix) {
    int at = placementCount * Leaves.PLACEMENT_BYTES;
    Leaves.writePrimitive(placements, at, target.tree(), target.primitive());
    Leaves.writePlace(placements, at, node, instance, matrix);
    affine.read(placements, at);
    if (affine.isFinite()) {
      affine.enclose(bounds.get(target.tree()), placed);
      add(placementCount++, placed);
    }
  }

  /** Builds the scene's tree, and returns all trees in the order of their numbers. */
  public List<TreeItem> scene() {
    int size = Leaves.PLACEMENT_BYTES;
    finish(
        TreeItem.SCENE,
        nodeBuilder.build(1, maxNodes(placementCount)),
        List.of(),
        (bytes, at, id) -> bytes.put(at, placements, id * size, size));
    return trees;
  }

  private void add(int id, double[] exact) {
    for (int axis = 0; axis < 3; axis++) {
      box[axis] = -roundUp(-exact[axis]);
      box[axis + 3] = roundUp(exact[axis + 3]);
    }
    boxes.add(id, box);
  }

  private static float roundUp(double value) {
    float nearest = (float) value;
    float above = nearest < value ? Math.nextUp(nearest) : nearest;
    return Math.max(-Float.MAX_VALUE, Math.min(above, Float.MAX_VALUE));
  }

  private int finish(int level, int nodeCount, List<AttributeItem> positions, ItemWriter items) {
    int count = boxes.all().count();
    int size = Tree.itemBytes(level);
    int first = nodeCount * TreeNode.BYTES;
    ByteBuffer bytes = Slices.copy(nodes, 0, results.allocate(first + count * size), 0, first);
    for (int i = 0; i < count; ) {
      for (int end = Slices.end(i, count); i < end; i++) {
        items.write(bytes, first + i * size, boxes.id(i));
        if (nodeBuilder.endsLeaf(i)) {
          Leaves.markLast(bytes, first + i * size);
        }
      }
    }
    double[] around = new double[6];
    for (int side = 0; side < around.length; side++) {
      around[side] = boxes.all().side(side);
    }
    bounds.add(around);
    boxes.clear();
    trees.add(new TreeItem(level, nodeCount, RecordView.of(bytes), positions));
    return trees.size() - 1;
  }
}
