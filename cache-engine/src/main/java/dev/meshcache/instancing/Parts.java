package dev.meshcache.instancing;

import dev.meshcache.Attribute;
import dev.meshcache.Mesh;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.Primitive;
import dev.meshcache.Transform;
import dev.meshcache.internal.access.ModelAccess;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Flattens a model's scene into the parts that draw it. */
final class Parts {
  private static final int FLOATS = Table.MATRIX_FLOATS;

  private Parts() {}

  static List<Part> of(Model model) {
    // Otherwise a renderer would do the decoding, and allocate, on the frame thread.
    ModelAccess.decodeAll(model);
    List<Part> parts = new ArrayList<>();
    model.scene().traverse(node -> collect(model, node, parts));
    return List.copyOf(parts);
  }

  /** Returns why these parts cannot be instanced, or null if they can. */
  static @Nullable Fallback obstacle(List<Part> parts) {
    Fallback found = null;
    for (Part part : parts) {
      if (isSkinned(part.node(), part.primitive())) {
        return Fallback.SKINNED;
      }
      if (!part.primitive().geometry().morphTargets().isEmpty()) {
        found = Fallback.MORPHED;
      }
    }
    return found;
  }

  private static boolean isSkinned(Node node, Primitive primitive) {
    return node.skin() != null && primitive.geometry().attribute("JOINTS_0") != null;
  }

  private static void collect(Model model, Node node, List<Part> parts) {
    Mesh mesh = node.mesh();
    if (mesh == null) {
      return;
    }
    float[] rigid = placements(node);
    for (Primitive primitive : mesh.primitives()) {
      float[] placements = rigid;
      if (isSkinned(node, primitive)) {
        placements = new float[FLOATS];
        Transform.IDENTITY.copyMatrixTo(placements, 0);
      }
      parts.add(new Part(model, node, primitive, primitive.geometry(), placements));
    }
  }

  private static float[] placements(Node node) {
    float[] world = new float[FLOATS];
    node.worldTransform(world, 0);
    if (node.instances().isEmpty()) {
      return world;
    }
    int count = node.instances().get(0).count();
    float[] placements = new float[Math.multiplyExact(count, FLOATS)];
    float[] translation = {0, 0, 0};
    float[] rotation = {0, 0, 0, 1};
    float[] scale = {1, 1, 1};
    float[] local = new float[FLOATS];
    for (int i = 0; i < count; i++) {
      read(node, "TRANSLATION", i, translation);
      read(node, "ROTATION", i, rotation);
      read(node, "SCALE", i, scale);
      Transform.of(translation, rotation, scale).copyMatrixTo(local, 0);
      multiply(world, local, placements, i * FLOATS);
    }
    return placements;
  }

  private static void read(Node node, String name, int element, float[] target) {
    for (Attribute attribute : node.instances()) {
      if (!attribute.name().equals(name)) {
        continue;
      }
      if (attribute.components() != target.length) {
        throw new IllegalArgumentException(
            node + ": instances need " + target.length + " components, but have " + attribute);
      }
      for (int component = 0; component < target.length; component++) {
        target[component] = attribute.getFloat(element, component);
      }
    }
  }

  private static void multiply(float[] left, float[] right, float[] target, int offset) {
    for (int element = 0; element < FLOATS; element++) {
      double sum = 0;
      for (int k = 0; k < 4; k++) {
        sum += (double) left[k * 4 + element % 4] * right[element / 4 * 4 + k];
      }
      target[offset + element] = (float) sum;
    }
  }
}
