package dev.meshcache.benchmarks.suite;

import dev.meshcache.benchmarks.rig.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** The command line. */
record Request(Effort effort, List<Row> rows, Path models, Path level, Path out, boolean profile) {
  static String usage() {
    StringBuilder text =
        new StringBuilder(
            """
            Usage: benchmarks/run [--quick] [--models DIR] [--level DIR] [--only ROW[,ROW]]
                                  [--out DIR] [--profile]
              --quick    fewer and shorter iterations, and fewer lines
              --smoke    one iteration on small data, to see that everything works
              --models   the models to load and import (default: samples)
              --level    the models of the rows with textures (default: the same)
              --only     these rows only
              --out      where the results go (default: benchmarks/target/results)
              --profile  keep a Flight Recorder file of each fork
            Rows:
            """);
    Row.all().forEach(row -> text.append("  %-11s %s%n".formatted(row.id(), row.title())));
    return text.toString();
  }

  /** Throws {@link IllegalArgumentException} for wrong usage. */
  static Request parse(String... arguments) {
    Effort effort = Effort.FULL;
    List<Row> rows = Row.all();
    Path models = Settings.models();
    Path out = Settings.code().resolveSibling("results");
    Path level = null;
    boolean profile = false;
    Deque<String> rest = new ArrayDeque<>(List.of(arguments));
    while (!rest.isEmpty()) {
      String option = rest.pop();
      switch (option) {
        case "--quick" -> effort = Effort.QUICK;
        case "--smoke" -> effort = Effort.SMOKE;
        case "--profile" -> profile = true;
        case "--models" -> models = Path.of(value(option, rest));
        case "--level" -> level = Path.of(value(option, rest));
        case "--out" -> out = Path.of(value(option, rest));
        case "--only" ->
            rows =
                Arrays.stream(value(option, rest).split(",")).distinct().map(Request::row).toList();
        default -> throw new IllegalArgumentException("unknown option " + option);
      }
    }
    level = level == null ? models : level;
    for (Path folder : List.of(models, level)) {
      if (!Files.isDirectory(folder)) {
        throw new IllegalArgumentException(folder + " is not a folder");
      }
    }
    if (profile && effort == Effort.SMOKE) {
      throw new IllegalArgumentException("--smoke has no forks to profile");
    }
    return new Request(effort, rows, models, level, out.toAbsolutePath(), profile);
  }

  private static String value(String option, Deque<String> rest) {
    if (rest.isEmpty()) {
      throw new IllegalArgumentException(option + " needs a value");
    }
    return rest.pop();
  }

  private static Row row(String id) {
    return Row.all().stream()
        .filter(row -> row.id().equals(id))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("there is no row named " + id));
  }
}
