package dev.meshcache.loader.internal.export;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.Mesh;
import dev.meshcache.Model;
import dev.meshcache.Primitive;
import dev.meshcache.PrimitiveMode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes meshes. glTF has no empty accessor, primitive or mesh, so those are left out. */
final class MeshJson {
  private final JsonOut out;
  private final BinaryChunk binary;
  private final List<Mesh> meshes = new ArrayList<>();
  private final int[] positions;

  MeshJson(Model model, JsonOut out, BinaryChunk binary) {
    this.out = out;
    this.binary = binary;
    this.positions = new int[model.meshes().size()];
    for (Mesh mesh : model.meshes()) {
      int drawn = drawn(mesh).size();
      positions[mesh.index()] = drawn == 0 ? -1 : meshes.size();
      if (drawn > 0) {
        meshes.add(mesh);
      }
      if (drawn == 0 || drawn < mesh.primitives().size()) {
        out.changed("empty primitives and meshes are left out");
      }
    }
  }

  /** Returns a mesh's position in the file, or -1. */
  int position(@Nullable Mesh mesh) {
    return mesh == null ? -1 : positions[mesh.index()];
  }

  /** Returns the attributes that an accessor can hold. */
  List<Attribute> writable(List<Attribute> attributes) {
    List<Attribute> kept = new ArrayList<>();
    for (Attribute attribute : attributes) {
      if (Block.shape(attribute.components()) == null) {
        out.changed(
            "attribute "
                + attribute.name()
                + " is left out: glTF has no element of "
                + attribute.components()
                + " numbers");
      } else if (attribute.count() > 0) {
        kept.add(attribute);
      }
    }
    return kept;
  }

  void write() throws IOException {
    out.objects(
        "meshes",
        meshes,
        mesh -> {
          out.objects("primitives", drawn(mesh), this::primitive);
          out.numbers("weights", mesh.weights());
          out.metadata(mesh.metadata());
        });
  }

  private List<Primitive> drawn(Mesh mesh) {
    List<Primitive> drawn = new ArrayList<>();
    for (Primitive primitive : mesh.primitives()) {
      Geometry geometry = primitive.geometry();
      if (!writable(geometry.attributes()).isEmpty()
          && (!geometry.isIndexed() || geometry.indexCount() > 0)) {
        drawn.add(primitive);
      }
    }
    return drawn;
  }

  private void primitive(Primitive primitive) throws IOException {
    Geometry geometry = primitive.geometry();
    out.object("attributes", geometry.attributes(), this::attributes);
    if (geometry.isIndexed()) {
      Block indices = Block.ofIndices(geometry);
      out.integer("indices", binary.accessor(indices));
      if (indices.isWidened()) {
        out.changed("16-bit indices that include 65,535 are written as 32-bit");
      }
    }
    out.integer("mode", geometry.mode().glConstant(), PrimitiveMode.TRIANGLES.glConstant());
    out.integer("material", primitive.materialIndex(), -1);
    out.objects("targets", geometry.morphTargets(), target -> attributes(target.attributes()));
    out.metadata(primitive.metadata());
  }

  private void attributes(List<Attribute> attributes) throws IOException {
    for (Attribute attribute : writable(attributes)) {
      Block.Role role =
          attribute.name().equals("POSITION") ? Block.Role.POSITIONS : Block.Role.VERTICES;
      out.integer(attribute.name(), binary.accessor(Block.of(attribute, role)));
      if (isQuantized(attribute)) {
        out.require("KHR_mesh_quantization");
      }
    }
  }

  private static boolean isQuantized(Attribute attribute) {
    ComponentType type = attribute.componentType();
    if (attribute.name().startsWith("TEXCOORD_")) {
      boolean unsigned =
          type == ComponentType.UNSIGNED_BYTE || type == ComponentType.UNSIGNED_SHORT;
      return type != ComponentType.FLOAT && !(unsigned && attribute.normalized());
    }
    return type != ComponentType.FLOAT
        && Set.of("POSITION", "NORMAL", "TANGENT").contains(attribute.name());
  }
}
