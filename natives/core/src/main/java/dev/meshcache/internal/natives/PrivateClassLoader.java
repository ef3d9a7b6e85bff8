package dev.meshcache.internal.natives;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Defines our LWJGL and the bindings, and leaves every other class to meshcache's own loader. It
 * never asks that one for a class or a binary of LWJGL, which would be the engine's.
 */
final class PrivateClassLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  static final PrivateClassLoader INSTANCE = new PrivateClassLoader();

  private static final String LWJGL = "org.lwjgl.";
  private static final String BINDINGS = PrivateClassLoader.class.getPackageName() + ".lwjgl.";
  private static final int MAX_COPIES = 1000;

  private final List<JarFile> jars = new CopyOnWriteArrayList<>();
  private final Map<String, URL> binaries = new ConcurrentHashMap<>();
  private final Set<String> opened = new HashSet<>();
  private final Set<String> linked = new HashSet<>();
  private @Nullable Linker linker;

  private PrivateClassLoader() {
    super("meshcache-natives", PrivateClassLoader.class.getClassLoader());
    Module own = PrivateClassLoader.class.getModule();
    if (own.isNamed()) {
      for (String name : own.getPackages()) {
        if (name.startsWith(PrivateClassLoader.class.getPackageName())) {
          own.addExports(name, getUnnamedModule());
        }
      }
    }
  }

  /** Unpacks and loads a library, in the first folder where both work. For one thread at a time. */
  void add(LibraryFiles library, NativePlatform platform)
      throws IOException, ReflectiveOperationException {
    if (linked.contains(library.lwjglModule())) {
      return;
    }
    // A relocation rewrites the whole name, here and in the bindings, but not in the bundled jars.
    if (!LWJGL.equals("org.".concat("lwjgl."))) {
      throw new IOException("this jar relocates LWJGL to " + LWJGL + "*; remove that relocation");
    }
    StringBuilder failures = new StringBuilder();
    for (UnpackFolder folder : UnpackFolder.candidates(platform)) {
      try {
        add(library, folder.open());
        linked.add(library.lwjglModule());
        return;
      } catch (IOException | UnsatisfiedLinkError e) {
        // A folder may be full, read-only or noexec, or have a name that Windows cannot load from.
        failures.append("in ").append(folder.path()).append(", ").append(e).append("; ");
      }
    }
    throw new IOException(
        failures + "-D" + UnpackFolder.PROPERTY + " names the folder to unpack it into");
  }

  Object newBinding(String name) throws ReflectiveOperationException {
    return loadClass(BINDINGS + name).getConstructor().newInstance();
  }

  private void add(LibraryFiles library, Path folder)
      throws IOException, ReflectiveOperationException {
    if (!opened.contains(library.lwjglModule())) {
      Path jar = library.classes().unpack(folder, 1);
      jars.add(new JarFile(jar.toFile(), false, ZipFile.OPEN_READ, Runtime.version()));
      opened.add(library.lwjglModule());
    }
    if (linker == null) {
      linker = (Linker) newBinding("LwjglLinker");
    }
    for (BundledFile binary : library.binaries()) {
      if (!binaries.containsKey(binary.name())) {
        binaries.put(binary.name(), load(linker, binary, folder).toUri().toURL());
      }
    }
  }

  // The JVM lets one class loader have a file, so a second meshcache needs a second copy.
  private static Path load(Linker linker, BundledFile binary, Path folder) throws IOException {
    for (int copy = 1; ; copy++) {
      Path file = binary.unpack(folder, copy);
      try {
        linker.load(file.toString());
        return file;
      } catch (UnsatisfiedLinkError e) {
        if (copy == MAX_COPIES || !String.valueOf(e.getMessage()).contains("another classloader")) {
          throw e;
        }
      }
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith(LWJGL) && !name.startsWith(BINDINGS)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : define(name);
    }
  }

  private Class<?> define(String name) throws ClassNotFoundException {
    String file = name.replace('.', '/') + ".class";
    try (InputStream in =
        name.startsWith(BINDINGS) ? getParent().getResourceAsStream(file) : openInJars(file)) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private @Nullable InputStream openInJars(String file) throws IOException {
    for (JarFile jar : jars) {
      ZipEntry entry = jar.getEntry(file);
      if (entry != null) {
        return jar.getInputStream(entry);
      }
    }
    return null;
  }

  /** LWJGL asks for its binaries here. Given a plain file, it unpacks nothing itself. */
  @Override
  public @Nullable URL getResource(String name) {
    return binaries.get(NativePlatform.bundledName(name.substring(name.lastIndexOf('/') + 1)));
  }

  @Override
  public Enumeration<URL> getResources(String name) {
    URL url = getResource(name);
    return Collections.enumeration(url == null ? List.of() : List.of(url));
  }
}
