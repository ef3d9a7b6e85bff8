package dev.meshcache.gradle;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.StringJoiner;
import org.gradle.api.InvalidUserDataException;

/** A game's processors and importers, and the class path that holds them. */
final class Plugins {
  private static final String PROCESSORS = "META-INF/services/dev.meshcache.loader.Processor";
  private static final String IMPORTERS = "META-INF/services/dev.meshcache.loader.Importer";

  private final List<String> processors;
  private final List<String> importers;
  private final List<File> path;

  Plugins(List<String> processors, List<String> importers, Collection<File> path) {
    this.processors = processors;
    this.importers = importers;
    this.path =
        path.stream()
            .filter(
                file -> file.isDirectory() || (file.isFile() && file.getName().endsWith(".jar")))
            .toList();
  }

  /** Lists the classes as services in a folder, and returns the value for {@code --plugin}. */
  String classPath(Path folder) throws IOException {
    Files.createDirectories(folder.resolve("META-INF/services"));
    Files.write(folder.resolve(PROCESSORS), processors);
    Files.write(folder.resolve(IMPORTERS), importers);
    StringJoiner entries = new StringJoiner(File.pathSeparator).add(folder.toString());
    path.forEach(entry -> entries.add(entry.getPath()));
    return entries.toString();
  }

  /**
   * Returns a hash of these classes and of all that they name, directly or not. An edit to the rest
   * of the game leaves it as it is.
   */
  String digest() throws IOException {
    MessageDigest digest = sha256();
    try (ClassPath classes = new ClassPath(path)) {
      Queue<String> pending = new ArrayDeque<>(roots(classes));
      Set<String> seen = new HashSet<>(pending);
      while (!pending.isEmpty()) {
        List<byte[]> found = classes.read(pending.remove() + ".class");
        if (!found.isEmpty()) {
          digest.update(found.get(0));
          for (String name : ConstantPool.classNames(found.get(0))) {
            // The command line's own classes take the place of the game's meshcache.
            if (!name.startsWith("dev/meshcache/") && seen.add(name)) {
              pending.add(name);
            }
          }
        }
      }
    }
    return HexFormat.of().formatHex(digest.digest(), 0, 8);
  }

  private List<String> roots(ClassPath classes) throws IOException {
    List<String> names = new ArrayList<>(processors);
    names.addAll(importers);
    for (String name : names) {
      if (classes.read(name.replace('.', '/') + ".class").isEmpty()) {
        throw new InvalidUserDataException(
            "there is no class "
                + name
                + " in the main source set, its runtime dependencies or processorPath");
      }
    }
    // The command line also runs what the jars themselves list.
    for (String service : List.of(PROCESSORS, IMPORTERS)) {
      for (byte[] list : classes.read(service)) {
        new String(list, StandardCharsets.UTF_8)
            .lines()
            .forEach(line -> names.add(line.split("#", 2)[0].strip()));
      }
    }
    return names.stream().map(name -> name.replace('.', '/')).toList();
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
