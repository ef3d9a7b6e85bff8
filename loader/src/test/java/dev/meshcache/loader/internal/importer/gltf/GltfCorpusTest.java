package dev.meshcache.loader.internal.importer.gltf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import dev.meshcache.loader.ImportException;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.testing.Expected;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.ModelDigest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The corpus's glTF files, through the whole cache. */
class GltfCorpusTest {
  private static final Map<String, String> CAUSES =
      Map.ofEntries(
          Map.entry(
              "accessor-past-its-view.glb",
              "accessor 0: ends at byte 60000, but its buffer view holds 96"),
          Map.entry("attribute-counts-differ.glb", "attribute counts differ"),
          Map.entry("buffer-file-missing.gltf", "absent.bin is missing"),
          Map.entry("cut-short.glb", "is cut short"),
          Map.entry("empty.glb", "is empty"),
          Map.entry("git-lfs-pointer.glb", "is a Git LFS pointer"),
          Map.entry("index-past-last-vertex.glb", "past the last vertex"),
          Map.entry("node-is-its-own-child.glb", "node 0 is its own child"),
          Map.entry("two-billion-vertices-claimed.glb", "claims 2000000000 elements"),
          Map.entry(
              "unknown-required-extension.glb", "requires the unknown extension ACME_packing"),
          Map.entry("web-page.glb", "is an HTML web page"));

  @TempDir Path store;

  @Test
  void everyFileMatchesWhenImportedAndWhenRestoredInANewJvm() {
    Path corpus = Corpus.root();
    List<String> imported = CheckAll.run(store, corpus);
    int files = Expected.read(corpus).files().size();
    assertThat(imported).endsWith("imports " + files + ", restores 0");

    List<String> restored = ChildJvm.of(CheckAll.class, store, corpus).output().lines().toList();
    assertThat(restored).endsWith("imports 0, restores " + files);
    assertThat(restored.subList(0, files)).isEqualTo(imported.subList(0, files));
  }

  @Test
  void brokenFilesAreRefusedInASmallHeapAndLeaveTheStoreAlone() {
    List<Path> files = Corpus.files("broken", ".*");
    try (ModelCache cache = ModelCache.open(store)) {
      cache.loadModel(Corpus.home().resolve("samples/crate.glb"));
    }
    Map<String, String> before = Folders.snapshot(store);

    Object[] args = Stream.concat(Stream.of(store), files.stream()).toArray();
    List<String> lines =
        ChildJvm.of(LoadEach.class, args).flags("-Xmx256m").output().lines().toList();

    assertThat(lines).hasSameSizeAs(files);
    for (int i = 0; i < files.size(); i++) {
      String name = files.get(i).getFileName().toString();
      assertThat(lines.get(i))
          .startsWith("refused ")
          .contains(name + ": ")
          .contains(CAUSES.getOrDefault(name, ""));
    }
    assertThat(Folders.snapshot(store)).isEqualTo(before);
  }

  @Test
  @Tag("slow")
  void plainGltfLoadsNoNativeCode() {
    String output =
        ChildJvm.of(LoadEach.class, store, Corpus.home().resolve("samples/worm.glb"))
            .flags("-verbose:class")
            .output();
    assertThat(output.lines().filter(line -> line.contains("org.lwjgl"))).isEmpty();
    assertThat(output.contains("GltfReader") && output.contains("loaded 1 meshes")).isTrue();
  }

  /** Checks each file against its answer, and lists a digest of all that the answers leave out. */
  static final class CheckAll {
    public static void main(String[] args) {
      run(Path.of(args[0]), Path.of(args[1])).forEach(System.out::println);
    }

    static List<String> run(Path store, Path corpus) {
      Expected expected = Expected.read(corpus);
      List<String> lines = new ArrayList<>();
      try (ModelCache cache = ModelCache.builder(store).assetRoot(corpus).open()) {
        for (String file : expected.files()) {
          Model model = cache.loadModel(corpus.resolve(file));
          expected.check(file, model);
          assertThat(model.warnings()).as(file).isEmpty();
          lines.add(file + " " + ModelDigest.brief(model));
        }
        lines.add("imports " + cache.stats().imports() + ", restores " + cache.stats().restores());
      }
      return lines;
    }
  }

  static final class LoadEach {
    public static void main(String[] args) {
      try (ModelCache cache = ModelCache.open(Path.of(args[0]))) {
        for (int i = 1; i < args.length; i++) {
          try {
            System.out.println(
                "loaded " + cache.loadModel(Path.of(args[i])).meshes().size() + " meshes");
          } catch (ImportException refused) {
            System.out.println("refused " + refused.getMessage());
          }
        }
      }
    }
  }
}
