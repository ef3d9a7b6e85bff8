/**
 * Loads model files through a store.
 *
 * <p>TwelveMonkeys' jars are not modules, so they are not required here. They are found on the
 * module path or the class path. Without them, or without java.desktop, WebP images cannot be
 * decoded.
 */
module dev.meshcache.loader {
  requires transitive dev.meshcache;
  requires com.fasterxml.jackson.core;
  requires org.joml;
  requires static java.desktop;
  requires static jdk.jfr;
  requires static org.jspecify;

  exports dev.meshcache.loader;

  // Resolves dev.meshcache.natives.assimp and .textures if they are on the module path.
  uses dev.meshcache.internal.natives.assimp.AssimpLibrary;
  uses dev.meshcache.internal.natives.textures.Stb;
}
