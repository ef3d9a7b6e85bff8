package dev.meshcache.docs;

import dev.meshcache.testing.Corpus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README, CONTRIBUTING and the pages under docs. */
final class Manual {
  /** A fenced block of a page. */
  record Block(Path page, String text) {
    @Override
    public String toString() {
      return page.getFileName() + ": " + text.lines().findFirst().orElse("");
    }
  }

  private Manual() {}

  static List<Path> pages() {
    try (Stream<Path> root = Files.list(Corpus.home());
        Stream<Path> docs = Files.list(Corpus.home().resolve("docs"))) {
      return Stream.concat(root, docs)
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String read(Path page) {
    try {
      return Files.readString(page);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Block> blocks(String language) {
    Pattern fence = Pattern.compile("(?ms)^ *```" + language + "\\n(.*?)^ *```");
    return pages().stream()
        .flatMap(
            page ->
                fence.matcher(read(page)).results().map(match -> new Block(page, match.group(1))))
        .toList();
  }

  static Block readmeSnippet() {
    return blocks("java").stream()
        .filter(block -> block.page().equals(readme()))
        .findFirst()
        .orElseThrow();
  }

  /** Returns the JVM flags that the manual says select Chronicle. */
  static List<String> chronicleFlags() {
    return Stream.of(read(Corpus.home().resolve("docs/embedding.md")).split("\\s+", -1))
        .filter(word -> word.matches("--add-(exports|opens)=\\S+"))
        .distinct()
        .toList();
  }

  private static Path readme() {
    return Corpus.home().resolve("README.md");
  }
}
