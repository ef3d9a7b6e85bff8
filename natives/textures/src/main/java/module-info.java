/**
 * The binaries and bindings of stb and libktx. Like Assimp's module it can be left out, and is a
 * provider only so that the JVM resolves it when it is there.
 */
module dev.meshcache.natives.textures {
  requires dev.meshcache;
  requires static org.jspecify;

  provides dev.meshcache.internal.natives.textures.Stb with
      dev.meshcache.internal.natives.lwjgl.textures.LwjglStb;
}
