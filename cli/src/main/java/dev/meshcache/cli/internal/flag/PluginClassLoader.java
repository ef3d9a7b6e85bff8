package dev.meshcache.cli.internal.flag;

import java.net.URL;
import java.net.URLClassLoader;

/**
 * Gives a plugin our meshcache and its own version of every other library, so that it computes what
 * it does in the user's program. A library that it lacks comes from us, as it would there.
 */
final class PluginClassLoader extends URLClassLoader {
  private static final ClassLoader OURS = PluginClassLoader.class.getClassLoader();

  static {
    registerAsParallelCapable();
  }

  PluginClassLoader(URL[] classPath) {
    super("plugin", classPath, getPlatformClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    boolean oursFirst = name.startsWith("dev.meshcache.");
    try {
      return oursFirst ? OURS.loadClass(name) : super.loadClass(name, resolve);
    } catch (ClassNotFoundException absent) {
      return oursFirst ? super.loadClass(name, resolve) : OURS.loadClass(name);
    }
  }
}
