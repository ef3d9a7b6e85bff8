package dev.meshcache.gradle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginsTest {
  private static final String PREFIX = "dev.meshcache.gradle.PluginsTest$";

  @TempDir Path work;

  /** Has constants of every width before the class that it calls. */
  static final class Root {
    static Supplier<String> run(long whole, double real) {
      return () -> whole * 5_000_000_000L + " " + real * 0.3 + Called.text();
    }
  }

  static final class Called {
    static String text() {
      return "called 1";
    }
  }

  static final class Listed {
    static String text() {
      return "listed 1";
    }
  }

  @Test
  void theConstantPoolNamesWhatAClassCalls() throws IOException {
    assertThat(ConstantPool.classNames(bytes("Root")))
        .contains("java/lang/Object", PREFIX.replace('.', '/') + "Called")
        .doesNotContain(PREFIX.replace('.', '/') + "Listed");
  }

  @Test
  void theDigestFollowsCallsIntoJarsAndIgnoresOtherClasses() throws IOException {
    String first = digest("called 1", "listed 1", "");

    assertThat(digest("called 1", "listed 2", "")).isEqualTo(first);
    assertThat(digest("called 2", "listed 1", "")).isNotEqualTo(first);
  }

  @Test
  void theDigestCoversTheServicesThatAJarLists() throws IOException {
    String services = "# Ours\n\n" + renamed(PREFIX) + "Listed # the second\n";

    assertThat(digest("called 1", "listed 2", services))
        .isNotEqualTo(digest("called 1", "listed 1", services));
  }

  @Test
  void aMissingClassIsNamed() {
    Plugins plugins = new Plugins(List.of(), List.of("game.Typo"), List.of(work.toFile()));

    assertThatThrownBy(plugins::digest).hasMessageContaining("there is no class game.Typo");
  }

  private String digest(String called, String listed, String services) throws IOException {
    Path folder = Files.createTempDirectory(work, "classes");
    Path jar = folder.resolveSibling(folder.getFileName() + ".jar");
    write(folder, "Root", "", "");
    try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
      write(zip.getPath("/"), "Called", "called 1", called);
      write(zip.getPath("/"), "Listed", "listed 1", listed);
      Path list = Files.createDirectories(zip.getPath("META-INF/services"));
      Files.writeString(list.resolve("dev.meshcache.loader.Processor"), services);
    }
    return new Plugins(
            List.of(renamed(PREFIX) + "Root"), List.of(), List.of(folder.toFile(), jar.toFile()))
        .digest();
  }

  /** Writes one of the classes above into a package of a game's, with one text replaced. */
  private static void write(Path root, String name, String from, String to) throws IOException {
    String code = new String(bytes(name), StandardCharsets.ISO_8859_1);
    Path file = root.resolve(renamed(PREFIX).replace('.', '/') + name + ".class");
    Files.createDirectories(file.getParent());
    Files.writeString(file, renamed(code).replace(from, to), StandardCharsets.ISO_8859_1);
  }

  private static String renamed(String text) {
    return text.replace("meshcache", "some_game");
  }

  private static byte[] bytes(String name) throws IOException {
    try (InputStream in = PluginsTest.class.getResourceAsStream("PluginsTest$" + name + ".class")) {
      return in.readAllBytes();
    }
  }
}
