package dev.meshcache.internal.natives;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The libraries that we bundle. Each is loaded when its binding is first asked for. */
public enum NativeLibrary {
  LWJGL("LWJGL cannot be loaded", "meshcache-engine", "lwjgl", "LwjglMemory", "lwjgl"),
  MESHOPTIMIZER(
      "meshoptimizer cannot be loaded",
      "meshcache-engine",
      "lwjgl-meshoptimizer",
      "LwjglMeshoptimizer",
      "lwjgl_meshoptimizer"),
  ZSTANDARD(
      "Zstandard cannot be loaded",
      "meshcache-engine",
      "lwjgl-zstd",
      "LwjglZstandard",
      "lwjgl_zstd"),
  ASSIMP(
      // Follows the name of the file that was to be imported.
      "needs Assimp, which could not be loaded",
      "meshcache-natives-assimp",
      "lwjgl-assimp",
      "assimp.LwjglAssimp",
      "draco",
      "assimp"),
  STB(
      "needs stb, which could not be loaded",
      "meshcache-natives-textures",
      "lwjgl-stb",
      "textures.LwjglStb",
      "lwjgl_stb"),
  KTX(
      "needs libktx, which could not be loaded",
      "meshcache-natives-textures",
      "lwjgl-ktx",
      "textures.LwjglKtx",
      "ktx");

  private final String failureText;
  private final String artifact;
  private final String lwjglModule;
  private final String bindingName;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> binaries;

  @SuppressWarnings("ImmutableEnumChecker") // Set once.
  private volatile @Nullable Object binding;

  @SuppressWarnings("ImmutableEnumChecker") // Set once.
  private @Nullable Throwable failed;

  /** A binary comes after those that it links to. */
  NativeLibrary(
      String failureText,
      String artifact,
      String lwjglModule,
      String bindingName,
      String... binaries) {
    this.failureText = failureText;
    this.artifact = artifact;
    this.lwjglModule = lwjglModule;
    this.bindingName = bindingName;
    this.binaries = List.of(binaries);
  }

  /**
   * Returns the one instance of this library's interface. Loading is tried once.
   *
   * @throws UnsatisfiedLinkError with a message for the user, if the library cannot be loaded
   */
  public <T> T binding(Class<T> type) {
    Object loaded = binding;
    return type.cast(loaded != null ? loaded : load());
  }

  public boolean isLoaded() {
    return binding != null;
  }

  private Object load() {
    synchronized (NativeLibrary.class) {
      if (binding == null && failed == null) {
        try {
          binding = link().newBinding(bindingName);
          RunFolder.removeAll();
        } catch (InvocationTargetException e) {
          failed = e.getCause();
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
          failed = e;
        }
      }
      Object loaded = binding;
      if (loaded == null) {
        throw failure(Objects.requireNonNull(failed));
      }
      return loaded;
    }
  }

  private PrivateClassLoader link() throws IOException, ReflectiveOperationException {
    NativePlatform platform = NativePlatform.current();
    // Nothing is unpacked for a library that is incomplete.
    LibraryFiles own = LibraryFiles.find(artifact, lwjglModule, binaries, platform);
    PrivateClassLoader loader = PrivateClassLoader.INSTANCE;
    if (this != LWJGL) {
      LWJGL.link();
    }
    loader.add(own, platform);
    return loader;
  }

  private UnsatisfiedLinkError failure(Throwable cause) {
    Throwable reason = cause;
    if (cause instanceof ExceptionInInitializerError && cause.getCause() != null) {
      reason = cause.getCause();
    }
    String why = reason instanceof IOException ? reason.getMessage() : reason.toString();
    if (!(reason instanceof IOException)
        && ModuleLayer.boot().findModule("jdk.unsupported").isEmpty()) {
      why = "it needs the module jdk.unsupported; " + why;
    }
    UnsatisfiedLinkError error = new UnsatisfiedLinkError(failureText + ": " + why);
    error.initCause(cause);
    return error;
  }
}
