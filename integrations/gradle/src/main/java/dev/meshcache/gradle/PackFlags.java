package dev.meshcache.gradle;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.gradle.api.InvalidUserDataException;
import org.gradle.api.provider.Provider;

/** Turns a task's settings into the flags of the command line's {@code pack}. */
final class PackFlags {
  /** A flag, and its setting. A list repeats the flag, and a boolean gives it or not. */
  record Flag(String name, Function<PackModels, Provider<?>> setting) {}

  static final List<Flag> SETTINGS =
      List.of(
          new Flag("--include", PackModels::getIncludes),
          new Flag("--exclude", PackModels::getExcludes),
          new Flag("--compress", PackModels::getCompression),
          new Flag("--narrow", PackModels::getNarrow),
          new Flag("--optimize", PackModels::getOptimize),
          new Flag("--quantize", PackModels::getQuantize),
          new Flag("--lods", PackModels::getLods),
          new Flag("--split-16", PackModels::getSplit16),
          new Flag("--float-triangles", PackModels::getFloatTriangles),
          new Flag("--attributes", PackModels::getAttributes),
          new Flag("--geometry-only", PackModels::getGeometryOnly),
          new Flag("--tangents", PackModels::getTangents),
          new Flag("--raycast", PackModels::getRaycast),
          new Flag("--no-images", task -> task.getImages().map(images -> !images)),
          new Flag("--textures", PackModels::getTextures),
          new Flag("--max-texture-size", PackModels::getMaxTextureSize));

  /** These name files, which Gradle must know of. */
  static final Set<String> SET_BY_THE_TASK = Set.of("--root", "--out", "--cache", "--plugin");

  private PackFlags() {}

  /** Returns the flags that name no file, and so are equal in every checkout. */
  static List<String> of(PackModels task) {
    List<String> flags = new ArrayList<>();
    for (Flag flag : SETTINGS) {
      Object value = flag.setting().apply(task).getOrNull();
      if (value instanceof List<?> values) {
        values.forEach(each -> flags.add(flag.name() + "=" + each));
      } else if (value instanceof Boolean given) {
        if (given) {
          flags.add(flag.name());
        }
      } else if (value != null) {
        flags.add(flag.name() + "=" + value);
      }
    }
    for (String argument : task.getArgs().get()) {
      String name = argument.split("=", 2)[0];
      if (SET_BY_THE_TASK.contains(name)) {
        throw new InvalidUserDataException("args may not hold " + name + ", which the task sets");
      }
      flags.add(argument);
    }
    return flags;
  }
}
