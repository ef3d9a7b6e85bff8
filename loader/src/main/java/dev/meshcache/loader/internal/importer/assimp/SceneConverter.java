package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.Camera;
import dev.meshcache.ModelData;
import dev.meshcache.internal.natives.assimp.AssimpAnimation;
import dev.meshcache.internal.natives.assimp.AssimpNode;
import dev.meshcache.internal.natives.assimp.AssimpScene;
import dev.meshcache.loader.internal.importer.assimp.NodeTree.DraftNode;
import dev.meshcache.loader.internal.importer.prepared.Corrections;
import dev.meshcache.loader.internal.importer.prepared.PreparedFile;
import dev.meshcache.loader.internal.importer.text.FileLookup;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has Assimp parse a file, and copies the scene out of its memory as a model. */
public final class SceneConverter {

  private SceneConverter() {}

  public static ModelData read(SourceFiles source, PreparedFile file, Corrections corrections) {
    return DeepStack.run(
        () -> {
          try (AssimpScene parsed = parse(source, file)) {
            return convert(new SourceScene(source, file, parsed, corrections));
          }
        });
  }

  private static AssimpScene parse(SourceFiles source, PreparedFile file) {
    List<String> missing = new ArrayList<>();
    try {
      return SceneParser.parse(
          file.name(), file.format(), name -> open(source, file, name, missing));
    } catch (IllegalArgumentException e) {
      if (missing.isEmpty()) {
        throw e;
      }
      // Of a missing buffer Assimp says only that no reader suits the file.
      throw new IllegalArgumentException(
          "refers to " + missing.get(0) + ", which was not found", e);
    }
  }

  private static @Nullable ByteBuffer open(
      SourceFiles source, PreparedFile file, String name, List<String> missing) {
    if (name.equals(file.name()) || name.contains(PreparedFile.STEM)) {
      return name.equals(file.name()) ? file.bytes() : file.sideFiles().get(name);
    }
    ByteBuffer found = FileLookup.findUri(source, name);
    if (found == null) {
      missing.add(name);
    }
    return found;
  }

  private static ModelData convert(SourceScene scene) {
    AssimpNode root = scene.parsed.root();
    if (root == null) {
      throw new IllegalArgumentException("has no scene");
    }
    List<AssimpAnimation> animations = scene.parsed.animations();
    NodeTree tree = new NodeTree(scene, root);
    MaterialConverter materials = new MaterialConverter(scene);
    MeshConverter meshes = new MeshConverter(scene, tree, materials);
    for (DraftNode node : tree.imported()) {
      meshes.attach(node);
    }
    List<Camera> cameras = CameraConverter.attach(scene, tree);
    if (meshes.meshes.isEmpty()) {

      if (scene.corrections.hasGeometry()) {
        throw new IllegalArgumentException(
            "yields no geometry: Assimp found no mesh with vertices in its scene");
      }
      scene.source.warn("the file has no meshes");
    }
    ModelData.Builder model =
        ModelData.builder()
            .meshes(meshes.meshes)
            .skins(meshes.skins)
            .cameras(cameras)
            .animations(AnimationConverter.convert(scene, animations, tree));
    materials.finish(model);
    tree.finish(model);
    return model.build();
  }
}
