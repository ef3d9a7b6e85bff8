package dev.meshcache.benchmarks.rig;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;

/** The system properties through which a run reaches its forks and their children. */
public final class Settings {
  public static final String MODELS = "meshcache.benchmarks.models";
  public static final String LEVEL = "meshcache.benchmarks.level";
  public static final String FIXTURES = "meshcache.benchmarks.fixtures";
  public static final String SMOKE = "meshcache.benchmarks.smoke";

  private static final String SAMPLES = "../../samples";

  private Settings() {}

  /** Returns the jar or folder that holds the benchmarks. */
  public static Path code() {
    try {
      return Path.of(Settings.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  public static Path models() {
    return path(MODELS, SAMPLES);
  }

  public static Path samples() {
    return code().resolveSibling(SAMPLES).toAbsolutePath().normalize();
  }

  /** Returns the folder of the rows with textures, which is that of the others unless it is set. */
  public static Path level() {
    return System.getProperty(LEVEL) == null ? models() : path(LEVEL, "");
  }

  public static Path fixtures() {
    return path(FIXTURES, "fixtures");
  }

  /** Returns whether this run only shows that the benchmarks work, on small data. */
  public static boolean smoke() {
    return Boolean.getBoolean(SMOKE);
  }

  /** Returns a count or size, cut down in a smoke run. */
  public static int scaled(int full, int inSmokeRun) {
    return smoke() ? Math.min(full, inSmokeRun) : full;
  }

  public static boolean isLinux() {
    return System.getProperty("os.name").equals("Linux");
  }

  /** Returns the flags that give another JVM these settings. */
  public static List<String> flags() {
    return List.of(
        "-D" + MODELS + "=" + models(),
        "-D" + LEVEL + "=" + level(),
        "-D" + FIXTURES + "=" + fixtures(),
        "-D" + SMOKE + "=" + smoke());
  }

  private static Path path(String property, String besideCode) {
    String given = System.getProperty(property);
    return (given == null ? code().resolveSibling(besideCode) : Path.of(given))
        .toAbsolutePath()
        .normalize();
  }
}
