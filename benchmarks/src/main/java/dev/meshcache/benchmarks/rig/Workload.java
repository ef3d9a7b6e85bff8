package dev.meshcache.benchmarks.rig;

import dev.meshcache.benchmarks.parsers.Parser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The models that a contender loads: the level if it decodes or encodes textures, and otherwise the
 * surveyed ones.
 *
 * @param prepared the cache's directory, or the folder of the {@code .j3o} files
 * @param list the file that names the models, with a zero byte between them
 */
public record Workload(String contender, Path root, Path prepared, Path list) {
  public static Workload of(String contender) throws Exception {
    if (contender.matches(".*-(bc7?|stb)")) {
      TexturedLevel level = TexturedLevel.get();
      return new Workload(
          contender, Settings.level(), level.cache(contender), level.list(contender));
    }
    Survey survey = Survey.get();
    Path prepared = contender.equals("nothing") ? survey.directory() : survey.prepared(contender);
    return new Workload(contender, Settings.models(), prepared, survey.list());
  }

  public String[] names() throws IOException {
    return Files.readString(list).split("\0", -1);
  }

  /** Returns a side that reads these models in this JVM. Releasing them is not timed. */
  public Turns.Side reading(String... names) {
    Parser parser = Parser.of(contender, root, prepared);
    return () -> {
      long start = System.nanoTime();
      parser.readAll(names);
      long nanos = System.nanoTime() - start;
      parser.release();
      return (double) nanos;
    };
  }

  /** Returns a JVM that does one of {@link Newcomer}'s tasks on the models. */
  public ProcessBuilder freshJvm(String task) throws Exception {
    return FreshJvm.of(task, contender, root, prepared, list);
  }
}
