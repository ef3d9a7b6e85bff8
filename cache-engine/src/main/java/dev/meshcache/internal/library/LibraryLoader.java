package dev.meshcache.internal.library;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a library that is not a module, and the classes of ours that name it, in an unnamed module.
 *
 * <p>Our modules cannot require such a library, because {@code jlink} refuses it. Left alone on the
 * module path it would not be resolved, or be resolved under a name that flags for {@code
 * ALL-UNNAMED} do not cover. Loaded here, it behaves as on the class path, wherever its jars are.
 */
public final class LibraryLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final String binding;
  private final String libraryPackage;

  private LibraryLoader(ClassLoader parent, String binding, String libraryPackage) {
    super("meshcache-library", jars(), parent);
    this.binding = binding;
    this.libraryPackage = libraryPackage;
  }

  /**
   * Returns the loader for a binding: that of {@code caller}, unless it is in a named module. The
   * caller then exports what the binding uses to the loader's unnamed module.
   *
   * @param binding what the names of our classes that use the library start with
   * @param libraryPackage what the names of the library's classes start with
   */
  public static ClassLoader of(Class<?> caller, String binding, String libraryPackage) {
    ClassLoader own = caller.getClassLoader();
    return caller.getModule().isNamed() ? new LibraryLoader(own, binding, libraryPackage) : own;
  }

  /**
   * Returns the jar or folder that a class came from, or null if it has none in the file system.
   */
  public static @Nullable File jarOf(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    return source == null ? null : fileAt(source.getLocation());
  }

  /** Returns the file that a URL names, escaped or not, or null if it names none. */
  public static @Nullable File fileAt(@Nullable URL url) {
    if (url == null || !url.getProtocol().equals("file")) {
      return null;
    }
    try {
      return Path.of(url.toURI()).toFile();
    } catch (URISyntaxException | IllegalArgumentException unescaped) {
      return new File(url.getPath());
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith(binding) && !name.startsWith(libraryPackage)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> known = findLoadedClass(name);
      if (known != null) {
        return known;
      }
      return name.startsWith(binding) || findResource(fileOf(name)) == null
          ? copyFromParent(name)
          : findClass(name);
    }
  }

  /**
   * The parent also has what lies on no path: the classes of a linked image, or of a plug-in's
   * layer.
   */
  private Class<?> copyFromParent(String name) throws ClassNotFoundException {
    try (InputStream in = getParent().getResourceAsStream(fileOf(name))) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private static String fileOf(String className) {
    return className.replace('.', '/') + ".class";
  }

  private static URL[] jars() {
    List<URL> urls = new ArrayList<>();
    for (String property : List.of("jdk.module.path", "java.class.path")) {
      for (String entry : System.getProperty(property, "").split(File.pathSeparator, -1)) {
        // On the module path a folder stands for the jars in it.
        File[] files = property.equals("jdk.module.path") ? new File(entry).listFiles() : null;
        for (File file : files == null ? new File[] {new File(entry)} : files) {
          if (file.getName().endsWith(".jar")) {
            urls.add(url(file));
          }
        }
      }
    }
    return urls.toArray(new URL[0]);
  }

  private static URL url(File jar) {
    try {
      return jar.toURI().toURL();
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(jar + " has no URL", e);
    }
  }
}
