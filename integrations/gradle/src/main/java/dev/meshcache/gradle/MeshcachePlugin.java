package dev.meshcache.gradle;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.ModuleDependency;
import org.gradle.api.attributes.Usage;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.plugins.JavaPluginExtension;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.jvm.toolchain.JavaToolchainService;

/** Adds the task {@code packModels}, whose pack is a resource of the main source set. */
public final class MeshcachePlugin implements Plugin<Project> {
  /** Gradle calls this. */
  public MeshcachePlugin() {}

  @Override
  public void apply(Project project) {
    project.getPluginManager().apply(JavaPlugin.class);
    Configuration commandLine = commandLine(project);
    TaskContainer tasks = project.getTasks();
    tasks.withType(PackModels.class).configureEach(task -> setDefaults(project, commandLine, task));
    // Not through processResources. Its excludes and filters would apply to the pack, and where
    // names ignore case it would put "models" into a game's "Models", which a jar tells apart.
    main(project).getOutput().dir(tasks.register("packModels", PackModels.class));
    main(project).getResources().exclude(PackModels.GAMES_CACHE);
  }

  private static SourceSet main(Project project) {
    JavaPluginExtension java = project.getExtensions().getByType(JavaPluginExtension.class);
    return java.getSourceSets().getByName(SourceSet.MAIN_SOURCE_SET_NAME);
  }

  private static void setDefaults(Project project, Configuration commandLine, PackModels task) {
    task.setGroup("build");
    task.setDescription("Imports the models of an asset folder, and packs them.");
    task.getAssets().convention(project.getLayout().getProjectDirectory().dir("assets"));
    task.getResourceFolder().convention("models");
    task.getCommandLine().from(commandLine);

    JavaPluginExtension java = project.getExtensions().getByType(JavaPluginExtension.class);
    JavaToolchainService toolchains = project.getExtensions().getByType(JavaToolchainService.class);
    task.getJavaLauncher().convention(toolchains.launcherFor(java.getToolchain()));
    // The source set's own class path would hold this task's output.
    SourceSet main = main(project);
    task.getProcessorPath()
        .from(
            main.getOutput().getClassesDirs(),
            project.getConfigurations().getByName(main.getRuntimeClasspathConfigurationName()));
  }

  private static Configuration commandLine(Project project) {
    ModuleDependency cli =
        (ModuleDependency)
            project.getDependencies().create("dev.meshcache:meshcache-cli:" + version());
    cli.exclude(Map.of("module", "meshcache-s3"));
    // Plain segments are written sooner, and their bytes do not depend on the page size.
    cli.exclude(Map.of("group", "net.openhft"));

    Configuration configuration = project.getConfigurations().create("meshcacheCli");
    configuration.setDescription("The command line that packs models.");
    configuration.setCanBeConsumed(false);
    configuration.defaultDependencies(dependencies -> dependencies.add(cli));
    configuration
        .getAttributes()
        .attribute(
            Usage.USAGE_ATTRIBUTE, project.getObjects().named(Usage.class, Usage.JAVA_RUNTIME));
    return configuration;
  }

  private static String version() {
    try (InputStream in = MeshcachePlugin.class.getResourceAsStream("version.txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
