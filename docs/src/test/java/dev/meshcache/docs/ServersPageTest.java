package dev.meshcache.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.cli.Main;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Saves the classes of the page for servers, and runs its commands as they are written. */
@Tag("slow")
@Timeout(180)
class ServersPageTest {
  @TempDir Path checkout;

  /** Returns null for a block that is no whole class of that page. */
  static String className(Manual.Block block) {
    Matcher name = Pattern.compile("(?m)^public class (\\w+)").matcher(block.text());
    return block.page().endsWith("servers.md") && name.find() ? name.group(1) : null;
  }

  @Test
  void theServerComputesItsSpawnPointsOnce() throws Exception {
    Folders.copy(Corpus.home().resolve("samples"), checkout.resolve("samples"));
    writeJar(checkout.resolve("cli/target/meshcache.jar"));
    for (Manual.Block block : Manual.blocks("java")) {
      if (className(block) != null) {
        Files.writeString(checkout.resolve(className(block) + ".java"), block.text());
      }
    }
    String script =
        Manual.blocks("sh").stream()
            .filter(block -> block.page().endsWith("servers.md"))
            .map(Manual.Block::text)
            .collect(Collectors.joining());

    List<String> lines = run(script).lines().toList();
    assertThat(lines).hasSize(4).startsWith("looking for spawn points");
    assertThat(lines.get(1))
        .matches("[1-9]\\d spawn points; the view is \\w+")
        .isEqualTo(lines.get(2));
    assertThat(lines.get(3)).contains("processor=spawns/1?reach=4: hit");
  }

  /** It points to this build's classes, as the real one is made only after the tests. */
  private static void writeJar(Path jar) throws IOException {
    Manifest manifest = new Manifest();
    Attributes values = manifest.getMainAttributes();
    values.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    values.put(Attributes.Name.MAIN_CLASS, Main.class.getName());
    values.put(
        Attributes.Name.CLASS_PATH,
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toUri().toString())
            .collect(Collectors.joining(" ")));
    Files.createDirectories(jar.getParent());
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
  }

  private String run(String script) throws IOException, InterruptedException {
    Path errors = checkout.resolve("errors.txt");
    ProcessBuilder shell =
        new ProcessBuilder("sh", "-ec", script)
            .directory(checkout.toFile())
            .redirectError(errors.toFile());
    shell
        .environment()
        .put(
            "PATH",
            Path.of(System.getProperty("java.home"), "bin")
                + File.pathSeparator
                + System.getenv("PATH"));
    Process process = shell.start();
    try {
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
      return output;
    } finally {
      process.destroyForcibly();
    }
  }
}
