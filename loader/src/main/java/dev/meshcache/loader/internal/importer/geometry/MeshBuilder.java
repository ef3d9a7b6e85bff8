package dev.meshcache.loader.internal.importer.geometry;

import dev.meshcache.Geometry;
import dev.meshcache.PrimitiveData;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.loader.internal.importer.geometry.FaceGroups.Group;
import dev.meshcache.loader.internal.importer.polygon.Triangulator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Builds primitives from faces and their attributes: polygons become triangles, identical vertices
 * one, and values follow glTF's conventions. Nothing that it is given is copied or changed, and all
 * of it must be complete. A primitive lacks the attributes that none of its corners has.
 *
 * <pre>
 * Faces faces = new Faces(workspace);
 * faces.corner(0).corner(1).corner(2).endPolygon(material);
 * BuiltMesh mesh = new MeshBuilder(workspace, positions, faces).uvs(Layer.perCorner(uvs)).build();
 * </pre>
 */
public final class MeshBuilder {
  private final Workspace workspace;
  private final Values positions;
  private final Faces faces;
  private final FaceGroups groups;
  private final Origins origins = new Origins();
  private final List<LayerColumn> uvs = new ArrayList<>();
  private final List<LayerColumn> colors = new ArrayList<>();
  private final List<Target> targets = new ArrayList<>();
  private final Corner at = new Corner();
  private final Vector3d vector = new Vector3d();
  private List<Column> skinning = List.of();
  private List<Layer> tangents = List.of();
  private @Nullable Normals normals;
  private @Nullable Welder welder;
  private String ofName = "";
  private boolean movable;
  private boolean warnedOfDetail;

  private record LayerColumn(Layer layer, Column column) {}

  private record Target(Layer positions, @Nullable Layer normals, boolean relative) {}

  public MeshBuilder(Workspace workspace, Values positions, Faces faces) {
    this.workspace = workspace;
    this.positions = positions;
    this.faces = faces;
    this.groups = new FaceGroups(workspace, faces);
  }

  /** Sets the name by which messages know the mesh. */
  public MeshBuilder named(String name) {
    ofName = name.isEmpty() ? "" : " of mesh \"" + name + "\"";
    return this;
  }

  /** Lets a far-away mesh have an {@link BuiltMesh#origin}, which the caller puts in a node. */
  public MeshBuilder movable() {
    movable = true;
    return this;
  }

  /** Sets normals of any length. Those that are zero or lacking are taken from the faces. */
  public MeshBuilder normals(Layer layer) {
    normals = layer.isEmpty() ? null : new Normals(workspace, layer, positions, faces);
    return this;
  }

  /** Sets tangents, which a primitive keeps if it has normals and every corner has a tangent. */
  public MeshBuilder tangents(Layer tangent, Layer bitangent) {
    tangents = List.of(tangent, bitangent);
    return this;
  }

  /** Adds a set of texture coordinates whose V starts at the bottom. */
  public MeshBuilder uvs(Layer layer) {
    uvs.add(new LayerColumn(layer, Columns.uvs(uvs.size(), layer)));
    return this;
  }

  /** Adds a set of colours, with or without alpha. A corner that has none is white. */
  public MeshBuilder colors(Layer layer) {
    colors.add(new LayerColumn(layer, Columns.colors(colors.size(), layer)));
    return this;
  }

  /** Sets the joints and weights, which are for as many vertices as there are positions. */
  public MeshBuilder skin(Influences influences) {
    skinning = influences.columns();
    return this;
  }

  /**
   * Adds a morph target. A corner without a value stays as it is, so a layer can be sparse.
   *
   * @param relative whether the values are displacements already
   */
  public MeshBuilder target(Layer movedPositions, @Nullable Layer movedNormals, boolean relative) {
    targets.add(new Target(movedPositions, movedNormals, relative));
    return this;
  }

  /** Builds a mesh of all faces. */
  public BuiltMesh build() {
    return build(0, faces.count());
  }

