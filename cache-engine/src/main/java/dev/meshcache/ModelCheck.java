package dev.meshcache;

import dev.meshcache.internal.format.Document;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.LooseEntry;
import dev.meshcache.internal.tree.TreeCheck;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Checks what checksums cannot: that bytes which this process did not write describe a model that
 * {@link ModelData} would have accepted. Any runtime exception means that they do not.
 */
final class ModelCheck {
  private record Placed(ModelData data) implements TreeCheck.Scene {
    @Override
    public int mesh(int node) {
      require(
          node >= 0 && node < data.nodes().size() && data.nodes().get(node).mesh() >= 0,
          "a ray tree places a node that has no mesh");
      return data.nodes().get(node).mesh();
    }

    @Override
    public int instances(int node) {
      List<Attribute> instances = data.nodes().get(node).instances();
      return instances.isEmpty() ? 0 : instances.get(0).count();
    }

    @Override
    public int triangles(int mesh, int primitive) {
      List<PrimitiveData> all = data.meshes().get(mesh).primitives();
      require(primitive >= 0 && primitive < all.size(), "a ray tree's primitive does not exist");
      return GeometryTriangles.count(all.get(primitive).geometry());
    }
  }

  private ModelCheck() {}

  static void check(Entry entry) {
    try {
      if (entry.isTexture()) {
        checkTexture(LooseEntry.fenced(entry));
      } else {
        checkModel(LooseEntry.fenced(entry));
      }
    } catch (StoreException e) {
      // A decoder that cannot be loaded says nothing about the entry, which a repair must keep.
      if (e.getCause() instanceof LinkageError missing) {
        throw missing;
      }
      throw e;
    }
  }

  private static void checkTexture(Entry entry) {
    require(entry.links().isEmpty(), "a texture has links");
    Document document = new Document(entry, ModelInternals.TRANSLATOR);
    require(
        document.count(Document.IMAGES) == 1 && new Pixels(entry).byteSize() > 0,
        "a texture has no levels");
    document.checkRecords();
  }

  private static void checkModel(Entry entry) {
    Model model = new Model(entry);
    model.document().checkRecords();
    model.decodeAll();
    Set<Integer> checked = new HashSet<>();
    for (Mesh mesh : model.meshes()) {
      for (Primitive primitive : mesh.primitives()) {
        check(primitive.geometry(), checked);
        primitive.geometry().lods().forEach(lod -> check(lod.geometry(), checked));
      }
    }
    ModelData data = model.toData();
    require(
        data.attachmentNames().equals(model.attachmentNames()), "its attachments are out of order");
    Hierarchy tree = data.hierarchy();
    float[] matrix = new float[Transform.MATRIX_FLOATS];
    for (Node node : model.nodes()) {
      require(node.isLinkedAs(tree), "its nodes are linked wrongly");
      node.worldTransform(matrix, 0);
    }
    TreeCheck.check(model.document(), new Placed(data));
  }

  private static void check(Geometry geometry, Set<Integer> checked) {
    if (checked.add(geometry.position())) {
      Validation.check(geometry);
      require(
          !geometry.attributes().isEmpty() || geometry.vertexCount() == 0,
          "a geometry has no attributes");
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
