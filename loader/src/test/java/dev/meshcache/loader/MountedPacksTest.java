package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.StoreException;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.loader.Explanation.Reason;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Folders;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** One code path: a model comes from its source while that exists, and else from the packs. */
class MountedPacksTest extends Project {
  /** Packs models whose text is the pack's name. */
  private Path pack(String name, String... files) throws IOException {
    Path sources = temp.resolve(name + " sources");
    for (String file : files) {
      Files.createDirectories(sources.resolve(file).getParent());
      Files.writeString(sources.resolve(file), name);
    }
    try (ModelCache builder = ModelCache.builder(temp.resolve("build")).importer(importer).open()) {
      builder.pack(sources, temp.resolve(name));
    }
    Folders.delete(sources);
    return temp.resolve(name);
  }

  private static String text(ModelCache cache, String name) {
    return ListImporter.textOf(cache.loadModel(name));
  }

  @Test
  void theSourceComesFirstAndThenTheLatestPack() throws IOException {
    ModelCache cache =
        open(
            settings()
                .pack(pack("base", "props/a.list", "props/b.list"))
                .pack(pack("patch", "props/b.list", "c.list")));
    Path b = root.resolve("props/b.list");

    assertThat(List.of("props/a.list", "props/b.list", "props/../c.list"))
        .map(name -> text(cache, name))
        .containsExactly("base", "patch", "patch");
    assertThat(ListImporter.textOf(cache.getIfResident(b))).isEqualTo("patch");
    assertThat(cache.explain(b).isHit()).isTrue();
    assertThat(cache.explain(b).message()).contains(temp.resolve("patch").toString());

    write("props/b.list", "source");
    assertThat(text(cache, "props/b.list")).isEqualTo("source");
    assertThat(ListImporter.textOf(cache.getIfResident(b))).isEqualTo("source");
    write("props/b.list", "broken");
    assertThatThrownBy(() -> cache.loadModel(b)).hasMessageContaining("line 1 is broken");
    Files.delete(b);
    assertThat(cache.load(b).outcome()).isEqualTo(LoadResult.Outcome.RESTORED);
    assertThat(ListImporter.textOf(cache.getIfResident(b))).isEqualTo("patch");
    cache.unload(List.of(root.resolve("props")));
    assertThat(cache.getIfResident(b)).isNull();
  }

  @Test
  void withPacksAloneEveryWayOfLoadingWorksAndNothingIsWritten() throws Exception {
    Path pack = pack("base", "props/a.list", "props/deep/b.list", "propsX/c.list");
    Map<String, String> before = Folders.snapshot(temp);
    Path assets = root.resolve("assets");
    Path a = assets.resolve("props/a.list");
    try (ModelCache cache =
        ModelCache.builder(cacheDirectory()).assetRoot(assets).pack(pack).open()) {
      assertThat(cache.findModels(List.of(assets.resolve("props"), a)))
          .containsExactly(a, assets.resolve("props/deep/b.list"));
      assertThat(cache.preload(List.of(assets)).join().restored()).isEqualTo(3);
      assertThat(cache.getIfResident(a)).isSameAs(cache.loadModelAsync(a).join());
      assertThat(cache.exists(a)).isTrue();
      assertThat(cache.exists(assets.resolve("props"))).isFalse();
      assertThat(cache.exists(assets.resolve("gone.list"))).isFalse();
      cache.watchFolder(assets, result -> {});
      BlockingQueue<Model> seen = new LinkedBlockingQueue<>();
      cache.unload(List.of(a));
      cache.watch(a, seen::add);
      assertThat(ListImporter.textOf(next(seen))).isEqualTo("base");
    }
    assertThat(root).isEmptyDirectory();
    assertThat(Folders.snapshot(temp)).isEqualTo(before);
  }

  @Test
  void aWatchFollowsASourceThatAppearsAndGoes() throws Exception {
    ModelCache cache = open(settings().pack(madeByHand("packed", "a.list")));
    BlockingQueue<Model> seen = new LinkedBlockingQueue<>();
    cache.loadModel("a.list");
    cache.watch(root.resolve("a.list"), seen::add);

    Path file = write("a.list", "source");
    assertThat(ListImporter.textOf(next(seen))).isEqualTo("source");
    Files.delete(file);
    assertThat(ListImporter.textOf(next(seen))).isEqualTo("packed");
  }

  private Path madeByHand(String name, String... keys) {
    try (ModelStore store =
        ModelStore.builder(temp.resolve(name)).segments(SegmentKind.PLAIN).open()) {
      for (String key : keys) {
        store.put(key, ModelData.builder().asset('"' + name + '"').build());
      }
    }
    return temp.resolve(name);
  }

