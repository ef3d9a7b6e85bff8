package dev.meshcache.loader.internal.assimp;

import dev.meshcache.Geometry;
import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads OBJ, FBX, Collada, PLY, STL, 3DS, OFF and 3MF, and does what the glTF reader needs Assimp
 * for. Native code loads on the first import, or never if imports are isolated.
 */
public final class AssimpImporter implements AutoCloseable {
  private static final Set<String> EXTENSIONS =
      Set.of("obj", "fbx", "dae", "ply", "stl", "3ds", "off", "3mf");

  private final @Nullable Children children;

  /** Makes an importer that runs Assimp in this process. */
  public AssimpImporter() {
    children = null;
  }

  /**
   * Makes an importer that runs Assimp in child JVMs, which start when they are first needed.
   *
   * @throws IllegalArgumentException if the time limit is not positive
   */
  public AssimpImporter(Duration timeLimit) {
    if (timeLimit.isNegative() || timeLimit.isZero()) {
      throw new IllegalArgumentException("the time limit must be positive, not " + timeLimit);
    }
    children = new Children(timeLimit);
  }

  public String version() {
    return "assimp/2";
  }

  public Set<String> extensions() {
    return EXTENSIONS;
  }

  public ModelData read(SourceFiles source) {
    return run(Job.MODEL, source, source.bytes());
  }

  /** Reads glTF 1.0, as text or binary, whatever the file's name. */
  public ModelData readGltf1(SourceFiles source) {
    return run(Job.GLTF_1, source, source.bytes());
  }

  /**
   * Decodes a Draco mesh of a model: triangles with 32-bit indices, vertices in Draco's order, and
   * the wanted attributes in their order, not normalised and named by their position.
   *
   * @throws IllegalArgumentException if it cannot be decoded; the caller knows the place
   */
  public Geometry decode(DracoMesh mesh, SourceFiles source) {
    try {
      return run(Job.DRACO, source, mesh.toBytes()).meshes().get(0).primitives().get(0).geometry();
    } catch (ImportFailure e) {
      throw new IllegalArgumentException(e.problem(), e);
    }
  }

  /** Ends the child JVMs. Imports that they are running fail, and so do later ones. */
  @Override
  public void close() {
    if (children != null) {
      children.close();
    }
  }

  private ModelData run(Job job, SourceFiles source, ByteBuffer bytes) {
    return children == null ? job.run(source, bytes) : children.run(job, source, bytes);
  }
}
