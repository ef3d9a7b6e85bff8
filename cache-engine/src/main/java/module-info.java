/**
 * The model types and the memory-mapped store.
 *
 * <p>Chronicle Map is not a module, so it is not required here. Writing finds its jars on the
 * module path or the class path.
 */
@SuppressWarnings("module") // The modules that are named below are built after this one.
module dev.meshcache {
  requires com.github.benmanes.caffeine;
  // For Chronicle and the native libraries, which cannot require it themselves.
  requires jdk.unsupported;
  requires static java.compiler;
  requires static jdk.jfr;
  requires static jdk.management;
  requires static org.jspecify;

  exports dev.meshcache;
  exports dev.meshcache.instancing;
  exports dev.meshcache.query;
  exports dev.meshcache.internal.access to
      dev.meshcache.gdx,
      dev.meshcache.jme,
      dev.meshcache.loader,
      dev.meshcache.s3;
  exports dev.meshcache.internal.bytes to
      dev.meshcache.loader,
      dev.meshcache.s3;
  exports dev.meshcache.internal.codec to
      dev.meshcache.loader;
  exports dev.meshcache.internal.format to
      dev.meshcache.loader;
  exports dev.meshcache.internal.image to
      dev.meshcache.loader;
  exports dev.meshcache.internal.library to
      dev.meshcache.loader;
  exports dev.meshcache.internal.natives to
      dev.meshcache.loader,
      dev.meshcache.natives.textures;
  exports dev.meshcache.internal.natives.assimp to
      dev.meshcache.loader,
      dev.meshcache.natives.assimp;
  exports dev.meshcache.internal.natives.textures to
      dev.meshcache.loader,
      dev.meshcache.natives.textures;
  exports dev.meshcache.internal.store.layout to
      dev.meshcache.s3;
}
