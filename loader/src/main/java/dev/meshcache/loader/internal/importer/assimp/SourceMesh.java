package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.PrimitiveData;
import dev.meshcache.internal.natives.assimp.AssimpMesh;
import dev.meshcache.loader.internal.importer.geometry.Faces;
import dev.meshcache.loader.internal.importer.geometry.Layer;
import dev.meshcache.loader.internal.importer.geometry.MeshBuilder;
import dev.meshcache.loader.internal.importer.geometry.Values;
import dev.meshcache.loader.internal.importer.geometry.Workspace;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One of Assimp's meshes, with its morph targets. */
final class SourceMesh {
  final AssimpMesh mesh;
  final List<String> targetNames = new ArrayList<>();
  final List<Float> targetWeights = new ArrayList<>();
  private final SourceScene scene;
  private final List<AssimpMesh.Target> targets;

  SourceMesh(SourceScene scene, AssimpMesh mesh) {
    this.scene = scene;
    this.mesh = mesh;
    this.targets = mesh.targets();
    for (AssimpMesh.Target target : targets) {
      targetNames.add(target.name());
      // Assimp reports 1 for a target that is at rest.
      targetWeights.add(
          Float.isFinite(target.weight()) && target.weight() != 1 ? target.weight() : 0);
    }
  }

  boolean isEmpty() {
    AssimpMesh.Faces faces = mesh.faces();
    Values positions = vectors(mesh.positions());
    if (faces.count() > 0) {
      return IntStream.range(0, faces.count()).allMatch(face -> faces.size(face) == 0);
    }
    return IntStream.range(0, positions.count())
        .noneMatch(
            i -> Double.isFinite(positions.get(i, 0) + positions.get(i, 1) + positions.get(i, 2)));
  }

  int uvSets() {
    return mesh.uvSets().size();
  }

  /** Returns a primitive for each of triangles, lines and points that the mesh has. */
  List<PrimitiveData> build(@Nullable SkinConverter skinning) {
    Workspace workspace = new Workspace(scene.source, new ParserBudget(scene.source));
    Faces faces = faces(mesh.faces(), workspace);
    MeshBuilder builder =
        new MeshBuilder(workspace, vectors(mesh.positions()), faces)
            .named(scene.realName(mesh.name()))
            .normals(layer(mesh.normals()));
    if (mesh.tangents() != null && mesh.bitangents() != null) {
      builder.tangents(layer(mesh.tangents()), layer(mesh.bitangents()));
    }
    mesh.uvSets().forEach(set -> builder.uvs(layer(set)));
    for (ByteBuffer set : mesh.colorSets()) {
      builder.colors(Layer.perVertex(Values.ofFloats(set, 4, AssimpMesh.COLOR_BYTES)));
    }
    if (skinning != null) {
      builder.skin(skinning.influences(mesh, workspace));
    }
    for (AssimpMesh.Target target : targets) {
      if (target.vertexCount() == mesh.vertexCount() && target.positions() != null) {
        Layer normals = target.normals() == null ? null : layer(target.normals());
        builder.target(layer(target.positions()), normals, false);
      } else {
        scene.source.warn(
            "morph target \"" + target.name() + "\" does not fit its mesh, and moves nothing");
        builder.target(layer(null), null, true);
      }
    }
    return (faces.count() == 0 ? builder.buildCloud(-1) : builder.build()).primitives();
  }

  private static Faces faces(AssimpMesh.Faces from, Workspace workspace) {
    Faces faces = new Faces(workspace);
    for (int face = 0; face < from.count(); face++) {
      for (int corner = 0, size = from.size(face); corner < size; corner++) {
        faces.corner(from.index(face, corner));
      }
      faces.endPolygon(-1);
    }
    return faces;
  }

  private static Layer layer(@Nullable ByteBuffer data) {
    return Layer.perVertex(vectors(data));
  }

  private static Values vectors(@Nullable ByteBuffer data) {
    ByteBuffer bytes = data == null ? ByteBuffer.allocate(0) : data;
    return Values.ofFloats(bytes, 3, AssimpMesh.VECTOR_BYTES);
  }
}
