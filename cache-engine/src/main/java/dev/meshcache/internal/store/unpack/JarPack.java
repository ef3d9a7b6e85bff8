package dev.meshcache.internal.store.unpack;

import dev.meshcache.internal.store.layout.StoreDirectory;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.Enumeration;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** A pack in an open jar, which unlike a zip file system needs only {@code java.base}. */
final class JarPack extends ArchivedPack {
  private final JarFile jar;
  private final String prefix;

  /** Takes the folder's path in the jar, with a slash at its end. */
  JarPack(JarFile jar, String prefix) throws IOException {
    super(jar.getName() + "!/" + prefix, new File(jar.getName()));
    this.jar = jar;
    this.prefix = prefix;
    for (Enumeration<JarEntry> entries = jar.entries(); entries.hasMoreElements(); ) {
      JarEntry entry = entries.nextElement();
      String name =
          entry.getName().startsWith(prefix) ? entry.getName().substring(prefix.length()) : "";
      if (StoreDirectory.holdsModels(name)) {
        add(name, entry.getSize(), entry.getCrc());
      }
    }
  }

  @Override
  InputStream open(String name) throws IOException {
    return jar.getInputStream(jar.getEntry(prefix + name));
  }
}
