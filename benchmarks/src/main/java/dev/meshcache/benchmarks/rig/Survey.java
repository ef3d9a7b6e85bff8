package dev.meshcache.benchmarks.rig;

import static java.util.Objects.requireNonNull;

import dev.meshcache.benchmarks.parsers.JmeParser;
import dev.meshcache.benchmarks.parsers.Parser;
import dev.meshcache.benchmarks.parsers.Triangles;
import dev.meshcache.loader.ModelCache;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.LogManager;
import org.jspecify.annotations.Nullable;

/**
 * Which of the user's models are timed: those for which every parser in the race gives meshcache's
 * triangles. A parser that would leave fewer than half of them is taken out of the race.
 *
 * @param problems one line for each file that something could not read, or read differently
 */
public record Survey(
    Path directory, List<String> files, List<String> peers, List<String> problems) {
  private static final List<String> PEERS = List.of("assimp", "jgltf", "jme", "j3o");

  public static Survey get() throws Exception {
    Path directory = Fixtures.get(Fixtures.SURVEY);
    return new Survey(
        directory,
        List.of(Files.readString(directory.resolve("files")).split("\0", -1)),
        Files.readAllLines(directory.resolve("peers")),
        Files.readAllLines(directory.resolve("problems")));
  }

  /** Returns the file that lists the names, with a zero byte between them. */
  public Path list() {
    return directory.resolve("files");
  }

  /** Returns what a parser reads in place of the sources, if anything. */
  public Path prepared(String parser) throws Exception {
    if (parser.startsWith("meshcache")) {
      return Fixtures.get(Fixtures.cache("default")).resolve("cache");
    }
    if (!peers.contains(parser)) {
      throw new IllegalStateException(
          parser + " cannot read these models; see " + directory.resolve("problems"));
    }
    return directory.resolve("j3o");
  }

  public String largest() {
    return bySize().get(files.size() - 1);
  }

  public String median() {
    return bySize().get(files.size() / 2);
  }

  List<String> bySize() {
    return files.stream()
        .sorted(Comparator.comparingLong(file -> Settings.models().resolve(file).toFile().length()))
        .toList();
  }

  static void write(Path directory) throws IOException {
    LogManager.getLogManager().reset();
    Path root = Settings.models();
    Path cache = directory.resolve("cache");
    Path converted = directory.resolve("j3o");
    Parser ours = Parser.of("meshcache", root, cache);
    List<String> problems = new ArrayList<>();
    List<String> files = new ArrayList<>();
    Map<String, Set<String>> unread = new LinkedHashMap<>();
    PEERS.forEach(peer -> unread.put(peer, new HashSet<>()));
    for (String file : find(root, cache)) {
      Triangles expected;
      try {
        expected = triangles(ours, file);
      } catch (Exception e) {
        problems.add(problem("meshcache", file, e.toString()));
        continue;
      }
      files.add(file);
      for (String peer : PEERS) {
        String difference = compare(peer, file, expected, converted, problems);
        if (difference != null) {
          problems.add(problem(peer, file, difference));
          requireNonNull(unread.get(peer)).add(file);
        }
      }
    }
    ours.release();
    if (files.isEmpty()) {
      throw new IOException(root + " holds no model that meshcache reads " + problems);
    }
    while (2 * common(files, unread).size() < files.size()) {
      unread.remove(
          Collections.max(unread.entrySet(), Comparator.comparingInt(e -> e.getValue().size()))
              .getKey());
    }
    Files.writeString(directory.resolve("files"), String.join("\0", common(files, unread)));
    Files.write(directory.resolve("peers"), unread.keySet());
    Files.write(directory.resolve("problems"), problems);
  }

  static List<String> find(Path root, Path directory) {
    try (ModelCache cache = ModelCache.open(directory)) {
      return cache.findModels(List.of(root)).stream()
          .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
          .toList();
    }
  }

  private static @Nullable String compare(
      String peer, String file, Triangles expected, Path converted, List<String> problems) {
    Parser parser = Parser.of(peer, Settings.models(), converted);
    try {
      if (peer.equals("j3o")) {
        new JmeParser(Settings.models(), null).convert(file, converted, false);
      }
      Triangles found = triangles(parser, file);
      String difference = found.differenceFrom(expected);
      if (difference != null && found.isMostOf(expected)) {
        // Dropping a part only helps the peer, and dropping the file would change the workload.
        problems.add(problem(peer, file, difference + "; timed all the same"));
        return null;
      }
      return difference;
    } catch (Exception | AssertionError | StackOverflowError | OutOfMemoryError e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      return cause.toString();
    } finally {
      parser.release();
    }
  }

  private static Triangles triangles(Parser parser, String file) throws Exception {
    Triangles triangles = new Triangles();
    parser.collect(parser.read(file), triangles);
    return triangles;
  }

  private static List<String> common(List<String> files, Map<String, Set<String>> unread) {
    return files.stream()
        .filter(file -> unread.values().stream().noneMatch(some -> some.contains(file)))
        .toList();
  }

  static String problem(String parser, String file, String cause) {
    String brief = cause.length() > 160 ? cause.substring(0, 160) + "..." : cause;
    return (parser + " on " + file + ": " + brief).replaceAll("[\\p{Cc}\\p{Cs}]+", " ");
  }
}
