package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.attributes.BlendingAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.ColorAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.FloatAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.IntAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.TextureAttribute;
import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import com.badlogic.gdx.graphics.g3d.model.NodePart;
import com.badlogic.gdx.graphics.g3d.utils.TextureDescriptor;
import com.badlogic.gdx.graphics.glutils.IndexBufferObject;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.BufferUtils;
import dev.meshcache.VertexLayout;
import dev.meshcache.query.Pose;
import java.lang.invoke.MethodHandles;
import java.util.concurrent.atomic.AtomicBoolean;

/** Initialises the classes of a conversion ahead of the manager's thread. */
final class ClassPreloader extends Thread {
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private ClassPreloader() {
    super("meshcache-gdx-classes");
    setDaemon(true);
  }

  /** For the render thread. */
  static void prepare() {
    // No two threads may be the first to use these. Matrix4 and Vector3 initialise each other,
    // which would deadlock, and an attribute takes its bits from a list that has no lock.
    initialise(
        Matrix4.class,
        ColorAttribute.class,
        TextureAttribute.class,
        BlendingAttribute.class,
        FloatAttribute.class,
        IntAttribute.class);
    if (Runtime.getRuntime().availableProcessors() > 1 && !STARTED.getAndSet(true)) {
      new ClassPreloader().start();
    }
  }

  /**
   * Runs while the first model is restored, in the order of use. No initialiser here may call
   * OpenGL or lead back to its own class.
   */
  @Override
  public void run() {
    initialise(
        Revision.class,
        Uploads.class,
        Textures.class,
        Ids.class,
        SceneGraph.class,
        SourceNode.class,
        Parts.class,
        Material.class,
        Json.class,
        UvMapping.class,
        TextureDescriptor.class,
        MappedLevels.class,
        Influences.class,
        MeshKey.class,
        Chunker.class,
        Elements.class,
        Vertices.class,
        VertexLayout.class,
        VertexAttribute.class,
        BufferUtils.class,
        MeshPart.class,
        NodePart.class,
        LoadedModel.class,
        GpuMeshes.class,
        VertexAttributes.class,
        IndexBufferObject.class,
        Mesh.class,
        BoneGroup.class,
        Clips.class,
        Pose.class,
        Curve.class);
  }

  private static void initialise(Class<?>... classes) {
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      for (Class<?> type : classes) {
        lookup.ensureInitialized(type);
      }
    } catch (IllegalAccessException | LinkageError unloadable) {
      // The thread that needs the class reports it.
    }
  }
}
