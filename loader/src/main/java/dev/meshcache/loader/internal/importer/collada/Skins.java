package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Metadata;
import dev.meshcache.Skin;
import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** Finds the nodes that are a skin's joints, for each instance of it. */
final class Skins {
  private static final List<String> BY_SID = List.of("sid", "id", "name");
  private static final List<String> BY_ID = List.of("id", "sid", "name");
  private static final Pattern NEW_BLENDER = Pattern.compile("Blender (2\\.[89]\\d|[3-9]\\.)");
  private static final int MATRIX = 16;

  final List<Skin> all = new ArrayList<>();

  private final Document document;
  private final Nodes nodes;
  private final SceneTree tree;

  /** Since 2.80, Blender gives a bind shape in its parent's space, and not in the scene's. */
  private final boolean localBindShapes;

  /** The nodes that have an attribute of some value, by their numbers in the model. */
  private final Map<String, NavigableMap<Integer, SceneTree.Placed>> named = new HashMap<>();

  Skins(Document document, Nodes nodes, SceneTree tree) {
    this.document = document;
    this.nodes = nodes;
    this.tree = tree;
    localBindShapes = NEW_BLENDER.matcher(document.tool).lookingAt();
    for (SceneTree.Placed node :
        document.all("skin").isEmpty() ? List.<SceneTree.Placed>of() : tree.all) {
      for (String attribute : BY_SID) {
        String value = node.element.get(attribute);
        if (!value.isEmpty()) {
          document.budget.spend(128 + 2.0 * value.length());
          named
              .computeIfAbsent(attribute + " " + value, added -> new TreeMap<>())
              .put(node.draft.index, node);
        }
      }
    }
  }

  /** Returns the position of the skin for an instance at a node. */
  int add(SceneTree.Placed at, Meshes.Instance instance, SkinWeights weights) {
    List<SceneTree.Placed> roots = roots(at, instance.element());
    // glTF has no bind shape, and the mesh's own node does not move a skin.
    Matrix4d shape = localBindShapes ? boundPlace(at, weights, roots) : new Matrix4d();
    shape.mul(weights.bindShape).translate(instance.form().built().origin());
    int count = weights.joints.size() + (weights.hasRestJoint() ? 1 : 0);
    ByteBuffer matrices = document.source.allocate((long) count * MATRIX * Float.BYTES);
    Set<Integer> joints = new LinkedHashSet<>();
    for (int i = 0; i < count; i++) {
      boolean listed = i < weights.joints.size();
      SceneTree.Placed node = listed ? joint(weights.joints.get(i), weights.byId, roots) : null;
      Matrix4d inverseBind = node == null ? unmoved(at) : weights.inverseBind(i);
      if (node == null || !joints.add(node.draft.index)) {
        joints.add(nodes.addBelow((node == null ? at : node).draft, "").index);
      }
      for (float value : inverseBind.mul(shape).get(new float[MATRIX])) {
        if (!Float.isFinite(value)) {
          throw document.problem(
              instance.element(), "a bind matrix holds a value that is not a finite number");
        }
        matrices.putFloat(value + 0f);
      }
    }
    LimitChecks.count(document.source, all.size() + 1L, "skins");
    Attribute inverseBinds =
        Attribute.of("inverseBindMatrices", ComponentType.FLOAT, MATRIX, false, matrices.flip());
    all.add(new Skin(Metadata.NONE, List.copyOf(joints), -1, inverseBinds));
    return all.size() - 1;
  }

  /** Returns where a mesh's node was, in the file's space, when the mesh was bound. */
  private Matrix4d boundPlace(
      SceneTree.Placed at, SkinWeights weights, List<SceneTree.Placed> roots) {
    SceneTree.Placed joint =
        at.moves && !weights.joints.isEmpty()
            ? joint(weights.joints.get(0), weights.byId, roots)
            : null;
    // An armature that moves is saved at its last frame, but its bones still tell where it was.
    Matrix4d space =
        joint == null
            ? new Matrix4d(tree.all.get(0).draft.world)
            : new Matrix4d(joint.draft.world).mul(weights.inverseBind(0));
    Matrix4d place = space.invertAffine().mul(at.draft.world);
    return place.isFinite() ? place : new Matrix4d();
  }

  /** Returns the bind matrix by which a joint at a node leaves the bind shape where it is. */
  private Matrix4d unmoved(SceneTree.Placed at) {
    Matrix4d matrix = new Matrix4d(at.draft.world).invertAffine().mul(tree.all.get(0).draft.world);
    return matrix.isFinite() ? matrix : new Matrix4d();
  }

  /** Returns where to look for joints: the skeletons, then the same instance, then everywhere. */
  private List<SceneTree.Placed> roots(SceneTree.Placed at, Element instance) {
    List<SceneTree.Placed> around = List.of(at.scope, tree.all.get(0));
    List<SceneTree.Placed> roots = new ArrayList<>();
    for (Element skeleton : document.visit(instance)) {
      if (skeleton.is("skeleton")) {
        String id = document.find("node", document.text(skeleton)).get("id");
        Optional.ofNullable(first("id " + id, around)).ifPresent(roots::add);
      }
    }
    roots.addAll(around);
    return roots;
  }

  private SceneTree.@Nullable Placed joint(
      String name, boolean byId, List<SceneTree.Placed> roots) {
    for (String attribute : byId ? BY_ID : BY_SID) {
      SceneTree.Placed node = first(attribute + " " + name, roots);
      if (node != null) {
        return node;
      }
    }
    document.warnings.once("bone \"" + name + "\" is not in the scene, and moves nothing");
    return null;
  }

  private SceneTree.@Nullable Placed first(String key, List<SceneTree.Placed> roots) {
    document.budget.spend(key.length() + 16.0 * roots.size());
    NavigableMap<Integer, SceneTree.Placed> candidates = named.get(key);
    for (int i = 0; candidates != null && i < roots.size(); i++) {
      Map.Entry<Integer, SceneTree.Placed> next = candidates.ceilingEntry(roots.get(i).draft.index);
      if (next != null && next.getKey() < roots.get(i).end) {
        return next.getValue();
      }
    }
    return null;
  }
}
