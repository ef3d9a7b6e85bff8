package dev.meshcache.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Folders;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles every Java block of the manual, and runs the README's. */
@Tag("slow")
class SnippetTest {
  private static final String IMPORTS =
      Stream.of(
              "dev.meshcache",
              "dev.meshcache.loader",
              "dev.meshcache.instancing",
              "dev.meshcache.query",
              "dev.meshcache.s3",
              "dev.meshcache.jme",
              "com.jme3.asset",
              "java.io",
              "java.net",
              "java.nio",
              "java.nio.file",
              "java.time",
              "java.util",
              "java.util.concurrent")
          .map(name -> "import " + name + ".*;")
          .collect(Collectors.joining());

  @TempDir Path work;

  static List<Manual.Block> snippets() {
    // Whole classes are run by ServersPageTest.
    return Manual.blocks("java").stream()
        .filter(block -> ServersPageTest.className(block) == null)
        .toList();
  }

  @ParameterizedTest
  @MethodSource("snippets")
  void compiles(Manual.Block snippet) throws IOException {
    compile(snippet);
  }

  @Test
  void theReadmesSnippetStoresWithNoFlag() throws Exception {
    assertReadmesSnippetStores(SegmentKind.PLAIN, List.of());
  }

  @Test
  void theManualsFlagsSelectChronicle() throws Exception {
    assertReadmesSnippetStores(SegmentKind.CHRONICLE, Manual.chronicleFlags());
  }

  private void assertReadmesSnippetStores(SegmentKind kind, List<String> flags) throws Exception {
    compile(Manual.readmeSnippet());
    Folders.copy(Corpus.home().resolve("samples"), work.resolve("samples"));
    String classPath = work + File.pathSeparator + System.getProperty("java.class.path");
    try (URLClassLoader loader = new URLClassLoader(new URL[] {work.toUri().toURL()})) {
      Process child =
          ChildJvm.of(loader.loadClass("Snippet"))
              .withoutWriteFlags()
              .flags(flags.toArray(String[]::new))
              .classPath(classPath)
              .builder()
              .directory(work.toFile())
              .start();
      String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(child.waitFor()).as(output).isZero();
      assertThat(output).contains("IntBuffer").doesNotContain("WARN");
    }
    try (ModelStore store = ModelStore.openReadOnly(work.resolve(".meshcache"))) {
      assertThat(store.stats().segments(kind)).isPositive();
    }
  }

  private void compile(Manual.Block snippet) throws IOException {
    Map<Boolean, String> lines =
        snippet
            .text()
            .lines()
            .collect(
                Collectors.partitioningBy(
                    line -> line.startsWith("import "), Collectors.joining("\n")));
    String source =
        IMPORTS
            + lines.get(true)
            + """
        public class Snippet {
          static ModelCache cache; static ModelStore store; static Model model; static Geometry geometry;
          static AssetManager assetManager; static com.jme3.scene.Node rootNode;
          static com.badlogic.gdx.assets.AssetManager assets;
          static void upload(Buffer buffer) { System.out.println(buffer); }
          public static void main(String[] args) throws Exception {
        """
            + lines.get(false)
            + "\n}}";
    Javac.compile(
        List.of("-cp", System.getProperty("java.class.path")),
        Files.writeString(work.resolve("Snippet.java"), source));
  }
}
