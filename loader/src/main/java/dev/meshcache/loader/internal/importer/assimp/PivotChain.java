package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.internal.natives.assimp.AssimpNode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4d;
import org.joml.Quaterniond;

/**
 * One FBX node as Assimp reports it: a chain of made-up nodes, one for each part of the transform,
 * that ends in the real one. Asked to leave them out, Assimp turns animated nodes about the wrong
 * point. So we ask for them, and fold each chain for which that is exact.
 *
 * <p>The names survive when Assimp converts a file, so chains are looked for in every format.
 *
 * @param node the real node
 * @param parts the made-up nodes above it, by their kind, outermost first
 */
record PivotChain(AssimpNode node, Map<String, AssimpNode> parts) {
  private static final String MARK = "_$AssimpFbx$_";
  private static final Set<String> PLAIN =
      Set.of("Translation", "PreRotation", "Rotation", "PostRotation", "Scaling");

  /** Returns the chain that starts at a node: only that node, unless there is more to fold. */
  static PivotChain at(AssimpNode first, Set<String> animated) {
    Map<String, AssimpNode> parts = new LinkedHashMap<>();
    boolean moves = false;
    AssimpNode node = first;
    String name = node.name();
    while (!kind(name).isEmpty() && node.children().size() == 1 && node.meshes().isEmpty()) {
      if (parts.put(kind(name), node) != null || isUndoing(name)) {
        return new PivotChain(first, Map.of());
      }
      moves |= animated.contains(name);
      node = node.children().get(0);
      name = node.name();
    }
    boolean exact = !(moves || animated.contains(name)) || PLAIN.containsAll(parts.keySet());
    return exact ? new PivotChain(node, parts) : new PivotChain(first, Map.of());
  }

  /** Returns the part of a transform that a made-up node holds, or an empty string. */
  static String kind(String name) {
    int mark = name.lastIndexOf(MARK);
    return mark < 0 ? "" : name.substring(mark + MARK.length());
  }

  /** Returns whether a node only keeps its parent's geometric transform from the children. */
  static boolean isUndoing(String name) {
    return kind(name).startsWith("Geometric") && name.endsWith("Inverse");
  }

  Matrix4d matrix() {
    Matrix4d matrix = new Matrix4d();
    parts.values().forEach(part -> matrix.mul(AffineMatrices.of(part.transform())));
    return matrix.mul(AffineMatrices.of(node.transform()));
  }

  /** Returns the whole node's rotation for a key of its {@code Rotation} part. */
  Quaterniond rotation(Quaterniond key) {
    return fixed("PreRotation").mul(key).mul(fixed("PostRotation"));
  }

  private Quaterniond fixed(String kind) {
    AssimpNode part = parts.get(kind);
    Quaterniond rotation = new Quaterniond();
    return part == null
        ? rotation
        : rotation.setFromUnnormalized(AffineMatrices.of(part.transform()));
  }
}