  /**
   * Builds a mesh of a range of faces, with a primitive for each material's triangles, lines and
   * points. Many meshes that share their positions should share a builder too.
   *
   * @throws IllegalArgumentException if a corner's position is not there or not finite
   */
  public BuiltMesh build(int fromFace, int toFace) {
    if (welder == null) {
      requireVertices();
      welder = new Welder(workspace, positions.count());
    }
    Vector3dc origin = origin(faces.start(fromFace), faces.start(toFace));
    boolean hurried = workspace.triangulator.hurried();
    boolean crossed = workspace.triangulator.crossed();
    List<PrimitiveData> primitives = new ArrayList<>();
    for (Group group : groups.of(fromFace, toFace)) {
      PrimitiveMode mode = Faces.mode(group.kind);
      Welder into = welder;
      into.start(layout(origin, mode, group::anyCorner), group.corners);
      group.anyFace(face -> add(face, mode, into));
      if (!into.isEmpty()) {
        workspace.admitPrimitive();
        primitives.add(new PrimitiveData(into.finish(mode), Faces.material(group.kind)));
      }
    }
    if (!crossed && workspace.triangulator.crossed()) {
      workspace.source.warn("a polygon" + ofName + " crosses itself, so its triangles overlap");
    }
    if (!hurried && workspace.triangulator.hurried()) {
      workspace.source.warn("a polygon" + ofName + " is so intricate that its triangles overlap");
    }
    return new BuiltMesh(primitives, origin);
  }

  /** Builds a point of each position, without indices. Its layers must be per vertex. */
  public BuiltMesh buildCloud(int material) {
    origins.clear();
    int kept = 0;
    for (int vertex = 0; vertex < positions.count(); vertex++) {
      // Scanners write NaN where they saw nothing.
      if (Vectors.fitsFloats(Vectors.get(positions, vertex, vector))) {
        origins.add(vector);
        kept++;
      }
    }
    if (kept < positions.count()) {
      int skipped = positions.count() - kept;
      workspace.source.warn("skipped " + skipped + " points that have no position");
    }
    if (kept == 0) {
      return new BuiltMesh(List.of(), Origins.ZERO);
    }
    Vector3dc origin = movable ? origins.choose() : Origins.ZERO;
    warnOfLostDetail(origin, 0, positions.count(), vertex -> vertex);
    VertexLayout layout = layout(origin, PrimitiveMode.POINTS, this::anyPoint);
    boolean all = kept == positions.count();
    at.vertex = -1;
    Consumer<int[]> rows =
        row -> {
          do {
            at.vertex++;
          } while (!all && !Vectors.fitsFloats(Vectors.get(positions, at.vertex, vector)));
          layout.readVertex(at, row);
        };
    Geometry cloud =
        layout.streams(workspace.source, kept, rows).mode(PrimitiveMode.POINTS).build();
    return new BuiltMesh(List.of(new PrimitiveData(cloud, material)), origin);
  }

  private boolean anyPoint(Predicate<Corner> test) {
    for (at.vertex = 0; at.vertex < positions.count(); at.vertex++) {
      if (test.test(at)) {
        return true;
      }
    }
    return false;
  }

  private void requireVertices() {
    for (int corner = 0; corner < faces.corners(); corner++) {
      int vertex = faces.vertex(corner);
      if (vertex < 0 || vertex >= positions.count()) {
        int face = 0;
        while (face < faces.count() && faces.start(face + 1) <= corner) {
          face++;
        }
        String place = "face " + face + ofName;
        throw new IllegalArgumentException(
            place + " refers to vertex " + vertex + ", but there are " + positions.count());
      }
    }
  }

