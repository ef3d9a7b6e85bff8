package dev.meshcache.cli.internal.flag;

import dev.meshcache.loader.Importer;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.Processor;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;

/** The processors and importers that a user's class path offers as services. */
final class Plugin implements Closeable {
  private final String classPath;
  private final PluginClassLoader loader;

  Plugin(String classPath) {
    this.classPath = classPath;
    this.loader = new PluginClassLoader(urls(classPath));
  }

  /** Adds them in the order of the class path and of its service files. */
  void addTo(ModelCache.Builder builder) {
    int found = 0;
    try {
      for (Importer importer : ServiceLoader.load(Importer.class, loader)) {
        builder.importer(importer);
        found++;
      }
      for (Processor processor : ServiceLoader.load(Processor.class, loader)) {
        builder.processor(processor);
        found++;
      }
    } catch (ServiceConfigurationError | LinkageError | RuntimeException broken) {
      String problem =
          broken instanceof ServiceConfigurationError ? broken.getMessage() : broken.toString();
      throw refusal(
          classPath, problem + (broken.getCause() == null ? "" : ": " + broken.getCause()));
    }
    if (found == 0) {
      throw refusal(
          classPath,
          "it lists no class in META-INF/services/"
              + Processor.class.getName()
              + " or "
              + Importer.class.getName()
              + "; a library goes after its plugin, as in plugin.jar"
              + File.pathSeparator
              + "library.jar");
    }
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }

  private static URL[] urls(String classPath) {
    String[] entries =
        new File(classPath).exists()
            ? new String[] {classPath}
            : classPath.split(File.pathSeparator, -1);
    List<URL> urls = new ArrayList<>();
    for (String entry : entries) {
      Path path = Path.of(entry);
      if (entry.isEmpty() || !Files.exists(path)) {
        throw refusal(classPath, "there is no file or folder \"" + entry + "\"");
      }
      try {
        // A class loader would skip a file that is no jar, and say nothing.
        if (!Files.isDirectory(path)) {
          new JarFile(path.toFile()).close();
        }
        urls.add(path.toUri().toURL());
      } catch (IOException e) {
        throw refusal(classPath, entry + " cannot be read as a jar: " + e.getMessage());
      }
    }
    return urls.toArray(URL[]::new);
  }

  private static UsageException refusal(String classPath, String problem) {
    return new UsageException("--plugin " + classPath + ": " + problem);
  }
}
