/**
 * Loads model files through a store.
 *
 * <p>directory-watcher is not a module, so it is not required here. A watch finds its jar on the
 * module path or the class path, and without it looks for changes every second.
 */
module dev.meshcache.loader {
  requires transitive dev.meshcache;
  requires com.fasterxml.jackson.core;
  requires org.joml;
  requires static jdk.jfr;
  requires static org.jspecify;

  exports dev.meshcache.loader;

  // Resolves dev.meshcache.natives.assimp if it is on the module path.
  uses dev.meshcache.internal.natives.assimp.AssimpLibrary;
}
