package dev.meshcache.cli.internal.flag;

import dev.meshcache.ModelData;
import dev.meshcache.loader.ImportSource;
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
import java.util.Set;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The processors and importers that a user's class path offers as services. */
final class Plugin implements Closeable {
  private record HostedProcessor(Processor processor, String id, ClassLoader loader)
      implements Processor {
    @Override
    public ModelData process(ModelData model) {
      ClassLoader before = swapContext(loader);
      try {
        return processor.process(model);
      } finally {
        swapContext(before);
      }
    }
  }

  private record HostedImporter(
      Importer importer, String version, Set<String> extensions, ClassLoader loader)
      implements Importer {
    @Override
    public ModelData read(ImportSource source) throws IOException {
      ClassLoader before = swapContext(loader);
      try {
        return importer.read(source);
      } finally {
        swapContext(before);
      }
    }
  }

  private final String classPath;
  private final PluginClassLoader loader;

  Plugin(String classPath) {
    this.classPath = classPath;
    this.loader = new PluginClassLoader(urls(classPath));
  }

  /** Adds them in the order of the class path and of its service files. */
  void addTo(ModelCache.Builder builder) {
    int found = 0;
    ClassLoader before = swapContext(loader);
    try {
      for (Importer importer : ServiceLoader.load(Importer.class, loader)) {
        builder.importer(
            new HostedImporter(importer, importer.version(), importer.extensions(), loader));
        found++;
      }
      for (Processor processor : ServiceLoader.load(Processor.class, loader)) {
        add(processor, builder);
        found++;
      }
    } catch (Exception | Error broken) {
      String problem =
          broken instanceof ServiceConfigurationError ? broken.getMessage() : broken.toString();
      throw refusal(
          classPath, problem + (broken.getCause() == null ? "" : ": " + broken.getCause()));
    } finally {
      swapContext(before);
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

  private void add(Processor processor, ModelCache.Builder builder) {
    Processor hosted = new HostedProcessor(processor, processor.id(), loader);
    try {
      builder.processor(hosted);
    } catch (IllegalArgumentException badId) {
      // The message names the class, which must be the user's.
      throw new IllegalArgumentException(
          String.valueOf(badId.getMessage())
              .replace(HostedProcessor.class.getName(), processor.getClass().getName()));
    }
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }

  /** Libraries look for their services and resources through the thread's class loader. */
  private static @Nullable ClassLoader swapContext(@Nullable ClassLoader loader) {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    return before;
  }

  /** As on Java's class path, a last name of {@code *} stands for the jars in a folder. */
  private static Stream<String> expand(String entry) {
    File file = new File(entry);
    File[] files =
        file.getName().equals("*") ? file.getAbsoluteFile().getParentFile().listFiles() : null;
    return files == null
        ? Stream.of(entry)
        : Stream.of(files)
            .map(File::getPath)
            .filter(name -> name.endsWith(".jar") || name.endsWith(".JAR"))
            .sorted();
  }

  private static URL[] urls(String classPath) {
    String[] entries =
        new File(classPath).exists()
            ? new String[] {classPath}
            : classPath.split(File.pathSeparator, -1);
    List<URL> urls = new ArrayList<>();
    for (String entry : Stream.of(entries).flatMap(Plugin::expand).toList()) {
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