  @Test
  void accentsMatchWhetherTheyAreComposedOrNot() {
    String composed = "caf\u00e9.list";
    String decomposed = "cafe\u0301.list";
    ModelCache cache =
        open(
            settings()
                .pack(madeByHand("base", composed, "a/" + composed))
                .pack(madeByHand("patch", decomposed)));

    assertThat(List.of(composed, decomposed, "a/" + decomposed))
        .map(name -> text(cache, name))
        .containsExactly("patch", "patch", "base");
    assertThat(cache.exists(cache.resolve("a/" + decomposed))).isTrue();
  }

  @Test
  void aListingHasOnlyWhatCanBeLoaded() {
    ModelCache cache =
        open(settings().pack(madeByHand("mod", "a.list", "../b.list", "/c.list", "d//e.list")));
    assertThat(cache.findModels(List.of(root))).containsExactly(root.resolve("a.list"));
  }

  @Test
  @Tag("slow")
  @EnabledOnOs(OS.LINUX)
  void accentsWorkInALocaleThatCannotEncodeThem() {
    String output =
        ChildJvm.of(Accents.class, root, Corpus.home().resolve("samples/crate.glb"))
            .withoutWriteFlags()
            .under("env", "LC_ALL=C")
            .output();

    assertThat(output.lines())
        .containsExactly("IMPORTED", "0 imported, 1 restored, 0 failed", "true true");
    try (ModelStore pack = ModelStore.openReadOnly(root.resolve("pack"))) {
      assertThat(pack.keys()).containsExactly(Accents.NAME);
    }
  }

  static final class Accents {
    static final String NAME = "d\u00e9cor/\u00e9p\u00e9e 100%.glb";

    public static void main(String[] args) throws IOException {
      Path assets = Path.of(args[0], "assets");
      ModelCache.Builder settings =
          ModelCache.builder(Path.of(args[0], "cache")).assetRoot(assets).include("*/*.glb");
      try (ModelCache cache = settings.open()) {
        Path source = cache.resolve(NAME);
        Files.createDirectories(source.getParent());
        Files.copy(Path.of(args[1]), source);
        System.out.println(cache.load(source).outcome());
        cache.pack(assets, Path.of(args[0], "pack"));
        Files.delete(source);
      }
      try (ModelCache cache = settings.pack(Path.of(args[0], "pack")).open()) {
        System.out.println(cache.preload(List.of(assets)).join());
        Path file = cache.resolve(NAME);
        System.out.println(
            cache.exists(file)
                + " "
                + cache.loadModel("./" + NAME).equals(cache.getIfResident(file)));
      }
    }
  }

  @Test
  void aMissSaysWhatThePacksHaveInstead() throws IOException {
    ModelCache cache = open(settings().pack(pack("base", "props/crate.list")));

    for (String name : List.of("Props/Crate.list", "assets/props/crate.list")) {
      assertThatThrownBy(() -> cache.loadModel(name))
          .isInstanceOf(ImportException.class)
          .hasMessageContaining("does not exist, and no pack has " + name)
          .hasMessageEndingWith("base has props/crate.list");
    }
    assertThat(failures).hasSize(2);
    assertThatThrownBy(() -> cache.loadModel("../crate.list"))
        .hasMessageContaining("only the asset root");
    assertThatThrownBy(() -> cache.loadModel("a\0.list")).isInstanceOf(ImportException.class);
    assertThatThrownBy(() -> open().loadModel("a\0.list")).isInstanceOf(ImportException.class);
    assertThat(cache.explain(root.resolve("x.list")).reason()).isEqualTo(Reason.SOURCE_MISSING);
    assertThatThrownBy(() -> open(settings().pack(temp.resolve("typo"))))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("typo does not exist");
  }

  @Test
  void aDamagedPatchDoesNotBringBackWhatItReplaced() throws IOException {
    Path patch = pack("patch", "a.list");
    long at;
    try (ModelStore store = ModelStore.openReadOnly(patch)) {
      at = ModelAccess.entry(store.require("a.list")).documentOffset();
    }
    try (RandomAccessFile file =
        new RandomAccessFile(Folders.files(patch.resolve("segments")).get(0).toFile(), "rw")) {
      file.seek(at);
      file.writeInt(-1);
    }
    ModelCache cache = open(settings().pack(pack("base", "a.list")).pack(patch));

    assertThatThrownBy(() -> cache.loadModel("a.list"))
        .isInstanceOf(ImportException.class)
        .hasMessageContainingAll("a.list", patch.toString(), "checksum");
    assertThat(cache.explain(root.resolve("a.list")).reason()).isEqualTo(Reason.DAMAGED);
  }

  @Test
  void aNewPackAndAReportHoldOnlySources() throws IOException {
    write("new.list", "new");
    ModelCache cache = open(settings().pack(pack("base", "old.list")));
    assertThat(cache.pack(root, temp.resolve("out")).models()).isEqualTo(1);
    assertThat(Footprint.ofAssets(cache, List.of(root)).skipped()).isEmpty();
  }
}
