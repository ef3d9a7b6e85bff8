package dev.meshcache.internal.tree;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.format.AttributeItem;
import dev.meshcache.internal.format.Document;
import dev.meshcache.internal.format.DocumentReader;
import dev.meshcache.internal.format.TreeItem;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One stored tree, read in place: {@link TreeNode nodes}, then {@link Leaves}. Immutable. */
public final class Tree {
  final ByteBuffer bytes;
  final int level;
  final int nodeCount;
  final int itemCount;
  final int itemBytes;
  private final @Nullable Positions positions;

  private Tree(DocumentReader in, Map<Integer, ByteBuffer> views) {
    TreeItem item = TreeItem.read(in);
    bytes = item.record().view();
    level = item.level();
    nodeCount = item.nodeCount();
    itemBytes = itemBytes(level);
    long leaves = bytes.capacity() - (long) nodeCount * TreeNode.BYTES;
    if (nodeCount < 0 || leaves < 0 || leaves % itemBytes != 0) {
      throw malformed("its nodes and items do not fill its record");
    }
    if (item.positions().size() != (level == TreeItem.GEOMETRY ? 1 : 0)) {
      throw malformed("its positions do not suit its level");
    }
    itemCount = (int) (leaves / itemBytes);
    positions =
        level == TreeItem.GEOMETRY
            ? positions(item.positions().get(0), in.lastRecord(), views)
            : null;
  }

  /** A stream too large for the decoded memory would otherwise be decoded for each of its trees. */
  private static Positions positions(
      AttributeItem item, int record, Map<Integer, ByteBuffer> views) {
    ByteBuffer view = views.get(record);
    if (view == null) {
      view = item.record().view();
      views.put(record, view);
    }
    return new Positions(item, view);
  }

  /** Returns a model's trees, if it has any. Decodes positions that are compressed. */
  public static Tree[] readAll(Document document) {
    Tree[] trees = new Tree[document.count(Document.TREES)];
    Map<Integer, ByteBuffer> views = new HashMap<>();
    for (int i = 0; i < trees.length; i++) {
      trees[i] = new Tree(document.item(Document.TREES, i), views);
      if ((trees[i].level == TreeItem.SCENE) != (i == trees.length - 1)) {
        throw malformed("the scene's is not the last");
      }
    }
    return trees;
  }

  static int itemBytes(int level) {
    return switch (level) {
      case TreeItem.GEOMETRY -> Leaves.TRIANGLE_BYTES;
      case TreeItem.MESH -> Leaves.PRIMITIVE_BYTES;
      case TreeItem.SCENE -> Leaves.PLACEMENT_BYTES;
      default -> throw malformed("its level is " + level);
    };
  }

  static IllegalArgumentException malformed(String cause) {
    return new IllegalArgumentException("a ray tree is malformed: " + cause);
  }

  /** Returns the first node, or without any, the one leaf. */
  int root() {
    return nodeCount > 0 ? 0 : ~0;
  }

  /** Returns where an item lies in the bytes. */
  int item(int index) {
    return nodeCount * TreeNode.BYTES + index * itemBytes;
  }

  /** Returns the tree that the primitive or placement at this offset points at. */
  Tree target(Tree[] trees, int at) {
    int target = Leaves.target(bytes, at);
    if (target >= trees.length || trees[target].level >= level) {
      throw malformed("an item points at no tree below it");
    }
    return trees[target];
  }

  Positions positions() {
    return requireNonNull(positions);
  }
}
