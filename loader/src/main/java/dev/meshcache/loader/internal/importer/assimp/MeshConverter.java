package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Skin;
import dev.meshcache.internal.natives.assimp.AssimpMesh;
import dev.meshcache.loader.internal.importer.assimp.NodeTree.DraftNode;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.text.JsonQuoting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/**
 * Makes glTF's meshes and skins. Assimp gives a node one mesh for each material; they become the
 * primitives of one mesh, as far as they can share a skin and morph targets.
 */
final class MeshConverter {
  final List<MeshData> meshes = new ArrayList<>();
  final List<Skin> skins = new ArrayList<>();
  private final SourceScene scene;
  private final NodeTree tree;
  private final MaterialConverter materials;
  private final List<AssimpMesh> imported;
  private final Map<Integer, SourceMesh> sources = new HashMap<>();
  private final Map<List<Integer>, List<Group>> groupsOf = new HashMap<>();

  private static final class Group {
    final List<SourceMesh> members = new ArrayList<>();
    final @Nullable SkinConverter skinning;
    int mesh;

    Group(@Nullable SkinConverter skinning) {
      this.skinning = skinning;
    }

    boolean adopt(SourceMesh source) {
      boolean fits =
          (members.isEmpty() || members.get(0).targetNames.equals(source.targetNames))
              && (skinning == null
                  ? source.mesh.bones().isEmpty()
                  : !source.mesh.bones().isEmpty() && skinning.adopt(source.mesh));
      return fits && members.add(source);
    }
  }

  MeshConverter(SourceScene scene, NodeTree tree, MaterialConverter materials) {
    this.scene = scene;
    this.tree = tree;
    this.materials = materials;
    this.imported = scene.parsed.meshes();
    LimitChecks.count(scene.source, imported.size(), "meshes");
  }

  /** Gives a node its mesh, and children for the meshes that cannot be part of that. */
  void attach(DraftNode node) {
    DraftNode holder = node;
    for (Group group : groupsOf.computeIfAbsent(node.sourceMeshes, ids -> group(ids, node.name))) {
      if (holder.mesh >= 0) {
        holder = tree.add(node, node.name, new Matrix4d());
      }
      holder.mesh = group.mesh;
      if (group.skinning != null) {
        holder.skin = skins.size();
        skins.add(group.skinning.skin(holder));
      }
      if (!meshes.get(group.mesh).weights().isEmpty()) {
        node.morphed.put(holder, meshes.get(group.mesh).weights());
      }
    }
  }

  private List<Group> group(List<Integer> ids, String nodeName) {
    List<Group> groups = new ArrayList<>();
    for (int id : ids) {
      if (id < 0 || id >= imported.size()) {
        throw new IllegalArgumentException("node \"" + nodeName + "\" refers to a missing mesh");
      }
      AssimpMesh mesh = imported.get(id);
      SourceMesh source = sources.computeIfAbsent(id, i -> new SourceMesh(scene, mesh));
      if (!source.isEmpty() && groups.stream().noneMatch(group -> group.adopt(source))) {
        Group group = new Group(mesh.bones().isEmpty() ? null : new SkinConverter(scene, tree));
        group.adopt(source);
        groups.add(group);
      }
    }
    for (Group group : groups) {
      group.mesh = meshes.size();
      meshes.add(mesh(group, nodeName));
      LimitChecks.count(scene.source, meshes.size(), "meshes");
    }
    return groups;
  }

  private MeshData mesh(Group group, String nodeName) {
    List<PrimitiveData> primitives = new ArrayList<>();
    for (SourceMesh source : group.members) {
      int material = materials.of(source);
      for (PrimitiveData primitive : source.build(group.skinning)) {
        primitives.add(new PrimitiveData(primitive.geometry(), material));
      }
    }
    SourceMesh first = group.members.get(0);

    String name = scene.corrections.namesMeshes() ? scene.realName(first.mesh.name()) : nodeName;
    String extras =
        first.targetNames.isEmpty()
            ? null
            : first.targetNames.stream()
                .map(JsonQuoting::quoted)
                .collect(Collectors.joining(",", "{\"targetNames\":[", "]}"));
    return new MeshData(new Metadata(name, null, extras), primitives, first.targetWeights);
  }
}
