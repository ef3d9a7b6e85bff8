package dev.meshcache.examples;

import dev.meshcache.Bounds;
import dev.meshcache.Geometry;
import dev.meshcache.Mesh;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.Primitive;
import dev.meshcache.Skin;
import dev.meshcache.query.Pose;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** The room that a model takes and the work that it is to draw, to lay out any folder's models. */
final class ModelSize {
  final Vector3f min = new Vector3f(Float.POSITIVE_INFINITY);
  final Vector3f max = new Vector3f(Float.NEGATIVE_INFINITY);

  /** For each generated level, its largest error as a share of the size. */
  final float[] errors = new float[2];

  long triangles;
  boolean deforms;

  private final @Nullable Pose rest;

  ModelSize(Model model) {
    rest = model.skins().isEmpty() ? null : new Pose(model);
    model.scene().traverse(this::include);
    if (!min.isFinite() || !max.isFinite()) {
      min.zero();
      max.zero();
    }
  }

  float size() {
    return Math.max(max.x - min.x, Math.max(max.y - min.y, max.z - min.z));
  }

  /** At rest the joints of a skin mostly agree, so the first one stands for all. */
  private float[] placement(Node node) {
    Skin skin = node.skin();
    if (rest == null || skin == null || skin.joints().isEmpty()) {
      float[] matrix = new float[16];
      node.worldTransform(matrix, 0);
      return matrix;
    }
    float[] matrices = new float[16 * skin.joints().size()];
    rest.jointMatrices(skin, matrices, 0);
    return matrices;
  }

  private void include(Node node) {
    Mesh mesh = node.mesh();
    if (mesh == null) {
      return;
    }
    Matrix4f toModel = new Matrix4f().set(placement(node));
    int copies = node.instances().isEmpty() ? 1 : node.instances().get(0).count();
    for (Primitive primitive : mesh.primitives()) {
      Geometry geometry = primitive.geometry();
      Bounds box = geometry.bounds();
      Vector3f low = new Vector3f(box.minX(), box.minY(), box.minZ());
      Vector3f high = new Vector3f(box.maxX(), box.maxY(), box.maxZ());
      toModel.transformAab(low, high, low, high);
      min.min(low);
      max.max(high);
      triangles +=
          (long) copies
              * (geometry.isIndexed() ? geometry.indexCount() : geometry.vertexCount())
              / 3;
      for (int level = 0; level < Math.min(errors.length, geometry.lods().size()); level++) {
        errors[level] = Math.max(errors[level], geometry.lods().get(level).error());
      }
      deforms |= node.skin() != null || !geometry.morphTargets().isEmpty();
    }
  }
}
