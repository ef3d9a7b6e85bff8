package dev.meshcache.gradle;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.InvalidUserDataException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.Directory;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.file.FileTree;
import org.gradle.api.model.ObjectFactory;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.jvm.toolchain.JavaLauncher;
import org.gradle.process.ExecOperations;
import org.gradle.process.ExecResult;

/**
 * Packs the models of an asset folder, by running the command line's {@code pack} in another JVM.
 * The import options have the names and the defaults of {@code ImportOptions}.
 */
@CacheableTask
public abstract class PackModels extends DefaultTask {
  /** What Gradle injects, kept out of the task's public members. */
  @SuppressWarnings("JavaxInjectOnAbstractMethod") // Gradle implements them.
  interface Services {
    @Inject
    ExecOperations getProcesses();

    @Inject
    FileSystemOperations getFiles();
  }

  /** A game that runs in its asset folder has its own cache there. */
  static final String GAMES_CACHE = "**/.meshcache/**";

  private final Services services;
  private final ConfigurableFileCollection commandLine;
  private final FileCollection usedProcessorPath;
  private final Provider<Directory> output;

  /** Gradle calls this. */
  @SuppressWarnings("this-escape")
  public PackModels() {
    ObjectFactory objects = getProject().getObjects();
    services = objects.newInstance(Services.class);
    commandLine = objects.fileCollection();
    output = getProject().getLayout().getBuildDirectory().dir("generated/meshcache/" + getName());
    // Without processors, the pack neither waits for the game's code nor follows it.
    Callable<Object> pathIfUsed = () -> hasPlugins() ? getProcessorPath() : List.of();
    usedProcessorPath = objects.fileCollection().from(pathIfUsed);
  }

  /** The folder of the models and all that they refer to; by default {@code assets}. */
  @Internal
  public abstract DirectoryProperty getAssets();

  /** Where the pack lies among the resources; by default {@code models}. */
  @Input
  public abstract Property<String> getResourceFolder();

  /** Globs for the only models to pack; all if empty. */
  @Internal
  public abstract ListProperty<String> getIncludes();

  /** Globs for the models to leave out. */
  @Internal
  public abstract ListProperty<String> getExcludes();

  /** Which streams are compressed: {@code none}, {@code indices} or {@code all}. */
  @Internal
  public abstract Property<String> getCompression();

  /** Whether 32-bit indices are stored in 16 bits where they fit. */
  @Internal
  public abstract Property<Boolean> getNarrow();

  /** Whether vertices are welded, and reordered for the GPU. */
  @Internal
  public abstract Property<Boolean> getOptimize();

  /** Whether attributes and animations are rounded. */
  @Internal
  public abstract Property<Boolean> getQuantize();

  /** The share of the triangles in each level of detail. */
  @Internal
  public abstract ListProperty<Number> getLods();

  /** Whether primitives are split so that all indices have 16 bits. */
  @Internal
  public abstract Property<Boolean> getSplit16();

  /** Whether primitives become indexed triangle lists of tight floats. */
  @Internal
  public abstract Property<Boolean> getFloatTriangles();

  /** The only vertex attributes to keep beside {@code POSITION}; all if empty. */
  @Internal
  public abstract ListProperty<String> getAttributes();

  /** Whether materials, images, animations and cameras are dropped. */
  @Internal
  public abstract Property<Boolean> getGeometryOnly();

  /** Whether missing tangents and normals are computed. */
  @Internal
  public abstract Property<Boolean> getTangents();

  /** Whether the trees for ray and box queries are stored. */
  @Internal
  public abstract Property<Boolean> getRaycast();

  /** Whether images are kept, as they are by default. */
  @Internal
  public abstract Property<Boolean> getImages();

  /**
   * How images are stored: {@code source}, {@code rgba8}, {@code bc}, {@code bc7} or {@code astc}.
   */
  @Internal
  public abstract Property<String> getTextures();

  /** The longest side that a texture may have. */
  @Internal
  public abstract Property<Integer> getMaxTextureSize();

  /** The names of the {@code Processor} classes, in the order in which they run. */
  @Input
  public abstract ListProperty<String> getProcessors();

  /** The names of the {@code Importer} classes. */
  @Input
  public abstract ListProperty<String> getImporters();

  /** Where those classes are. It starts as the main classes and their runtime dependencies. */
  @Internal
  public abstract ConfigurableFileCollection getProcessorPath();

  /** Further flags of {@code pack}, such as {@code --fail-over=200MiB}. */
  @Internal
  public abstract ListProperty<String> getArgs();

  /** Flags for the JVM that imports, such as {@code -Xmx8g}. */
  @Input
  public abstract ListProperty<String> getJvmArgs();

  /** The Java that imports, 17 or later; by default the project's toolchain. */
  @Internal
  public abstract Property<JavaLauncher> getJavaLauncher();

