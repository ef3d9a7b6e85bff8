package dev.meshcache.loader.internal.importer.assimp;

import static dev.meshcache.internal.natives.assimp.AssimpMesh.COLOR_BYTES;
import static dev.meshcache.internal.natives.assimp.AssimpMesh.VECTOR_BYTES;

import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.natives.assimp.AssimpMesh;
import dev.meshcache.loader.internal.importer.text.GrowingBuffer;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** One of Assimp's meshes, brought to glTF's conventions in Assimp's own memory. */
final class SourceMesh {

  private static final float UNIT_TOLERANCE = 1e-4f;

  final AssimpMesh mesh;
  final int vertices;
  final List<String> targetNames = new ArrayList<>();
  final List<Float> targetWeights = new ArrayList<>();
  private final SourceScene scene;
  private final Map<PrimitiveMode, IntBuffer> corners = new LinkedHashMap<>();
  private final List<VertexColumn> columns = new ArrayList<>();
  private final List<List<VertexColumn>> targets = new ArrayList<>();
  private final BitSet withoutNormal = new BitSet();
  private final Scratch scratch = Scratch.forJob();
  private final boolean cloud;
  private int uvSets;

  SourceMesh(SourceScene scene, AssimpMesh mesh, List<SourceTarget> morphTargets) {
    this.scene = scene;
    this.mesh = mesh;
    this.vertices = mesh.vertexCount();
    AssimpMesh.Faces faces = mesh.faces();
    cloud = faces.count() == 0;
    VertexColumn positions = vectors("POSITION", mesh.positions());
    if (positions == null) {
      return;
    }
    columns.add(positions);
    if (cloud) {
      corners.put(PrimitiveMode.POINTS, finitePoints(positions));
    } else {
      corners.put(PrimitiveMode.TRIANGLES, FaceCorners.of(faces, 3));
      corners.put(PrimitiveMode.LINES, FaceCorners.of(faces, 2));
      corners.put(PrimitiveMode.POINTS, FaceCorners.of(faces, 1));
      corners.values().forEach(used -> requireFinite(positions, used));
    }
    corners.values().removeIf(used -> used.limit() == 0);
    Vector3f position = new Vector3f();
    for (int vertex = 0; vertex < vertices; vertex++) {
      positions.set(vertex, positions.get(vertex, position));
    }
    VertexColumn normals = vectors("NORMAL", mesh.normals());
    if (normals != null) {
      mendNormals(positions, normals);
      addTangents(normals);
    }
    addTextureCoordinates();
    addColors();
    for (SourceTarget target : morphTargets) {
      addTarget(target, positions, normals);
    }
  }

  boolean isEmpty() {
    return corners.isEmpty();
  }

  int uvSets() {
    return uvSets;
  }

  /** Returns a geometry for each of triangles, lines and points that the mesh has. */
  List<Geometry> geometries(List<VertexColumn> skinning) {
    List<Geometry> geometries = new ArrayList<>();
    corners.forEach(
        (mode, used) -> {
          boolean lit = mode == PrimitiveMode.TRIANGLES || hasNormals(used);
          List<VertexColumn> all = new ArrayList<>(lit ? columns : unlit(columns));
          all.addAll(skinning);
          Welder welder =
              new Welder(
                  scene.source,
                  all,
                  lit ? targets : targets.stream().map(SourceMesh::unlit).toList());
          geometries.add(
              cloud ? welder.select(mode, used).build() : welder.weld(mode, used, vertices));
        });
    return geometries;
  }

  private boolean hasNormals(IntBuffer used) {
    return IntStream.range(0, used.limit()).anyMatch(i -> !withoutNormal.get(used.get(i)));
  }

  private static List<VertexColumn> unlit(List<VertexColumn> all) {
    return all.stream().filter(c -> !c.name.equals("NORMAL") && !c.name.equals("TANGENT")).toList();
  }

  /** Scanners write NaN where they saw nothing. */
  private IntBuffer finitePoints(VertexColumn positions) {
    GrowingBuffer points = new GrowingBuffer(0);
    Vector3f point = new Vector3f();
    for (int vertex = 0; vertex < vertices; vertex++) {
      if (positions.get(vertex, point).isFinite()) {
        points.int32(vertex);
      }
    }
    IntBuffer kept = points.bytes().asIntBuffer();
    if (kept.limit() < vertices) {
      scene.source.warn("skipped " + (vertices - kept.limit()) + " points that have no position");
    }
    return kept;
  }

  private void requireFinite(VertexColumn positions, IntBuffer used) {
    Vector3f position = new Vector3f();
    for (int i = 0; i < used.limit(); i++) {
      if (!positions.get(used.get(i), position).isFinite()) {
        throw new IllegalArgumentException(
            "vertex "
                + used.get(i)
                + " of mesh \""
                + scene.realName(mesh.name())
                + "\" has a coordinate that is not a finite number");
      }
    }
  }

  /** Gives every normal unit length, and takes those that are missing from the triangles. */
  private void mendNormals(VertexColumn positions, VertexColumn normals) {
    Vector3f normal = new Vector3f();
    for (int vertex = 0; vertex < vertices; vertex++) {
      withoutNormal.set(vertex, !unit(normals.get(vertex, normal)));
      normals.set(vertex, withoutNormal.get(vertex) ? normal.zero() : normal);
    }
    IntBuffer triangles = corners.getOrDefault(PrimitiveMode.TRIANGLES, IntBuffer.allocate(0));
    Vector3f origin = new Vector3f();
    Vector3f face = new Vector3f();
    for (int i = 0; i < triangles.limit() && !withoutNormal.isEmpty(); i++) {
      int vertex = triangles.get(i);
      if (withoutNormal.get(vertex)) {
        int first = i - i % 3;
        positions.get(triangles.get(first), origin);
        positions.get(triangles.get(first + 1), face).sub(origin);
        face.cross(positions.get(triangles.get(first + 2), normal).sub(origin));
        normals.set(vertex, normals.get(vertex, normal).add(face));
      }
    }
    withoutNormal.stream()
        .forEach(v -> normals.set(v, unit(normals.get(v, normal)) ? normal : normal.set(0, 1, 0)));
    columns.add(normals);
  }

