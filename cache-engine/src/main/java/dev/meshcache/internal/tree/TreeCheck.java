package dev.meshcache.internal.tree;

import dev.meshcache.internal.format.Document;
import dev.meshcache.internal.format.TreeItem;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/**
 * Checks trees that this process did not build: that a query reaches each node and item once,
 * within its stack, and that whatever it reports is in the model.
 */
public final class TreeCheck {
  /** What the trees speak of. A method throws a runtime exception if there is no such thing. */
  public interface Scene {
    int mesh(int node);

    /** Returns 0 for a node without instances. */
    int instances(int node);

    int triangles(int mesh, int primitive);
  }

  private final Tree[] trees;
  private final Scene scene;
  private final int[] lastTriangles;
  private final BitSet nodes = new BitSet();
  private final BitSet items = new BitSet();

  private TreeCheck(Tree[] trees, Scene scene) {
    this.trees = trees;
    this.scene = scene;
    this.lastTriangles = new int[trees.length];
  }

  /** Throws a runtime exception unless a document's trees, if it has any, are well formed. */
  public static void check(Document document, Scene scene) {
    TreeCheck check = new TreeCheck(Tree.readAll(document), scene);
    for (int i = 0; i < check.trees.length; i++) {
      Tree tree = check.trees[i];
      check.shape(tree);
      if (tree.level == TreeItem.GEOMETRY) {
        TreeItem item = TreeItem.read(document.item(Document.TREES, i));
        check.lastTriangles[i] = triangles(tree, item.positions().get(0).count());
      } else if (tree.level == TreeItem.SCENE) {
        check.placements(tree);
      }
    }
  }

  private void shape(Tree tree) {
    nodes.clear();
    items.clear();
    if (tree.itemCount > 0 || tree.level != TreeItem.SCENE) {
      visit(tree, tree.root(), 0);
    }
    require(nodes.cardinality() == tree.nodeCount, "a node has no parent");
    require(items.cardinality() == tree.itemCount, "an item is in no leaf");
  }

  private void visit(Tree tree, int child, int depth) {
    if (child < 0) {
      int item = ~child;
      do {
        require(item < tree.itemCount && !items.get(item), "its leaves overlap or overrun");
        items.set(item);
      } while (!Leaves.isLast(tree.bytes, tree.item(item++)));
      return;
    }
    require(child < tree.nodeCount && !nodes.get(child), "its nodes form no tree");
    require(depth < TreeNode.MAX_DEPTH, "it is too deep");
    nodes.set(child);
    for (int axis = 0; axis < 3; axis++) {
      long grid = TreeNode.grid(tree.bytes, child, axis);
      double step = TreeNode.step(grid);
      require(step > 0 && Double.isFinite(TreeNode.origin(grid) + step), "a box is not finite");
    }
    for (int slot = 0; slot < TreeNode.WIDTH; slot++) {
      int next = TreeNode.child(tree.bytes, child, slot);
      if (next != TreeNode.NO_CHILD) {
        visit(tree, next, depth + 1);
      }
    }
  }

  /** Returns the largest number of a triangle. */
  private static int triangles(Tree tree, int vertexCount) {
    int largest = 0;
    for (int i = 0; i < tree.itemCount; i++) {
      largest = Math.max(largest, Leaves.target(tree.bytes, tree.item(i)));
      for (int corner = 0; corner < 3; corner++) {
        int vertex = Leaves.vertex(tree.bytes, tree.item(i), corner);
        require(vertex >= 0 && vertex < vertexCount, "a triangle is past the last vertex");
      }
    }
    return largest;
  }

  private void placements(Tree tree) {
    ByteBuffer bytes = tree.bytes;
    Affine affine = new Affine();
    Set<Long> meshesChecked = new HashSet<>();
    for (int i = 0; i < tree.itemCount; i++) {
      int at = tree.item(i);
      int node = Leaves.node(bytes, at);
      int mesh = scene.mesh(node);
      int instance = Leaves.instance(bytes, at);
      require(instance >= -1 && instance < scene.instances(node), "an instance does not exist");
      affine.read(bytes, at);
      require(affine.isFinite(), "a matrix is not finite");
      Tree target = tree.target(trees, at);
      if (target.level == TreeItem.GEOMETRY) {
        primitive(tree, at, mesh);
      } else if (meshesChecked.add(Walk.entry(mesh, Leaves.target(bytes, at)))) {
        for (int part = 0; part < target.itemCount; part++) {
          primitive(target, target.item(part), mesh);
        }
      }
    }
  }

  private void primitive(Tree tree, int at, int mesh) {
    tree.target(trees, at);
    int triangles = scene.triangles(mesh, Leaves.primitive(tree.bytes, at));
    require(lastTriangles[Leaves.target(tree.bytes, at)] < triangles, "a triangle does not exist");
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw Tree.malformed(otherwise);
    }
  }
}
