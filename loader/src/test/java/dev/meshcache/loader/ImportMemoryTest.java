package dev.meshcache.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.meshcache.Compression;
import dev.meshcache.Geometry;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Heap;
import dev.meshcache.testing.ProcessMemory;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A job's memory and files come back when it ends, and what a user holds never does. */
@EnabledOnOs(OS.LINUX)
class ImportMemoryTest {
  // Twelve bytes of position and twelve of indices each.
  private static final int VERTICES_PER_MIB = (1 << 20) / 24;

  enum Job {
    IMPORT,
    TRANSFORMS,
    OBJ,
    ISOLATED,
    BROKEN,
    EXPORT
  }

  @TempDir Path folder;
  private Path temporary;

  @BeforeEach
  void makeTemporaryFolder() throws IOException {
    temporary = Files.createDirectory(folder.resolve("temporary"));
  }

  private ChildJvm child(Class<?> main, Object... args) {
    return ChildJvm.of(main, args).withoutWriteFlags().flags("-Djava.io.tmpdir=" + temporary);
  }

  private Path glb(int mebibytes) throws IOException {
    return Files.write(
        folder.resolve("model.glb"),
        GlbFiles.glb(mebibytes * VERTICES_PER_MIB, GlbFiles.UNSIGNED_INT, 7));
  }

  @Test
  void anImportLeavesNothingMapped() throws IOException {
    assertThat(child(Repeats.class, glb(3), 2, Job.IMPORT).flags("-Xmx32m").output())
        .isEqualTo("0 mappings\n".repeat(2));
  }

  /** Every thread would wait at a safepoint while the JVM zeroes it. */
  @Test
  void anImportMakesNoHugeArray() throws IOException {
    Path small = Files.write(folder.resolve("small.glb"), GlbFiles.triangle(1));
    Path large = glb(8);
    try (ModelCache cache = ModelCache.open(folder.resolve("cache"))) {
      cache.loadModel(small);
      assertThat(Heap.allocatedBy(() -> cache.loadModel(large))).isLessThan(4 << 20);
    }
  }

  @Test
  @Tag("slow")
  void sixteenLargeImportsLeaveNothingMapped() throws IOException {
    assertThat(child(Repeats.class, glb(40), 16, Job.IMPORT).flags("-Xmx512m").output())
        .isEqualTo("0 mappings\n".repeat(16));
  }