  private void addTangents(VertexColumn normals) {
    VertexColumn tangents = vectors("", mesh.tangents());
    VertexColumn bitangents = vectors("", mesh.bitangents());
    if (tangents == null || bitangents == null) {
      return;
    }
    ByteBuffer bytes = scratch.allocate((int) Math.min(16L * vertices, Integer.MAX_VALUE));
    VertexColumn signed =
        new VertexColumn("TANGENT", ComponentType.FLOAT, 4, bytes, 4 * Float.BYTES);
    Vector3f tangent = new Vector3f();
    Vector3f cross = new Vector3f();
    for (int vertex = 0; vertex < vertices; vertex++) {
      if (!unit(tangents.get(vertex, tangent))) {
        // A renderer makes better tangents than we could guess.
        return;
      }
      signed.set(vertex, tangent);
      normals.get(vertex, cross).cross(tangent);
      signed.set(vertex, 3, cross.dot(bitangents.get(vertex, tangent)) < 0 ? -1 : 1);
    }
    columns.add(signed);
  }

  private void addTextureCoordinates() {
    for (ByteBuffer set : mesh.uvSets()) {
      VertexColumn uvs = VertexColumn.ofFloats("TEXCOORD_" + uvSets++, 2, set, VECTOR_BYTES);
      for (int vertex = 0; vertex < vertices; vertex++) {
        uvs.set(vertex, 0, uvs.get(vertex, 0));
        uvs.set(vertex, 1, 1 - uvs.get(vertex, 1));
      }
      columns.add(uvs);
    }
  }

  private void addColors() {
    int sets = 0;
    for (ByteBuffer set : mesh.colorSets()) {
      VertexColumn colors = VertexColumn.ofFloats("COLOR_" + sets++, 4, set, COLOR_BYTES);
      float color = fullScale(colors, 0, 3);
      float alpha = fullScale(colors, 3, 4);
      for (int vertex = 0; vertex < vertices; vertex++) {
        for (int i = 0; i < 4; i++) {
          colors.set(
              vertex, i, MaterialConverter.clamp(colors.get(vertex, i) / (i < 3 ? color : alpha)));
        }
      }
      columns.add(colors);
    }
  }

  /** Some writers give colours from 0 to 255 where 0 to 1 is meant. Those are whole numbers. */
  private float fullScale(VertexColumn colors, int from, int to) {
    boolean large = false;
    for (int vertex = 0; vertex < vertices; vertex++) {
      for (int i = from; i < to; i++) {
        float value = colors.get(vertex, i);
        if (value != Math.rint(value)) {
          return 1;
        }
        large |= value > 1;
      }
    }
    return large ? 255 : 1;
  }

  private void addTarget(
      SourceTarget target, VertexColumn positions, @Nullable VertexColumn normals) {
    VertexColumn moved =
        target.vertices() == vertices ? vectors("POSITION", target.positions()) : null;
    if (moved == null) {
      scene.source.warn(
          "morph target \"" + target.name() + "\" does not fit its mesh, and moves nothing");
      ByteBuffer zeros = ByteBuffer.allocate(VECTOR_BYTES);
      targets.add(List.of(new VertexColumn("POSITION", ComponentType.FLOAT, 3, zeros, 0)));
    } else {
      VertexColumn turned = vectors("NORMAL", target.normals());
      VertexColumn offsets =
          target.relative() ? difference(moved, null) : difference(moved, positions);
      targets.add(
          normals == null || turned == null
              ? List.of(offsets)
              : List.of(offsets, difference(turned, target.relative() ? null : normals)));
    }
    targetNames.add(target.name());
    targetWeights.add(Float.isFinite(target.weight()) ? target.weight() : 0);
  }

  /** Returns a copy, because meshes may share a target. */
  private VertexColumn difference(VertexColumn target, @Nullable VertexColumn base) {
    ByteBuffer bytes = scratch.allocate(vertices * VECTOR_BYTES);
    VertexColumn result =
        new VertexColumn(target.name, ComponentType.FLOAT, 3, bytes, VECTOR_BYTES);
    for (int vertex = 0; vertex < vertices; vertex++) {
      for (int i = 0; i < 3; i++) {
        result.set(vertex, i, target.get(vertex, i) - (base == null ? 0 : base.get(vertex, i)));
      }
    }
    return result;
  }

  private static @Nullable VertexColumn vectors(String name, @Nullable ByteBuffer data) {
    return data == null ? null : VertexColumn.ofFloats(name, 3, data, VECTOR_BYTES);
  }

  /** Scales a vector to unit length unless it has that already; false if it has no direction. */
  private static boolean unit(Vector3f vector) {
    double length = Vector3d.length(vector.x, vector.y, vector.z);
    if (Math.abs(length - 1) > UNIT_TOLERANCE) {
      vector.set(vector.x / length, vector.y / length, vector.z / length);
    }
    return length > 0 && vector.isFinite();
  }
}
