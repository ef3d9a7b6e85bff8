package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.meshcache.Compression;
import dev.meshcache.Geometry;
import dev.meshcache.ModelStore;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Corpus;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The least that a shipped game needs in order to read a pack. */
class HandMadeClassPathTest {
  private static final Path SAMPLES = Corpus.home().resolve("samples");

  @TempDir Path folder;

  @Test
  void aPlainPackNeedsTheEngineAndJavaBase() throws Exception {
    String expected = pack(Compression.NONE);

    assertThat(read("java.base", List.of())).isEqualTo(expected);
  }

  @Test
  void aCompressedPackAlsoNeedsCaffeineAndDoesNotMindLwjgl() throws Exception {
    String expected = pack(Compression.ALL);
    List<String> jars = new ArrayList<>(List.of(location(Caffeine.class)));
    assertThat(read("jdk.unsupported", jars)).isEqualTo(expected);

    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(jar -> new File(jar).getName().startsWith("lwjgl"))
        .forEach(jars::add);
    assertThat(jars).hasSize(7);
    assertThat(read("jdk.unsupported", jars)).isEqualTo(expected);
  }

  private String pack(Compression compression) {
    ImportOptions options = ImportOptions.DEFAULT.withCompression(compression);
    try (ModelCache cache =
        ModelCache.builder(folder.resolve("cache")).importOptions(options).open()) {
      cache.pack(SAMPLES, folder.resolve("pack"));
    }
    return Read.digest(folder.resolve("pack"));
  }

  private String read(String module, List<String> more) throws URISyntaxException {
    List<String> path = new ArrayList<>(List.of(location(ModelStore.class), location(Read.class)));
    path.addAll(more);
    return ChildJvm.of(Read.class, folder.resolve("pack"))
        .withoutWriteFlags()
        .flags("--limit-modules=" + module)
        .classPath(String.join(File.pathSeparator, path))
        .output();
  }

  private static String location(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }

  static final class Read {
    public static void main(String[] args) {
      System.out.print(digest(Path.of(args[0])));
    }

    static String digest(Path pack) {
      try (ModelStore store = ModelStore.openReadOnly(pack)) {
        Geometry tree = store.require("tree.glb").meshes().get(0).primitives().get(0).geometry();
        return tree.attribute("POSITION").bytes().hashCode() + " " + tree.indexBytes().hashCode();
      }
    }
  }
}
