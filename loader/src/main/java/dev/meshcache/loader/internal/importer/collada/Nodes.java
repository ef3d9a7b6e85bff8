package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.SceneData;
import dev.meshcache.Transform;
import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.curve.Trs;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The model's nodes while they are gathered. The first is the root. */
final class Nodes {
  /** How far, in metres, rounding to floats may move a node. */
  private static final double MOST_LOSS = 1e-3;

  private final Document document;
  private final List<Draft> drafts = new ArrayList<>();

  /** A node that can still be given things to hold. */
  static final class Draft {
    final int index;
    final String name;

    /** Its place in the model at rest. */
    final Matrix4d world;

    Transform transform;
    int mesh = -1;
    int skin = -1;
    int camera = -1;
    @Nullable String extensions;

    private final List<Integer> children = new ArrayList<>();

    private Draft(int index, String name, Transform transform, Matrix4d world) {
      this.index = index;
      this.name = name;
      this.transform = transform;
      this.world = world;
    }

    /** Returns how long a unit of its children's translations is, at most. */
    double metresPerUnit() {
      Vector3d scale = world.getScale(new Vector3d());
      return scale.get(scale.maxComponent());
    }
  }

  Nodes(Document document) {
    this.document = document;
  }

  /** Adds a node that stays still, and above it those that glTF needs to hold its matrix. */
  Draft add(@Nullable Draft parent, String name, Matrix4dc matrix) {
    Matrix4d world = parent == null ? new Matrix4d(matrix) : new Matrix4d(parent.world).mul(matrix);
    Vector3d exact = matrix.getTranslation(new Vector3d());
    Vector3d coarse = new Vector3d((float) exact.x, (float) exact.y, (float) exact.z);
    Draft above = parent;
    Matrix4d rest = new Matrix4d(matrix);
    if (parent != null && exact.distance(coarse) * parent.metresPerUnit() > MOST_LOSS) {
      above = add(above, "", Trs.nearest(new Matrix4d().translation(coarse)), world);
      rest.setTranslation(exact.sub(coarse));
    }
    List<Transform> parts = Trs.split(rest);
    if (parts.size() > 1) {
      above = add(above, "", parts.get(0), world);
    }
    return add(above, name, parts.get(parts.size() - 1), world);
  }

  /** Adds a child in the same place. */
  Draft addBelow(Draft parent, String name) {
    return add(parent, name, Transform.IDENTITY, parent.world);
  }

  Draft add(@Nullable Draft parent, String name, Transform transform, Matrix4d world) {
    LimitChecks.count(document.source, drafts.size() + 1L, "nodes");
    document.budget.spend(ParserBudget.NODE / 4.0 + name.length());
    Draft draft = new Draft(drafts.size(), name, transform, world);
    drafts.add(draft);
    if (parent != null) {
      parent.children.add(draft.index);
    }
    return draft;
  }

  int count() {
    return drafts.size();
  }

  void finish(ModelData.Builder model) {
    List<NodeData> nodes = new ArrayList<>();
    for (Draft draft : drafts) {
      nodes.add(
          new NodeData(
              new Metadata(draft.name, draft.extensions, null),
              draft.transform,
              draft.mesh,
              draft.skin,
              draft.camera,
              draft.children,
              List.of(),
              List.of()));
    }
    model.nodes(nodes).scenes(List.of(new SceneData(Metadata.NONE, List.of(0)))).defaultScene(0);
  }
}
