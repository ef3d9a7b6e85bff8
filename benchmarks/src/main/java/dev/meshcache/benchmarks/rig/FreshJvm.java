package dev.meshcache.benchmarks.rig;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import org.rocksdb.util.Environment;

/**
 * JVMs whose start is timed. Each has only its contender's jars, and finds native libraries already
 * unpacked, as in an installed program.
 */
public final class FreshJvm {
  private static final List<String> PEER_JARS =
      List.of(
          "jmh-",
          "jopt-",
          "commons-math",
          "Hdr",
          "jgltf",
          "jme3",
          "gdx",
          "gson",
          "rocksdb",
          "lwjgl");

  private FreshJvm() {}

  /** Returns a JVM that runs {@link Newcomer} with a task, the contender and more arguments. */
  public static ProcessBuilder of(String task, String contender, Object... more) throws Exception {
    Path libraries = Fixtures.get(Fixtures.LIBRARIES);
    List<String> classPath = new ArrayList<>();
    Path code = Settings.code();
    classPath.add((Files.isDirectory(code) ? code : libraries.resolve("code.jar")).toString());
    classPath().stream()
        .filter(library -> !library.equals(code) && needs(contender, name(library)))
        .forEach(library -> classPath.add(library.toString()));
    List<String> flags = new ArrayList<>();
    if (contender.endsWith("chronicle")) {
      flags.addAll(Jvm.WRITER_FLAGS);
    }
    flags.add("-Djava.library.path=" + libraries);
    flags.add("-Dorg.lwjgl.librarypath=" + libraries);
    flags.add("-Dorg.lwjgl.util.NoHashChecks=true");
    List<String> arguments = new ArrayList<>(List.of(task, contender));
    Arrays.stream(more).forEach(argument -> arguments.add(argument.toString()));
    return Jvm.of(flags, String.join(File.pathSeparator, classPath), Newcomer.class, arguments);
  }

  /** Runs such a JVM, makes a side's gauges of what it prints, and returns how long it lived. */
  public static double measure(String side, ProcessBuilder jvm)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    String output = Jvm.run(jvm);
    long nanos = System.nanoTime() - start;
    for (String line : output.lines().toList()) {
      String[] words = line.split(" ", -1);
      if (words[0].equals(Newcomer.NANOS)) {
        Gauges.nanos(side + " " + words[1], Double.parseDouble(words[2]));
      } else if (words[0].equals(Newcomer.BYTES)) {
        Gauges.bytes(side + " " + words[1], Double.parseDouble(words[2]));
      }
    }
    return (double) nanos;
  }

  private static boolean needs(String contender, String jar) {
    if (isLwjglNatives(jar)) {
      return false;
    }
    boolean lwjgl = jar.matches("lwjgl-\\d.*");
    return switch (contender) {
      case "nothing", "files" -> false;
      case "lmdb" -> lwjgl || jar.startsWith("lwjgl-lmdb");
      case "assimp" -> lwjgl || jar.startsWith("lwjgl-assimp");
      case "assimp-stb", "jgltf-stb" ->
          lwjgl || jar.startsWith("lwjgl-stb") || needs(contender.replace("-stb", ""), jar);
      case "rocksdb" -> jar.startsWith("rocksdb");
      case "jgltf" -> jar.startsWith("jgltf") || jar.startsWith("jackson");
      case "jme", "j3o", "j3o-trees" -> jar.startsWith("jme3") || jar.startsWith("gson");
      case "chronicle" -> lwjgl || needs("meshcache", jar);
      default -> PEER_JARS.stream().noneMatch(jar::startsWith);
    };
  }

  private static boolean isLwjglNatives(String jar) {
    return jar.startsWith("lwjgl") && jar.contains("-natives-");
  }

  static List<Path> classPath() throws IOException {
    List<Path> all = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.isEmpty()) {
        all.add(Path.of(entry).toAbsolutePath().normalize());
      }
    }
    if (all.size() > 1) {
      return all;
    }
    try (JarFile jar = new JarFile(Settings.code().toFile())) {
      return Arrays.stream(jar.getManifest().getMainAttributes().getValue("Class-Path").split(" "))
          .map(Settings.code()::resolveSibling)
          .toList();
    }
  }

  static void write(Path directory) throws IOException {
    String rocks = Environment.getJniLibraryFileName("rocksdb");
    for (Path library : classPath()) {
      if (isLwjglNatives(name(library)) || name(library).startsWith("rocksdb")) {
        try (FileSystem jar = FileSystems.newFileSystem(library)) {
          for (Path file : Folders.files(jar.getPath("/"))) {
            if (name(library).startsWith("rocksdb")
                ? name(file).equals(rocks)
                : name(file).matches(".*\\.(so|dll|dylib)")) {
              Files.copy(file, directory.resolve(name(file)));
            }
          }
        }
      }
    }
    if (!Files.isDirectory(Settings.code())) {
      copyWithoutManifest(Settings.code(), directory.resolve("code.jar"));
    }
  }

  // The manifest would put every library on the class path.
  private static void copyWithoutManifest(Path source, Path target) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(source);
        JarOutputStream out = new JarOutputStream(Files.newOutputStream(target))) {
      for (Path file : Folders.files(jar.getPath("dev"))) {
        if (!file.toString().contains("jmh_generated")) {
          out.putNextEntry(new JarEntry(file.toString()));
          Files.copy(file, out);
        }
      }
    }
  }

  private static String name(Path file) {
    return file.getFileName().toString();
  }
}
