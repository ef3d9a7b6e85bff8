package dev.meshcache.benchmarks.rig;

import dev.meshcache.Image;
import dev.meshcache.Model;
import dev.meshcache.benchmarks.parsers.Parser;
import dev.meshcache.benchmarks.parsers.StbParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.logging.LogManager;

/**
 * The user's textured models, with a filled cache for each target. meshcache loads them all. A peer
 * is timed on those that it reads, which can only help it.
 */
public record TexturedLevel(Path directory) {
  private static final List<String> OURS = List.of("meshcache", "meshcache-bc", "meshcache-bc7");
  private static final List<String> PEERS = List.of("assimp-stb", "jgltf-stb");

  public static TexturedLevel get() throws Exception {
    return new TexturedLevel(Fixtures.get(Fixtures.LEVEL));
  }

  /** Returns the peers that read any of the models. */
  public List<String> peers() {
    return PEERS.stream().filter(peer -> list(peer).toFile().length() > 0).toList();
  }

  /** Returns the file that lists a contender's models, with a zero byte between them. */
  public Path list(String contender) {
    return directory.resolve(contender + ".files");
  }

  public String[] names(String contender) throws IOException {
    return Files.readString(list(contender)).split("\0", -1);
  }

  public Path cache(String contender) {
    return directory.resolve(contender);
  }

  /** Returns what each contender loads, in words. */
  public List<String> notes() throws IOException {
    return Files.readAllLines(directory.resolve("notes"));
  }

  static void write(Path directory) throws Exception {
    LogManager.getLogManager().reset();
    TexturedLevel level = new TexturedLevel(directory);
    List<String> notes = new ArrayList<>();
    List<String> files = Survey.find(Settings.level(), level.cache("meshcache"));
    for (String contender : OURS) {
      files = level.prepare(contender, files, notes);
    }
    if (files.isEmpty()) {
      throw new IOException(Settings.level() + " holds no model that meshcache reads " + notes);
    }
    for (String contender : PEERS) {
      level.prepare(contender, files, notes);
    }
    Files.write(directory.resolve("notes"), notes);
  }

  /** Returns the files that the contender reads, having listed and described them. */
  private List<String> prepare(String contender, List<String> files, List<String> notes)
      throws Exception {
    Parser parser = Parser.of(contender, Settings.level(), cache(contender));
    List<String> read = new ArrayList<>();
    Map<Long, Integer> textures = new HashMap<>();
    for (String file : files) {
      try {
        if (parser.read(file) instanceof Model model) {
          model.images().stream()
              .map(Image::pixels)
              .filter(Objects::nonNull)
              .forEach(pixels -> textures.put(pixels.contentId(), pixels.byteSize()));
        }
        read.add(file);
      } catch (Exception e) {
        notes.add(Survey.problem(contender, file, e.toString()));
      }
    }
    if (parser instanceof StbParser peer) {
      notes.add(
          "%s loads %d models and %d images.".formatted(contender, read.size(), peer.imageCount()));
    } else if (!contender.equals("meshcache")) {
      long bytes = textures.values().stream().mapToLong(Integer::longValue).sum();
      notes.add(
          "%s loads %d models and %d textures of %d bytes."
              .formatted(contender, read.size(), textures.size(), bytes));
    }
    parser.release();
    if (OURS.contains(contender)) {
      // A file that was written moments ago is hashed once more, and then trusted.
      parser.readAll(read.toArray(String[]::new));
      parser.release();
    }
    Files.writeString(list(contender), String.join("\0", read));
    return read;
  }
}