  private Vector3dc origin(int fromCorner, int toCorner) {
    origins.clear();
    for (int corner = fromCorner; corner < toCorner; corner++) {
      int vertex = faces.vertex(corner);
      if (!Vectors.fitsFloats(Vectors.get(positions, vertex, vector))) {
        throw new IllegalArgumentException(
            "vertex " + vertex + ofName + " has a coordinate that is not a finite number");
      }
      origins.add(vector);
    }
    Vector3dc origin = movable ? origins.choose() : Origins.ZERO;
    warnOfLostDetail(origin, fromCorner, toCorner, faces::vertex);
    return origin;
  }

  private void warnOfLostDetail(Vector3dc origin, int from, int to, IntUnaryOperator vertexOf) {
    if (!warnedOfDetail && origins.losesDetail(origin, positions, from, to, vertexOf)) {
      warnedOfDetail = true;
      workspace.source.warn(
          "vertices" + ofName + " lose detail: they lie too far out for 32-bit floats");
    }
  }

  /** Gives the welder a face's corners. Returns false, so that the next face follows. */
  private boolean add(int face, PrimitiveMode mode, Welder into) {
    int first = faces.start(face);
    int size = faces.start(face + 1) - first;
    if (mode == PrimitiveMode.LINES) {
      for (int i = 1; i < 2 * size - 1; i++) {
        into.add(at.moveTo(faces, face, first + i / 2));
      }
    } else if (mode == PrimitiveMode.POINTS || size == 3) {
      for (int i = 0; i < size; i++) {
        into.add(at.moveTo(faces, face, first + i));
      }
    } else {
      Triangulator triangulator = workspace.triangulator;
      triangulator.clear();
      for (int corner = first; corner < first + size; corner++) {
        if (faces.startsHole(corner)) {
          triangulator.startHole();
        }
        Vectors.get(positions, faces.vertex(corner), vector);
        triangulator.add(vector.x, vector.y, vector.z);
      }
      for (int i = 0, end = 3 * triangulator.split(); i < end; i++) {
        into.add(at.moveTo(faces, face, first + triangulator.corner(i)));
      }
    }
    return false;
  }

  /** Chooses a primitive's attributes, given a way to ask whether any corner passes a test. */
  private VertexLayout layout(
      Vector3dc origin, PrimitiveMode mode, Predicate<Predicate<Corner>> any) {
    List<Column> columns = new ArrayList<>(List.of(Columns.positions(positions, origin)));
    Normals lit = normals != null && any.test(hasNormal(normals.given, mode)) ? normals : null;
    if (lit != null) {
      columns.add(Columns.normals(lit));
      // A renderer makes better tangents than we could guess.
      if (!tangents.isEmpty() && !any.test(c -> !Vectors.unit(tangents.get(0).vector(c, vector)))) {
        columns.add(Columns.tangents(lit, tangents.get(0), tangents.get(1)));
      }
    }
    for (List<LayerColumn> sets : List.of(uvs, colors)) {
      int count = sets.size();
      while (count > 0 && !isUsed(sets.get(count - 1).layer(), any)) {
        count--;
      }
      sets.subList(0, count).forEach(set -> columns.add(set.column()));
    }
    columns.addAll(skinning);
    List<List<Column>> moved = new ArrayList<>();
    for (Target target : targets) {
      Column shift = Columns.movedPositions(target.positions, target.relative ? null : positions);
      moved.add(
          lit == null || target.normals == null
              ? List.of(shift)
              : List.of(shift, Columns.movedNormals(target.normals, target.relative ? null : lit)));
    }
    return new VertexLayout(columns, moved);
  }

  /** Only polygons can make up for normals that are zero. */
  private Predicate<Corner> hasNormal(Layer layer, PrimitiveMode mode) {
    return mode == PrimitiveMode.TRIANGLES
        ? hasValue(layer)
        : corner -> Vectors.unit(layer.vector(corner, vector));
  }

  private static boolean isUsed(Layer layer, Predicate<Predicate<Corner>> any) {
    return !layer.isEmpty() && any.test(hasValue(layer));
  }

  private static Predicate<Corner> hasValue(Layer layer) {
    return corner -> layer.element(corner) >= 0;
  }
}