  @Input
  List<String> getFlags() {
    return PackFlags.of(this);
  }

  /** A model may refer to any file in the folder, whatever the globs say, and to none outside. */
  @InputFiles
  @IgnoreEmptyDirectories
  @PathSensitive(PathSensitivity.RELATIVE)
  FileTree getAssetFiles() {
    return getAssets().getAsFileTree().matching(tree -> tree.exclude(GAMES_CACHE));
  }

  /** Native code rounds differently on each platform. */
  @Input
  String getPlatform() {
    return System.getProperty("os.name").split(" ", 2)[0] + " " + System.getProperty("os.arch");
  }

  @Classpath
  ConfigurableFileCollection getCommandLine() {
    return commandLine;
  }

  @Classpath
  FileCollection getUsedProcessorPath() {
    return usedProcessorPath;
  }

  @OutputDirectory
  Provider<Directory> getOutput() {
    return output;
  }

  @TaskAction
  void pack() throws IOException {
    File assets = getAssets().get().getAsFile();
    if (!assets.isDirectory()) {
      throw new InvalidUserDataException(assets + " is no folder; set assets of " + getPath());
    }
    Path pack = packFolder();
    // Only in an empty place do equal assets give equal bytes.
    services.getFiles().delete(spec -> spec.delete(output));

    Plugins plugins =
        new Plugins(getProcessors().get(), getImporters().get(), usedProcessorPath.getFiles());
    List<String> arguments = new ArrayList<>(List.of("pack", assets.getPath()));
    arguments.addAll(getFlags());
    arguments.addAll(List.of("--root=" + assets, "--out=" + pack));
    arguments.add("--cache=" + cacheFolder(plugins.digest()));
    if (hasPlugins()) {
      arguments.add("--plugin=" + plugins.classPath(getTemporaryDir().toPath().resolve("plugin")));
    }
    run(arguments);
  }

  private boolean hasPlugins() {
    return !getProcessors().get().isEmpty() || !getImporters().get().isEmpty();
  }

  private Path packFolder() {
    Path root = output.get().getAsFile().toPath();
    Path pack = root.resolve(getResourceFolder().get()).normalize();
    if (!pack.startsWith(root) || pack.equals(root)) {
      throw new InvalidUserDataException(
          "resourceFolder is \""
              + getResourceFolder().get()
              + "\"; name a folder such as \"models\"");
    }
    return pack;
  }

  /**
   * Returns where imports are kept between builds. The cache knows a processor only by its ID, so
   * other code gets another cache: a stale result must not get into the build cache. This is no
   * declared local state, which Gradle would delete whenever the build cache has the pack.
   */
  private File cacheFolder(String digest) {
    File caches = new File(getTemporaryDir(), "cache");
    File current = new File(caches, digest);
    if (!current.exists()) {
      services.getFiles().delete(spec -> spec.delete(caches));
    }
    return current;
  }

  private void run(List<String> arguments) {
    ByteArrayOutputStream results = new ByteArrayOutputStream();
    ByteArrayOutputStream problems = new ByteArrayOutputStream();
    ExecResult result =
        services
            .getProcesses()
            .javaexec(
                java -> {
                  java.setExecutable(
                      getJavaLauncher().get().getExecutablePath().getAsFile().getPath());
                  java.setClasspath(commandLine);
                  java.getMainClass().set("dev.meshcache.cli.Main");
                  java.jvmArgs("--enable-native-access=ALL-UNNAMED", "-Dstdout.encoding=UTF-8");
                  java.jvmArgs(getJvmArgs().get());
                  java.setArgs(arguments);
                  java.setStandardOutput(results);
                  java.setErrorOutput(problems);
                  java.setIgnoreExitValue(true);
                });
    report(
        result.getExitValue(),
        results.toString(StandardCharsets.UTF_8).strip(),
        problems.toString(StandardCharsets.UTF_8).strip());
  }

  /** Keeps the errors apart from the warnings, of which a game's assets may cause hundreds. */
  private void report(int exitCode, String results, String problems) {
    Map<Boolean, String> isError =
        problems.lines().collect(partitioningBy(line -> line.startsWith("error: "), joining("\n")));
    String errors = isError.getOrDefault(true, "");
    String warnings = isError.getOrDefault(false, "");
    if (exitCode != 0 && errors.isEmpty()) {
      throw new GradleException(
          ("the JVM that packs ended with " + exitCode + "\n" + problems + "\n" + results).strip());
    }
    String logged = exitCode == 0 ? problems : warnings;
    if (!logged.isEmpty()) {
      getLogger().warn(logged);
    }
    if (exitCode != 0) {
      // The class path that the command line quotes is ours, and can fill a screen.
      throw new GradleException(errors.replaceFirst("--plugin .*?: ", ""));
    }
    getLogger().lifecycle(results);
  }
}
