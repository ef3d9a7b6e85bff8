package dev.meshcache.benchmarks.parsers;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.assimp.AIFace;
import org.lwjgl.assimp.AIMaterial;
import org.lwjgl.assimp.AIMaterialProperty;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIString;
import org.lwjgl.assimp.AITexture;
import org.lwjgl.assimp.AIVector3D;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/**
 * Assimp's parse alone: no post-processing, but for making triangles in other formats than glTF.
 */
final class AssimpParser implements Parser {
  private final Path root;
  private final List<AIScene> scenes = new ArrayList<>();

  AssimpParser(Path root) {
    this.root = root;
  }

  @Override
  public Object read(String file) throws IOException {
    int steps = file.endsWith(".glb") || file.endsWith(".gltf") ? 0 : Assimp.aiProcess_Triangulate;
    AIScene scene = Assimp.aiImportFile(root.resolve(file).toString(), steps);
    if (scene == null) {
      throw new IOException(Assimp.aiGetErrorString());
    }
    scenes.add(scene);
    return scene;
  }

  @Override
  public void collect(Object model, Triangles triangles) {
    AIScene scene = (AIScene) model;
    for (int i = 0; i < scene.mNumMeshes(); i++) {
      AIMesh mesh = AIMesh.create(requireNonNull(scene.mMeshes()).get(i));
      if ((mesh.mPrimitiveTypes() & Assimp.aiPrimitiveType_TRIANGLE) == 0) {
        continue;
      }
      AIVector3D.Buffer vertices = mesh.mVertices();
      FloatBuffer positions = MemoryUtil.memFloatBuffer(vertices.address(), 3 * vertices.limit());
      for (AIFace face : mesh.mFaces()) {
        triangles.add(Triangles.FAN, face.mNumIndices(), face.mIndices()::get, positions::get);
      }
    }
  }

  @Override
  public void findImages(Object model, Path file, StbParser decoder) throws IOException {
    AIScene scene = (AIScene) model;
    for (int i = 0; i < scene.mNumTextures(); i++) {
      AITexture texture = AITexture.create(requireNonNull(scene.mTextures()).get(i));
      if (texture.mHeight() == 0) {
        decoder.decode(texture.pcDataCompressed());
      }
    }
    for (int i = 0; i < scene.mNumMaterials(); i++) {
      AIMaterial material = AIMaterial.create(requireNonNull(scene.mMaterials()).get(i));
      for (int j = 0; j < material.mNumProperties(); j++) {
        AIMaterialProperty property = AIMaterialProperty.create(material.mProperties().get(j));
        if (property.mKey().dataString().equals(Assimp._AI_MATKEY_TEXTURE_BASE)) {
          decoder.decodeOnce(
              file, AIString.create(MemoryUtil.memAddress(property.mData())).dataString(), null);
        }
      }
    }
  }

  @Override
  public void release() {
    scenes.forEach(Assimp::aiReleaseImport);
    scenes.clear();
  }
}
