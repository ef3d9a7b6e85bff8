package dev.meshcache.benchmarks.rig;

import static java.util.stream.Collectors.partitioningBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Directories that benchmarks read, each built once and shared by all forks. They are built in a
 * JVM of their own, so that writing leaves no trace in a fork's compiled code or mappings.
 */
public final class Fixtures {
  public static final String SURVEY = "survey";
  public static final String LIBRARIES = "libraries";
  public static final String SHAPES = "shapes";
  public static final String LEVEL = "level";
  public static final String PROP_FILES = "prop-files";
  public static final String RAYS = "rays";

  private static final String STORE = "store-";
  private static final String CACHE = "cache-";

  private static boolean building;

  private Fixtures() {}

  /** Returns the name of the fixture that holds {@link Stock} in this store. */
  public static String store(String store) {
    return STORE + store.replace("-headers", "");
  }

  /** Returns the name of the fixture that holds the surveyed models, imported this way. */
  public static String cache(String options) {
    return CACHE + options;
  }

  public static Path get(String name) throws Exception {
    prepare(List.of(name));
    return Settings.fixtures().resolve(name);
  }

  /** Builds those that are missing, or are from another build or other models. */
  public static synchronized void prepare(Collection<String> names) throws Exception {
    List<String> missing = new ArrayList<>();
    for (String name : names) {
      if (!Files.exists(marker(name)) || !Files.readString(marker(name)).equals(edition())) {
        missing.add(name);
      }
    }
    if (building) {
      for (String name : missing) {
        build(name);
      }
    } else {
      buildElsewhere(missing);
    }
  }

  /** The stores need none of the other fixtures, so two JVMs can work at once. */
  private static void buildElsewhere(List<String> names) throws Exception {
    List<Process> builders = new ArrayList<>();
    try {
      for (List<String> some :
          names.stream().collect(partitioningBy(name -> name.startsWith(STORE))).values()) {
        if (!some.isEmpty()) {
          builders.add(Jvm.assistant(Fixtures.class, some).start());
        }
      }
      for (Process builder : builders) {
        Jvm.stop(builder);
      }
    } finally {
      for (Process builder : builders) {
        builder.destroyForcibly().waitFor();
      }
    }
  }

  public static void main(String[] names) throws Exception {
    building = true;
    for (String name : names) {
      get(name);
    }
  }

  private static void build(String name) throws Exception {
    Path directory = Settings.fixtures().resolve(name);
    Files.deleteIfExists(marker(name));
    Folders.delete(directory);
    Files.createDirectories(directory);
    if (name.startsWith(STORE)) {
      Stock.write(name.substring(STORE.length()), directory);
    } else if (name.startsWith(CACHE)) {
      Imports.write(name.substring(CACHE.length()), directory);
    } else {
      switch (name) {
        case SURVEY -> Survey.write(directory);
        case LIBRARIES -> FreshJvm.write(directory);
        case LEVEL -> TexturedLevel.write(directory);
        case PROP_FILES -> new PropFiles(directory).write();
        case RAYS -> RayScene.write(directory);
        case SHAPES -> Shapes.write(directory);
        default -> throw new IllegalArgumentException("there is no fixture named " + name);
      }
    }
    Files.writeString(marker(name), edition());
  }

  private static Path marker(String name) {
    return Settings.fixtures().resolve(name + ".done");
  }

  private static String edition() throws IOException {
    StringBuilder edition = new StringBuilder(Settings.flags().toString());
    edition.append(Files.getLastModifiedTime(Settings.code()));
    for (Path library : FreshJvm.classPath()) {
      if (library.getFileName().toString().startsWith("meshcache-")) {
        edition.append(Files.getLastModifiedTime(library));
      }
    }
    return edition.toString();
  }
}
