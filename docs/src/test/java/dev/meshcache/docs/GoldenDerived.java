package dev.meshcache.docs;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.SceneData;
import dev.meshcache.Transform;
import dev.meshcache.loader.Processor;
import dev.meshcache.query.Hit;
import dev.meshcache.query.Raycaster;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.SceneTriangles;
import dev.meshcache.testing.SceneTriangles.Placed;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The attachments and ray trees in the golden stores, from version 6 on. */
final class GoldenDerived implements Processor {
  private static final int RAYS = 5;

  static ByteBuffer note() {
    return StandardCharsets.UTF_8.encode("golden");
  }

  /** Returns bytes that are worth compressing. */
  static ByteBuffer grid() {
    return StandardCharsets.UTF_8.encode("0123456789".repeat(200));
  }

  @Override
  public String id() {
    return "golden/1";
  }

  /** Also adds a mesh with both widths of indices, as instances of which one is mirrored. */
  @Override
  public ModelData process(ModelData model) {
    Geometry strip = Meshes.strip(90, 1);
    MeshData both =
        MeshData.of("both", part(strip, IndexType.UINT16, 0), part(strip, IndexType.UINT32, 45));
    List<Attribute> copies =
        List.of(
            Attribute.ofFloats("TRANSLATION", 3, new float[] {0, 0, 0, 4, 0, 0, 0, 0, 4}),
            Attribute.ofFloats("SCALE", 3, new float[] {1, 1, 1, -1, 1, 1, 1, 2, 1}));
    float[] turn = {0, 0.6f, 0, 0.8f};
    Transform turned = Transform.of(new float[] {-20, 2, 3}, turn, new float[] {2, 2, 2});
    int mesh = model.meshes().size();
    NodeData node = new NodeData(Metadata.NONE, turned, mesh, -1, -1, List.of(), List.of(), copies);
    List<Integer> roots = plus(model.scenes().get(0).roots(), model.nodes().size());
    return model.toBuilder()
        .meshes(plus(model.meshes(), both))
        .nodes(plus(model.nodes(), node))
        .scenes(List.of(new SceneData(Metadata.NONE, roots)))
        .attachment("note", note())
        .attachment("grid", grid())
        .build();
  }

  private static <T> List<T> plus(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }

  private static PrimitiveData part(Geometry strip, IndexType type, int first) {
    int[] indices = new int[45];
    for (int i = 0; i < indices.length; i++) {
      indices[i] = strip.index(first + i);
    }
    return new PrimitiveData(strip.toBuilder().indices(type, indices).build(), -1);
  }

  /** Returns the models that this has processed, all of which have ray trees. */
  static List<String> keys(ModelStore store) {
    return store.keys().stream()
        .filter(key -> !store.require(key).attachmentNames().isEmpty())
        .toList();
  }

  /** Returns a line for each of a few rays at each model, with what it hits. */
  static List<String> rays(ModelStore store) {
    List<String> lines = new ArrayList<>();
    for (String key : keys(store)) {
      Model model = store.require(key);
      Raycaster rays = Raycaster.of(model);
      List<Placed> triangles = List.copyOf(SceneTriangles.of(model).values());
      for (int i = 0; i < RAYS; i++) {
        double[][] corners = triangles.get(i * triangles.size() / RAYS).corners();
        lines.add(cast(rays, corners) + " " + key);
      }
    }
    return lines;
  }

  private static String cast(Raycaster rays, double[][] corners) {
    double[] at = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      at[axis] = 0.5 * corners[0][axis] + 0.3 * corners[1][axis] + 0.2 * corners[2][axis];
    }
    Hit hit = new Hit();
    if (!rays.cast(at[0] + 2, at[1] + 3, at[2] + 6, -2, -3, -6, 8, hit)) {
      return "a miss";
    }
    return String.format(
        Locale.ROOT,
        "node %d instance %d primitive %d triangle %d distance %.3f u %.3f v %.3f",
        hit.node(),
        hit.instance(),
        hit.primitive(),
        hit.triangle(),
        hit.distance(),
        hit.u(),
        hit.v());
  }
}
