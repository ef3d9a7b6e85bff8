package dev.meshcache.internal.natives.lwjgl.assimp;

import dev.meshcache.internal.natives.assimp.AssimpAnimation;
import dev.meshcache.internal.natives.assimp.AssimpCamera;
import dev.meshcache.internal.natives.assimp.AssimpMaterial;
import dev.meshcache.internal.natives.assimp.AssimpMesh;
import dev.meshcache.internal.natives.assimp.AssimpNode;
import dev.meshcache.internal.natives.assimp.AssimpScene;
import dev.meshcache.internal.natives.assimp.AssimpTexture;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIAnimation;
import org.lwjgl.assimp.AICamera;
import org.lwjgl.assimp.AIMaterial;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AINode;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIString;
import org.lwjgl.assimp.AITexture;
import org.lwjgl.assimp.AIVector3D;
import org.lwjgl.assimp.Assimp;

/** A scene in Assimp's memory, which it owns. */
final class SceneView implements AssimpScene {
  private final Function<ByteBuffer, String> decoder;
  private @Nullable AIScene scene;

  SceneView(AIScene scene, Function<ByteBuffer, String> decoder) {
    this.scene = scene;
    this.decoder = decoder;
  }

  @Override
  public @Nullable AssimpNode root() {
    AINode root = scene().mRootNode();
    return root == null ? null : node(root);
  }

  @Override
  public List<AssimpMesh> meshes() {
    return Pointers.list(scene().mMeshes(), at -> MeshViews.of(AIMesh.create(at), this::text));
  }

  @Override
  public List<AssimpMaterial> materials() {
    return Pointers.list(
        scene().mMaterials(), at -> new MaterialView(AIMaterial.create(at), decoder));
  }

  @Override
  public List<AssimpTexture> textures() {
    return Pointers.list(scene().mTextures(), at -> texture(AITexture.create(at)));
  }

  @Override
  public List<AssimpCamera> cameras() {
    return Pointers.list(scene().mCameras(), at -> camera(AICamera.create(at)));
  }

  @Override
  public List<AssimpAnimation> animations() {
    return Pointers.list(
        scene().mAnimations(), at -> AnimationViews.of(AIAnimation.create(at), this::text));
  }

  @Override
  public void close() {
    if (scene != null) {
      Assimp.naiReleaseImport(scene.address());
      scene = null;
    }
  }

  private AIScene scene() {
    if (scene == null) {
      throw new IllegalStateException("the scene is closed");
    }
    return scene;
  }

  private String text(AIString string) {
    return decoder.apply(string.data());
  }

  /** Goes level by level, because nodes can nest deeper than a stack has room for. */
  private AssimpNode node(AINode root) {
    record Visit(AINode node, List<AssimpNode> siblings) {}
    List<AssimpNode> roots = new ArrayList<>();
    Deque<Visit> pending = new ArrayDeque<>(List.of(new Visit(root, roots)));
    while (!pending.isEmpty()) {
      Visit visit = pending.remove();
      AINode node = visit.node();
      List<AssimpNode> children = new ArrayList<>();
      visit
          .siblings()
          .add(
              new AssimpNode(
                  text(node.mName()),
                  Pointers.matrix(node.mTransformation()),
                  meshesOf(node),
                  children));
      pending.addAll(Pointers.list(node.mChildren(), at -> new Visit(AINode.create(at), children)));
    }
    return roots.get(0);
  }

  private static List<Integer> meshesOf(AINode node) {
    IntBuffer meshes = node.mMeshes();
    List<Integer> positions = new ArrayList<>();
    while (meshes != null && meshes.hasRemaining()) {
      positions.add(meshes.get());
    }
    return positions;
  }

  private AssimpTexture texture(AITexture texture) {
    // With no height, the width is the size of an encoded image.
    boolean encoded = texture.mHeight() == 0 && texture.mWidth() > 0;
    return new AssimpTexture(
        text(texture.mFilename()),
        texture.achFormatHintString(),
        encoded ? texture.pcDataCompressed() : ByteBuffer.allocate(0));
  }

  private AssimpCamera camera(AICamera camera) {
    return new AssimpCamera(
        text(camera.mName()),
        vector(camera.mPosition()),
        vector(camera.mLookAt()),
        vector(camera.mUp()),
        camera.mHorizontalFOV(),
        camera.mAspect(),
        camera.mClipPlaneNear(),
        camera.mClipPlaneFar(),
        camera.mOrthographicWidth());
  }

  private static AssimpCamera.Vector vector(AIVector3D vector) {
    return new AssimpCamera.Vector(vector.x(), vector.y(), vector.z());
  }
}
