package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.FbxRecord;
import dev.meshcache.loader.internal.importer.geometry.BuiltMesh;
import dev.meshcache.loader.internal.importer.geometry.Faces;
import dev.meshcache.loader.internal.importer.geometry.Influences;
import dev.meshcache.loader.internal.importer.geometry.MeshBuilder;
import dev.meshcache.loader.internal.importer.geometry.Workspace;
import java.nio.IntBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mesh or a line, built once however many nodes show it.
 *
 * @param built its primitives, whose materials are positions in a node's list of them
 * @param uvSets the names of its sets of texture coordinates
 */
record FbxGeometry(
    BuiltMesh built, List<String> uvSets, BlendShapes shapes, @Nullable FbxSkin skin) {
  private static final int MAX_SLOT = 1 << 24;

  /** What reading any geometry needs. */
  record Reader(
      FbxDocument document,
      Hierarchy hierarchy,
      BindPoses poses,
      Workspace workspace,
      Losses losses) {
    /** Takes the first node that shows the geometry. */
    FbxGeometry read(FbxObject geometry, SceneNode shown) {
      FbxRecord record = geometry.record();
      boolean line = geometry.kind().equals("Line");
      DoubleValues positions =
          new DoubleValues(record.child(line ? "Points" : "Vertices").doubles(), 3);
      int vertices = positions.count();
      Faces faces = faces(record, line, vertices);
      MeshBuilder builder =
          new MeshBuilder(workspace, positions, faces)
              .named(geometry.name().isEmpty() ? shown.model.name() : geometry.name())
              .movable();
      List<String> uvSets = new MeshLayers(geometry, vertices, faces, losses).addTo(builder);
      BlendShapes shapes = new BlendShapes(document, geometry, losses);
      shapes.addTo(builder, workspace, vertices, faces.corners());
      FbxSkin skin = null;
      for (FbxObject deformer : geometry.parts("Deformer")) {
        if (deformer.kind().equals("Skin") && skin == null) {
          skin = skin(geometry, deformer, shown, builder, vertices);
        } else if (deformer.kind().equals("Skin")) {
          losses.add("of a mesh's skins only the first is kept", geometry);
        } else if (deformer.kind().equals("VertexCacheDeformer")) {
          losses.add("vertex caches are not read", geometry);
        } else if (!deformer.kind().equals("BlendShape")) {
          losses.add("deformers of an unknown kind are left out", geometry);
        }
      }
      return new FbxGeometry(builder.build(), uvSets, shapes, skin);
    }

    private @Nullable FbxSkin skin(
        FbxObject geometry, FbxObject deformer, SceneNode shown, MeshBuilder to, int vertices) {
      FbxSkin skin = new FbxSkin(geometry, hierarchy, poses, losses);
      Influences influences = new Influences(workspace, vertices);
      if (!skin.read(deformer, shown, influences, vertices)) {
        return null;
      }
      to.skin(influences);
      return skin;
    }

    /** The last corner of each face is written as its complement. */
    private Faces faces(FbxRecord record, boolean line, int vertices) {
      Faces faces = new Faces(workspace);
      IntBuffer corners = record.child(line ? "PointsIndex" : "PolygonVertexIndex").ints();
      FbxRecord materials = record.child("LayerElementMaterial");
      IntBuffer slots = materials.child("Materials").ints();
      String mapping = materials.child("MappingInformationType").text(0);
      int lastSlot = mapping.equals("AllSame") ? 0 : slots.limit() - 1;
      boolean byCorner = mapping.equals("ByPolygonVertex") && slots.limit() == corners.limit();
      for (int i = 0; i < corners.limit(); i++) {
        int corner = corners.get(i);
        faces.corner(corner < 0 ? ~corner : corner);
        if (corner < 0 || i == corners.limit() - 1) {
          int slot =
              slots.limit() == 0 ? 0 : slots.get(Math.min(byCorner ? i : faces.count(), lastSlot));
          slot = slot < 0 || slot > MAX_SLOT ? -1 : slot;
          if (line) {
            faces.endLine(slot);
          } else {
            faces.endPolygon(slot);
          }
        }
      }
      if (corners.limit() == 0 && vertices > 0) {
        for (int vertex = 0; vertex < vertices; vertex++) {
          faces.corner(vertex);
        }
        faces.endPoints(0);
      }
      return faces;
    }
  }
}