  @ParameterizedTest
  @Tag("slow")
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "IMPORT")
  void norDoesAnyOtherJob(Job job) throws IOException {
    Path file = folder.resolve("model.obj");
    switch (job) {
      case OBJ, ISOLATED -> {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 60_000; i++) {
          text.append("v %d 0 0\nv %1$d 1 0\nv %1$d 0 1\nf -3 -2 -1\n".formatted(i));
        }
        Files.writeString(file, text);
      }
      case BROKEN -> file = Files.write(folder.resolve("model.glb"), new byte[5 << 20]);
      case EXPORT -> {
        BufferedImage image = new BufferedImage(64, 64, BufferedImage.TYPE_INT_RGB);
        ImageIO.write(image, "bmp", folder.resolve("a.bmp").toFile());
        Files.write(folder.resolve("a.bin"), GlbFiles.triangleBin(1));
        file = Files.write(folder.resolve("model.gltf"), GlbFiles.gltf("a.bin", "a.bmp"));
      }
      default -> file = glb(5);
    }
    assertThat(child(Repeats.class, file, 2, job).flags("-Xmx40m").output())
        .isEqualTo("0 mappings\n".repeat(2));
    try (Stream<Path> left = Files.list(temporary)) {
      assertThat(left.filter(Files::isRegularFile)).isEmpty();
    }
  }

  @Test
  @Tag("slow")
  void aTemporaryFolderWithRoomForOneImportServesMany() throws Exception {
    String mount = "mount -t tmpfs -o size=300m none \"$0\" && exec \"$@\"";
    String[] small = {"unshare", "--mount", "sh", "-c", mount, temporary.toString()};
    List<String> probe = new ArrayList<>(List.of(small));
    probe.add("true");
    assumeTrue(new ProcessBuilder(probe).start().waitFor() == 0, "needs the right to mount");

    assertThat(child(Repeats.class, glb(100), 5, Job.IMPORT).flags("-Xmx96m").under(small).output())
        .isEqualTo("0 mappings\n".repeat(5));
  }

  static final class Repeats {
    public static void main(String[] args) throws IOException {
      Path file = Path.of(args[0]);
      Job job = Job.valueOf(args[2]);
      ModelCache.Builder builder = ModelCache.builder(file.resolveSibling("cache"));
      if (job == Job.ISOLATED) {
        builder.isolateImports(Duration.ofMinutes(1));
      } else if (job == Job.TRANSFORMS) {
        builder.importOptions(
            ImportOptions.DEFAULT.withOptimize(true).withCompression(Compression.ALL));
      }
      try (ModelCache cache = builder.onFailure(failure -> {}).open()) {
        for (int left = Integer.parseInt(args[1]); left > 0; left--) {
          cache.invalidate(file);
          LoadResult result = cache.load(file);
          if (job == Job.BROKEN ? result.failure() == null : first(result.model()).index(2) != 2) {
            throw new AssertionError(result);
          }
          if (job == Job.EXPORT) {
            Glb.write(result.model(), file.resolveSibling("out.glb"));
          }
          List<String> mapped = new ArrayList<>(ProcessMemory.mappings(".scratch"));
          mapped.addAll(ProcessMemory.mappings("meshcache-export-"));
          System.out.println(mapped.size() + " mappings");
        }
      }
    }
  }

  @Test
  void whatAUsersImporterWasGivenStays() throws IOException {
    Path file = Files.write(folder.resolve("a.kept"), "kept".repeat(1 << 20).getBytes(UTF_8));
    assertThat(child(Keeps.class, file).flags("-Xmx32m").output()).isEqualTo("t t 0");
  }

  static final class Keeps implements Importer {
    private final List<ByteBuffer> kept = new ArrayList<>();

    @Override
    public String version() {
      return "kept/1";
    }

    @Override
    public Set<String> extensions() {
      return Set.of("kept");
    }

    @Override
    public ModelData read(ImportSource source) {
      kept.addAll(List.of(source.bytes(), source.find("a.kept"), source.allocate(4 << 20)));
      return ModelData.builder().build();
    }

    public static void main(String[] args) {
      Path file = Path.of(args[0]);
      Keeps importer = new Keeps();
      try (ModelCache cache =
          ModelCache.builder(file.resolveSibling("cache")).importer(importer).open()) {
        cache.loadModel(file);
      }
      byte[] last = new byte[3];
      for (int i = 0; i < last.length; i++) {
        last[i] = importer.kept.get(i).get((4 << 20) - 1);
      }
      System.out.print((char) last[0] + " " + (char) last[1] + " " + last[2]);
    }
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(
      strings = {
        "-XX:-DisableExplicitGC",
        "-XX:+DisableExplicitGC",
        "--limit-modules=java.desktop,java.logging,jdk.unsupported",
        "-Djava.io.tmpdir=/proc/none"
      })
  void uncachedLoadsOutlastTheLimitOnDirectMemory(String flag) throws IOException {
    assertThat(
            child(Uncached.class, glb(8))
                .flags("-Xmx2g", "-XX:MaxDirectMemorySize=64m", flag)
                .output())
        .endsWith("20 uncached");
  }

  static final class Uncached {
    public static void main(String[] args) throws IOException {
      Path file = Path.of(args[0]);
      List<Geometry> held = new ArrayList<>();
      try (ModelCache cache =
          ModelCache.builder(file.resolveSibling("cache")).maxBytes(2 << 20).open()) {
        for (int i = 0; i < 20; i++) {
          Model model = cache.loadModel(Files.createLink(file.resolveSibling(i + ".glb"), file));
          if (i % 8 == 0) {
            held.add(first(model));
          }
        }
        for (Geometry geometry : held) {
          int last = geometry.indexCount() - 1;
          if (geometry.indices32().get(last) != GlbFiles.indexAt(last)) {
            throw new AssertionError("a held model changed");
          }
        }
        System.out.print(cache.stats().uncachedLoads() + " uncached");
      }
    }
  }

  private static Geometry first(Model model) {
    return model.meshes().get(0).primitives().get(0).geometry();
  }
}
