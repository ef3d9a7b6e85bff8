package dev.meshcache.gradle;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Reads the files of jars and folders, and loads none of their classes into the daemon. */
final class ClassPath implements Closeable {
  private final List<File> entries;
  private final Map<File, ZipFile> jars = new HashMap<>();

  ClassPath(List<File> entries) {
    this.entries = entries;
  }

  /** Returns each file of this name, in the order of the class path. */
  List<byte[]> read(String name) throws IOException {
    List<byte[]> found = new ArrayList<>();
    for (File entry : entries) {
      if (jars.containsKey(entry) || entry.isFile()) {
        ZipFile jar = open(entry);
        ZipEntry file = jar.getEntry(name);
        if (file != null) {
          try (InputStream in = jar.getInputStream(file)) {
            found.add(in.readAllBytes());
          }
        }
      } else if (new File(entry, name).isFile()) {
        found.add(Files.readAllBytes(new File(entry, name).toPath()));
      }
    }
    return found;
  }

  private ZipFile open(File entry) throws IOException {
    ZipFile jar = jars.get(entry);
    if (jar == null) {
      jar = new ZipFile(entry);
      jars.put(entry, jar);
    }
    return jar;
  }

  @Override
  public void close() throws IOException {
    for (ZipFile jar : jars.values()) {
      jar.close();
    }
  }
}
