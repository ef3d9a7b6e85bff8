package dev.meshcache.loader.internal.importer.isolation;

import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The command line of a child JVM: this JVM's own java, and the jars that this class came with. */
final class JavaCommand {
  private static final int FIRST_TO_WARN_OF_UNSAFE = 24;

  private JavaCommand() {}

  static ProcessBuilder create(Class<?> main) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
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
      if (name.startsWith("org.lwjgl.")
          || name.equals("java.io.tmpdir")
          || name.equals("java.library.path")) {
        command.add("-D" + name + "=" + System.getProperty(name));
      }
    }
    command.add(main.getName());
    ProcessBuilder builder = new ProcessBuilder(command);
    // These are meant for the parent: a debugger's port or an agent would stop the child.
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    builder.environment().put("CLASSPATH", classPath());
    return builder;
  }

  private static String classPath() {
    Set<String> entries = new LinkedHashSet<>();
    CodeSource own = JavaCommand.class.getProtectionDomain().getCodeSource();
    if (own != null && own.getLocation() != null) {
      add(entries, own.getLocation());
    }
    for (ClassLoader loader = JavaCommand.class.getClassLoader();
        loader != null;
        loader = loader.getParent()) {
      if (loader instanceof URLClassLoader plugin) {
        Arrays.stream(plugin.getURLs()).forEach(url -> add(entries, url));
      }
    }
    entries.add(System.getProperty("java.class.path", ""));
    for (String entry : System.getProperty("jdk.module.path", "").split(File.pathSeparator, -1)) {
      entries.add(entry);
      // On the module path a folder stands for the jars in it.
      if (!entry.isEmpty() && new File(entry).isDirectory()) {
        entries.add(entry + File.separator + "*");
      }
    }
    entries.remove("");
    return String.join(File.pathSeparator, entries);
  }

  private static void add(Set<String> entries, URL url) {
    if (url.getProtocol().equals("file")) {
      try {
        entries.add(Path.of(url.toURI()).toString());
      } catch (URISyntaxException | IllegalArgumentException unescaped) {
        entries.add(url.getPath());
      }
    }
  }
}
