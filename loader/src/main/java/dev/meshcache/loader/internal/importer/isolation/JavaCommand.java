package dev.meshcache.loader.internal.importer.isolation;

import dev.meshcache.internal.library.LibraryLoader;
import java.io.File;
import java.lang.module.ResolvedModule;
import java.net.URI;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The command line of a child JVM: this JVM's own java, and the code that meshcache came with. */
public final class JavaCommand {
  private static final int FIRST_TO_WARN_OF_UNSAFE = 24;

  /** With those that start with {@link #NATIVES_PROPERTIES}, these say where files are unpacked. */
  private static final Set<String> FOLDER_PROPERTIES =
      Set.of("java.io.tmpdir", "user.home", "user.name");

  private static final String NATIVES_PROPERTIES = "meshcache.natives.";

  private JavaCommand() {}

  private static Path java() {
    return Path.of(System.getProperty("java.home"), "bin", "java");
  }

  /** Returns why no child can be started, or null. jpackage strips its runtime of the launcher. */
  public static @Nullable String obstacle() {
    return Files.exists(java()) || Files.exists(java().resolveSibling("java.exe"))
        ? null
        : "this runtime has no "
            + java()
            + "; with jpackage, give --jlink-options without --strip-native-commands";
  }

  static ProcessBuilder create(Class<?> main) {
    List<String> command = new ArrayList<>();
    command.add(java().toString());
    command.addAll(
        List.of(
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            // A crash is an answer here: it needs no report and no core file.
            "-XX:+SuppressFatalErrorMessage",
            "-XX:-CreateCoredumpOnCrash",
            "-XX:+DisplayVMOutputToStderr",
            "-Xlog:disable",
            "--enable-native-access=ALL-UNNAMED"));
    if (Runtime.version().feature() >= FIRST_TO_WARN_OF_UNSAFE) {
      command.add("--sun-misc-unsafe-memory-access=allow");
    }
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.startsWith(NATIVES_PROPERTIES) || FOLDER_PROPERTIES.contains(name)) {
        command.add("-D" + name + "=" + System.getProperty(name));
      }
    }
    Map<String, URI> modules = modules(main);
    command.addAll(entryPoint(main, modules));
    ProcessBuilder builder = new ProcessBuilder(command);
    // These are meant for the parent: a debugger's port or an agent would stop the child.
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    builder.environment().put("CLASSPATH", classPath(main, modules));
    return builder;
  }

  /** A class that jlink put into the image is on no path, and can be started only in its module. */
  private static List<String> entryPoint(Class<?> main, Map<String, URI> modules) {
    List<String> inImage =
        modules.entrySet().stream()
            .filter(module -> "jrt".equals(module.getValue().getScheme()))
            .map(Map.Entry::getKey)
            .toList();
    Module own = main.getModule();
    if (!own.isNamed() || !inImage.contains(own.getName())) {
      return List.of(main.getName());
    }
    // Nothing requires the optional modules, such as the one with Assimp's binaries.
    return List.of(
        "--add-modules", String.join(",", inImage), "-m", own.getName() + "/" + main.getName());
  }

  /** Returns where the modules of a class's layer and of those below it come from, by name. */
  private static Map<String, URI> modules(Class<?> main) {
    Map<String, URI> locations = new LinkedHashMap<>();
    Deque<ModuleLayer> layers = new ArrayDeque<>();
    layers.add(Objects.requireNonNullElse(main.getModule().getLayer(), ModuleLayer.boot()));
    while (!layers.isEmpty()) {
      ModuleLayer layer = layers.remove();
      for (ResolvedModule module : layer.configuration().modules()) {
        module.reference().location().ifPresent(uri -> locations.putIfAbsent(module.name(), uri));
      }
      layers.addAll(layer.parents());
    }
    return locations;
  }

  /**
   * Modules outside the image go on the class path too, where they need no flags to find each
   * other.
   */
  private static String classPath(Class<?> main, Map<String, URI> modules) {
    Set<String> entries = new LinkedHashSet<>();
    add(entries, LibraryLoader.jarOf(main));
    for (ClassLoader loader = main.getClassLoader(); loader != null; loader = loader.getParent()) {
      if (loader instanceof URLClassLoader plugin) {
        Arrays.stream(plugin.getURLs()).forEach(url -> add(entries, LibraryLoader.fileAt(url)));
      }
    }
    for (URI location : modules.values()) {
      if ("file".equals(location.getScheme())) {
        entries.add(Path.of(location).toString());
      }
    }
    entries.add(System.getProperty("java.class.path", ""));
    entries.remove("");
    return String.join(File.pathSeparator, entries);
  }

  private static void add(Set<String> entries, @Nullable File file) {
    if (file != null) {
      entries.add(file.getPath());
    }
  }
}
