/**
 * Assimp's binaries and binding. No module requires this one, so that it can be left out. It is a
 * provider only so that the JVM resolves it when it is there: the private class loader, and no
 * {@code ServiceLoader}, makes the instance.
 */
module dev.meshcache.natives.assimp {
  requires dev.meshcache;
  requires static org.jspecify;

  provides dev.meshcache.internal.natives.assimp.AssimpLibrary with
      dev.meshcache.internal.natives.lwjgl.assimp.LwjglAssimp;
}
