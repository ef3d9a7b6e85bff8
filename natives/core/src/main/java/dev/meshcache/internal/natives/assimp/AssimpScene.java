package dev.meshcache.internal.natives.assimp;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed file. Every buffer that is reached from here is a writable view of Assimp's memory, and
 * like faces and materials must not be touched after {@link #close}.
 *
 * <p>Each call lists its objects anew. It throws {@link IllegalArgumentException} if Assimp left a
 * hole among them, or if an array is past 2 GiB.
 */
public interface AssimpScene extends AutoCloseable {
  @Nullable AssimpNode root();

  List<AssimpMesh> meshes();

  List<AssimpMaterial> materials();

  List<AssimpTexture> textures();

  List<AssimpCamera> cameras();

  List<AssimpAnimation> animations();

  @Override
  void close();
}
