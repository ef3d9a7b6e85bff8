package dev.meshcache;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Animation.Channel;
import dev.meshcache.Material.TextureRef;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rules that every geometry and model obeys, checked when they are built. */
final class Validation {
  private Validation() {}

  static void check(Geometry geometry) {
    int vertexCount = geometry.vertexCount();
    checkAttributes("", geometry.attributes(), vertexCount);
    for (int i = 0; i < geometry.morphTargets().size(); i++) {
      checkAttributes(
          "morph target " + i + ": ", geometry.morphTargets().get(i).attributes(), vertexCount);
    }
    for (Lod lod : geometry.lods()) {
      if (lod.geometry().vertexCount() != vertexCount || !lod.geometry().lods().isEmpty()) {
        throw new IllegalArgumentException(
            "a level of detail needs the geometry's "
                + vertexCount
                + " vertices and no levels of its own");
      }
    }
    if (geometry.verticesNeeded() <= vertexCount) {
      return;
    }
    for (int i = 0; i < geometry.indexCount(); i++) {
      int index = geometry.index(i);
      if (index < 0 || index >= vertexCount) {
        throw new IllegalArgumentException(
            "index "
                + i
                + " is "
                + Integer.toUnsignedString(index)
                + ", past the last vertex: there are "
                + vertexCount
                + " vertices");
      }
    }
  }

  static void check(ModelData data) {
    for (int i = 0; i < data.meshes().size(); i++) {
      for (PrimitiveData primitive : data.meshes().get(i).primitives()) {
        requireNonNull(primitive.geometry(), "geometry");
        optional("mesh", i, "material", primitive.material(), data.materials());
      }
    }
    checkNodes(data);
    checkAppearance(data);
    checkMotion(data);
  }

  private static void checkNodes(ModelData data) {
    // Linking the nodes checks that they form trees.
    data.hierarchy();
    for (int i = 0; i < data.nodes().size(); i++) {
      NodeData node = data.nodes().get(i);
      optional("node", i, "mesh", node.mesh(), data.meshes());
      optional("node", i, "skin", node.skin(), data.skins());
      optional("node", i, "camera", node.camera(), data.cameras());
      if (!node.instances().isEmpty()) {
        checkAttributes(
            "node " + i + ": instance ", node.instances(), node.instances().get(0).count());
      }
    }
    for (int i = 0; i < data.scenes().size(); i++) {
      for (int root : data.scenes().get(i).roots()) {
        require("scene", i, "node", root, data.nodes().size());
      }
    }
    if (data.defaultScene() < -1 || data.defaultScene() >= data.scenes().size()) {
      throw new IllegalArgumentException(
          "the default scene is "
              + data.defaultScene()
              + ", but there are "
              + data.scenes().size());
    }
  }

  private static void checkAppearance(ModelData data) {
    for (int i = 0; i < data.materials().size(); i++) {
      Material material = data.materials().get(i);
      for (TextureRef use :
          Arrays.asList(
              material.baseColorTexture(),
              material.metallicRoughnessTexture(),
              material.normalTexture(),
              material.occlusionTexture(),
              material.emissiveTexture())) {
        if (use != null) {
          require("material", i, "texture", use.texture(), data.textures().size());
        }
      }
    }
    for (int i = 0; i < data.textures().size(); i++) {
      optional("texture", i, "image", data.textures().get(i).image(), data.images());
      optional("texture", i, "sampler", data.textures().get(i).sampler(), data.samplers());
    }
  }

  private static void checkMotion(ModelData data) {
    for (int i = 0; i < data.skins().size(); i++) {
      Skin skin = data.skins().get(i);
      optional("skin", i, "skeleton node", skin.skeleton(), data.nodes());
      for (int joint : skin.joints()) {
        require("skin", i, "joint node", joint, data.nodes().size());
      }
      Attribute matrices = skin.inverseBindMatrices();
      if (matrices != null
          && (matrices.components() != Transform.MATRIX_FLOATS
              || matrices.count() < skin.joints().size())) {
        throw new IllegalArgumentException(
            "skin "
                + i
                + " needs an inverse bind matrix for each of its "
                + skin.joints().size()
                + " joints, but has "
                + matrices);
      }
    }
    for (int i = 0; i < data.animations().size(); i++) {
      Animation animation = data.animations().get(i);
      for (Channel channel : animation.channels()) {
        require("animation", i, "sampler", channel.sampler(), animation.samplers().size());
        optional("animation", i, "node", channel.node(), data.nodes());
      }
    }
  }

  private static void checkAttributes(String place, List<Attribute> attributes, int count) {
    Set<String> names = new HashSet<>();
    for (Attribute attribute : attributes) {
      if (attribute.count() != count) {
        throw new IllegalArgumentException(
            place
                + "attribute counts differ: "
                + attribute.name()
                + " has "
                + attribute.count()
                + " elements, where the first attribute has "
                + count);
      }
      if (!names.add(attribute.name())) {
        throw new IllegalArgumentException(
            place + "attribute " + attribute.name() + " is given twice");
      }
    }
  }

  private static void optional(String kind, int owner, String target, int position, List<?> list) {
    if (position != -1) {
      require(kind, owner, target, position, list.size());
    }
  }

  static void require(String kind, int owner, String target, int position, int size) {
    if (position < 0 || position >= size) {
      throw new IllegalArgumentException(
          kind + " " + owner + " refers to " + target + " " + position + ", but there are " + size);
    }
  }
}
