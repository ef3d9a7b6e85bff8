package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.FbxRecord;
import dev.meshcache.loader.internal.importer.geometry.Faces;
import dev.meshcache.loader.internal.importer.geometry.Layer;
import dev.meshcache.loader.internal.importer.geometry.Layer.Per;
import dev.meshcache.loader.internal.importer.geometry.MeshBuilder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads a mesh's normals, tangents, texture coordinates and colours. */
final class MeshLayers {
  private final FbxObject geometry;
  private final int vertices;
  private final Faces faces;
  private final Losses losses;

  MeshLayers(FbxObject geometry, int vertices, Faces faces, Losses losses) {
    this.geometry = geometry;
    this.vertices = vertices;
    this.faces = faces;
    this.losses = losses;
  }

  /** Returns the names of the sets of texture coordinates that it added. */
  List<String> addTo(MeshBuilder builder) {
    Layer normals = first("Normal", "Normals");
    if (normals != null) {
      builder.normals(normals);
      Layer tangents = first("Tangent", "Tangents");
      Layer binormals = first("Binormal", "Binormals");
      if (tangents != null && binormals != null) {
        builder.tangents(tangents, binormals);
      }
    }
    List<String> uvSets = new ArrayList<>();
    for (FbxRecord element : elements("UV")) {
      Layer uvs = layer(element, "UV", "UVIndex", 2);
      if (uvs != null) {
        builder.uvs(uvs);
        uvSets.add(element.child("Name").text(0));
      }
    }
    for (FbxRecord element : elements("Color")) {
      Layer colors = layer(element, "Colors", "ColorIndex", 4);
      if (colors != null) {
        builder.colors(colors);
      }
    }
    return uvSets;
  }

  private @Nullable Layer first(String kind, String values) {
    List<FbxRecord> elements = elements(kind);
    if (elements.isEmpty()) {
      return null;
    }
    // Some writers spell the array without its plural.
    FbxRecord element = elements.get(0);
    String spelled = element.has(values) ? values : kind;
    return layer(element, spelled, (element.has(kind + "Index") ? kind : values) + "Index", 3);
  }

  private List<FbxRecord> elements(String kind) {
    String name = "LayerElement" + kind;
    List<FbxRecord> elements = new ArrayList<>();
    for (FbxRecord child : geometry.record().children()) {
      if (child.name().equals(name)) {
        elements.add(child);
      }
    }
    elements.sort(Comparator.comparingLong(element -> element.integer(0, 0)));
    return elements;
  }

  private @Nullable Layer layer(FbxRecord element, String array, String indexArray, int width) {
    DoubleValues values = new DoubleValues(element.child(array).doubles(), width);
    if (values.count() == 0) {
      return null;
    }
    boolean direct = element.child("ReferenceInformationType").text(0).equals("Direct");
    String mapping = element.child("MappingInformationType").text(0);
    // Some writers call values direct that only their indices can stretch over the mesh.
    boolean enough =
        values.count()
            >= (mapping.equals("ByPolygonVertex")
                ? faces.corners()
                : mapping.equals("ByPolygon") ? faces.count() : vertices);
    IntBuffer indices = direct && enough ? IntBuffer.allocate(0) : element.child(indexArray).ints();
    int given = indices.limit() > 0 ? indices.limit() : values.count();
    IntUnaryOperator lookUp =
        indices.limit() == 0 ? null : i -> i < indices.limit() ? indices.get(i) : -1;
    Per per =
        switch (mapping) {
          case "ByPolygonVertex" -> Per.CORNER;
          case "ByVertice", "ByVertex", "ByControlPoint", "AllSame" -> Per.VERTEX;
          // Some writers say this of values that are for corners.
          case "ByPolygon" -> given == faces.corners() ? Per.CORNER : Per.FACE;
          default -> null;
        };
    if (per == null) {
      losses.add("values that belong to no vertex or polygon are left out", array, geometry);
      return null;
    }
    if (mapping.equals("AllSame")) {
      int only = indices.limit() > 0 ? indices.get(0) : 0;
      return new Layer(values, per, i -> only);
    }
    int needed = per == Per.VERTEX ? vertices : per == Per.FACE ? faces.count() : faces.corners();
    if (given < needed || pointsPast(indices, values.count())) {
      losses.add("some corners lack their values", array, geometry);
    }
    return new Layer(values, per, lookUp);
  }

  /** A negative index is how a file says that a corner has no value. */
  private static boolean pointsPast(IntBuffer indices, int values) {
    for (int i = 0; i < indices.limit(); i++) {
      if (indices.get(i) >= values) {
        return true;
      }
    }
    return false;
  }
}
