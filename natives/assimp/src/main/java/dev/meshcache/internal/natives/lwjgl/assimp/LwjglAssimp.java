package dev.meshcache.internal.natives.lwjgl.assimp;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.natives.assimp.AssimpException;
import dev.meshcache.internal.natives.assimp.AssimpLibrary;
import dev.meshcache.internal.natives.assimp.AssimpScene;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIPropertyStore;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/** Assimp through LWJGL. */
public final class LwjglAssimp implements AssimpLibrary {
  private static final int LONGEST_ERROR = 1 << 16;
  private static final AIPropertyStore PROPERTIES = properties();

  static {
    // All threads share one string for the last error. Grown now, it is never freed under them.
    try (FileCallbacks nothing = FileCallbacks.serve(name -> null)) {
      ByteBuffer name = MemoryUtil.memASCII("x".repeat(LONGEST_ERROR));
      Assimp.aiImportFileEx(name, 0, nothing.system());
      MemoryUtil.memFree(name);
    }
  }

  @Override
  public AssimpScene parse(
      String file,
      Function<String, @Nullable ByteBuffer> files,
      Function<ByteBuffer, String> decoder)
      throws AssimpException {
    // Given a string, LWJGL would make this thread a stack, which only a collection frees.
    ByteBuffer path = MemoryUtil.memUTF8(file);
    try (FileCallbacks callbacks = FileCallbacks.serve(name -> files.apply(decoder.apply(name)))) {
      AIScene scene = Assimp.aiImportFileExWithProperties(path, 0, callbacks.system(), PROPERTIES);
      if (scene == null) {
        String error = decoder.apply(MemoryUtil.memByteBufferNT1(Assimp.naiGetErrorString()));
        callbacks.rethrowFailure();
        throw new AssimpException(error);
      }
      try {
        callbacks.rethrowFailure();
      } catch (RuntimeException | Error e) {
        Assimp.aiReleaseImport(scene);
        throw e;
      }
      return new SceneView(scene, decoder);
    } finally {
      MemoryUtil.memFree(path);
    }
  }

  private static AIPropertyStore properties() {
    AIPropertyStore store = requireNonNull(Assimp.aiCreatePropertyStore());
    Assimp.aiSetImportPropertyInteger(store, Assimp.AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    return store;
  }
}
