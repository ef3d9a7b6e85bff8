package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.loader.Explanation.Reason;
import dev.meshcache.loader.LoadResult.Outcome;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Meshes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FreshnessTest extends Project {
  private ModelCache cache;
  private Path model;

  @BeforeEach
  void importAModelWithTwoReferences() throws InterruptedException {
    write("props/a.bin", GlbFiles.triangleBin(1));
    write("textures/t.png", "red");
    model = write("props/a.gltf", GlbFiles.gltf("a.bin", "../textures/t.png"));
    settle();
    cache = open();
    assertNext(Reason.NOT_CACHED, "not in the cache");
    assertNext(Reason.FRESH, "unchanged");
  }

  /** Checks that {@code explain} foretells what the next load does. */
  private LoadResult assertNext(Reason reason, String words) {
    Explanation explanation = cache.explain(model);
    assertThat(explanation.reason()).isEqualTo(reason);
    assertThat(explanation.message()).contains(words);
    LoadResult result = cache.load(model);
    assertThat(result.outcome())
        .isEqualTo(explanation.isHit() ? Outcome.RESTORED : Outcome.IMPORTED);
    return result;
  }

  @Test
  void anEditThatKeepsSizeAndModificationTime() throws Exception {
    model = write("a.glb", GlbFiles.triangle(1));
    settle();
    cache.loadModel(model);
    FileTime time = Files.getLastModifiedTime(model);
    Files.setLastModifiedTime(write("a.glb", GlbFiles.triangle(2)), time);
    settle();

    assertThat(height(assertNext(Reason.SOURCE_CHANGED, "has changed").model())).isEqualTo(2);
  }

  @Test
  void editsWithinOneTickOfTheClock() {
    for (int i = 100; i < 300; i++) {
      assertThat(text(cache, write("a.list", "v" + i))).isEqualTo("v" + i);
    }
  }

  @Test
  void anEditToOnlyTheBinOrATexture() {
    write("props/a.bin", GlbFiles.triangleBin(2));
    assertThat(height(assertNext(Reason.REFERENCE_CHANGED, "\"a.bin\" has changed").model()))
        .isEqualTo(2);

    write("textures/t.png", "green");
    LoadResult result = assertNext(Reason.REFERENCE_CHANGED, "t.png\" has changed");
    assertThat(result.model().images().get(0).byteSize()).isEqualTo(5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"textures/t.png", "TEXTURES/T.PNG"})
  void aMissingTextureWarnsOnRestoresTooUntilItAppears(String name) throws Exception {
    Files.delete(root.resolve("textures/t.png"));
    settle();
    assertNext(Reason.REFERENCE_CHANGED, "is gone");
    cache = open();
    assertThat(assertNext(Reason.FRESH, "").model().warnings())
        .singleElement()
        .asString()
        .contains("t.png");

    write(name, "blue");
    assertThat(assertNext(Reason.REFERENCE_CHANGED, "has appeared").model().warnings()).isEmpty();
  }

  @Test
  void anEditToOnlyTheMtl() throws InterruptedException {
    write("a.mtl", "newmtl paint", "map_Kd textures\\T.png");
    model =
        write("a.obj", "mtllib a.mtl", "v 0 0 0", "v 1 0 0", "v 0 1 0", "usemtl paint", "f 1 2 3");
    settle();
    assertThat(cache.loadModel(model).images().get(0).byteSize()).isEqualTo(3);
    assertNext(Reason.FRESH, "");

    write("a.mtl", "newmtl paint", "Kd 1 0 0");
    assertThat(assertNext(Reason.REFERENCE_CHANGED, "a.mtl").model().images()).isEmpty();
  }

  @Test
  void aReferenceThatWasPastALimitIsReadOnceTheLimitIsRaised() throws InterruptedException {
    importer.lenient = true;
    write("t.txt", "longer than ten");
    model = write("a.list", "a", "t.txt");
    settle();
    cache = open(settings().limits(ImportLimits.DEFAULT.withMaxFileBytes(10)));
    assertThat(text(cache, model)).isEqualTo("a");
    assertNext(Reason.FRESH, "");

    assertThat(text(open(), model)).isEqualTo("a+longer than ten");
  }

  @Test
  void aFileRewrittenDuringItsImportIsReadAgain() {
    Path file = write("a.list", "old");
    importer.duringImport = text -> write("a.list", "new");

    assertThat(text(cache, file)).isEqualTo("new");
    assertThat(open().load(file).outcome()).isEqualTo(Outcome.RESTORED);
    assertThat(importer.begun).containsExactly("old", "new");
  }

  @Test
  void aFileThatNeverRestsIsServedButNotStored() {
    Path file = write("a.list", "x");
    importer.duringImport = text -> write("a.list", text + "x");

    assertThat(cache.load(file).outcome()).isEqualTo(Outcome.UNCACHED);
    assertThat(cache.keys()).doesNotContain("a.list");
    importer.duringImport = text -> {};
    assertThat(text(cache, file)).isEqualTo("xxxx");
  }

  @Test
  void aTouchedFileIsAHitAndIsHashedOnlyOnce() throws Exception {
    Files.setLastModifiedTime(model, FileTime.fromMillis(1_234_567));
    write("props/a.bin", GlbFiles.triangleBin(1));
    settle();

    assertThat(hitHashesInANewJvm()).isTrue();
    assertThat(hitHashesInANewJvm()).isFalse();
  }

  private boolean hitHashesInANewJvm() {
    String output =
        ChildJvm.of(LoadMain.class, cacheDirectory(), root, model).flags("-verbose:class").output();
    assertThat(output).contains("props/a.gltf RESTORED");
    return output.substring(0, output.indexOf("all loaded")).contains("MessageDigest");
  }

  @Test
  void theProjectMovedWithItsCache() throws IOException {
    cache.close();
    root = Files.move(root, temp.resolve("elsewhere"));
    cache = open();
    model = root.resolve("props/a.gltf");

    assertNext(Reason.FRESH, "");
  }

  @Test
  void anEntryCopiedToAnotherMachineHitsOnAFreshCheckoutUntilThatIsEdited() {
    String key = "props/a.gltf";
    var entry = cache.peek(key);
    root = temp.resolve("checkout");
    write("props/a.bin", GlbFiles.triangleBin(1));
    write("textures/t.png", "red");
    model = write(key, GlbFiles.gltf("a.bin", "../textures/t.png"));
    try (ModelStore store = ModelStore.open(cacheDirectory())) {
      StoreAccess.copyAll(store, Map.of(key, ModelAccess.entry(entry)));
    }
    cache = open();

    assertNext(Reason.FRESH, "");
    write("textures/t.png", "tan");
    assertNext(Reason.REFERENCE_CHANGED, "t.png");
  }

  @Test
  void oneFileByManySpellings() throws IOException {
    Path linkedRoot = Files.createSymbolicLink(temp.resolve("link"), root);
    List<Path> spellings =
        List.of(
            root.resolve("textures/../props/./a.gltf"),
            Path.of("").toAbsolutePath().relativize(model),
            linkedRoot.resolve("props/a.gltf"),
            Files.createSymbolicLink(root.resolve("things"), Path.of("props")).resolve("a.gltf"),
            Files.createSymbolicLink(root.resolve("props/b.gltf"), Path.of("a.gltf")));

    for (Path spelling : spellings) {
      assertThat(cache.load(spelling).outcome()).as("%s", spelling).isEqualTo(Outcome.RESTORED);
    }
    assertThat(open(settings().assetRoot(linkedRoot)).explain(model).isHit()).isTrue();
    assertThat(cache.keys()).containsExactly("props/a.gltf");
  }

  @Test
  void aLinkThatIsPointedElsewhere() throws Exception {
    write("v1/a.list", "one");
    write("v2/a.list", "two");
    Path link = Files.createSymbolicLink(root.resolve("current"), Path.of("v1"));
    settle();
    assertThat(text(cache, link.resolve("a.list"))).isEqualTo("one");

    Files.delete(link);
    Files.createSymbolicLink(link, Path.of("v2"));

    assertThat(text(cache, link.resolve("a.list"))).isEqualTo("two");
    assertThat(cache.keys()).contains("v1/a.list", "v2/a.list");
  }

  @Test
  void aDeletedSourceFailsAndIsPrunedWithAllItsOptions() throws IOException {
    open(settings().importOptions(ImportOptions.DEFAULT.withNarrow(true))).loadModel(model);
    Path outside = write("../outside.list", "outside");
    cache.loadModel(outside);
    cache.loadModel(write("what?.list", "kept"));
    cache.loadModel("bytes.glb", GlbFiles.triangle(1));
    try (ModelStore store = ModelStore.open(cacheDirectory())) {
      store.put("procedural", Meshes.model(9, 1));
    }
    Files.delete(model);
    Files.delete(outside);

    assertThatThrownBy(() -> cache.loadModel(model)).hasMessageEndingWith("does not exist");
    assertThat(cache.explain(model).reason()).isEqualTo(Reason.SOURCE_MISSING);
    assertThat(cache.prune())
        .containsExactly(
            temp.toRealPath() + "/outside.list", "props/a.gltf", "props/a.gltf?narrow");
    assertThat(cache.keys()).containsExactly("memory:bytes.glb", "procedural", "what?.list");
  }

  @Test
  void otherImportOptionsHaveTheirOwnEntry() {
    ModelCache plain = cache;
    cache = open(settings().importOptions(ImportOptions.DEFAULT.withNarrow(true)));

    assertThat(assertNext(Reason.OTHER_OPTIONS, "default").key()).isEqualTo("props/a.gltf?narrow");
    assertNext(Reason.FRESH, "");
    assertThat(plain.explain(model).isHit()).isTrue();
  }

  @Test
  void aNewerImporter() {
    model = write("a.list", "a");
    cache.loadModel(model);
    importer.version = "list/2";

    assertNext(Reason.IMPORTER_CHANGED, "list/1, and the importer is now list/2");
    assertNext(Reason.FRESH, "");
  }

  @Test
  void anEntryThatTheLoaderDidNotMake() {
    try (ModelStore store = ModelStore.open(cacheDirectory())) {
      store.put("props/a.gltf", Meshes.model(9, 1));
    }

    assertThat(height(assertNext(Reason.DAMAGED, "").model())).isEqualTo(1);
  }

  @Test
  void aFailedImportIsNotRemembered() {
    Path file = write("a.list", "a");
    importer.duringImport =
        text -> {
          throw new IllegalStateException("a passing trouble");
        };
    assertThatThrownBy(() -> cache.loadModel(file))
        .isInstanceOf(ImportException.class)
        .hasMessageContaining("a passing trouble");

    importer.duringImport = text -> {};
    assertThat(text(cache, file)).isEqualTo("a");
  }

  @Test
  void aNarrowerRootDoesNotServeWhatItForbids() throws IOException {
    Path file = write("../far/models/a.list", "a", "../t.txt");
    write("../far/t.txt", "t");
    Path sibling = write("../near/models/a.list", "a", "../t.txt");
    Path link = sibling.getParent().resolveSibling("t.txt");
    assertThat(text(open(settings().assetRoot(temp.resolve("far"))), file)).isEqualTo("a+t");
    Files.createSymbolicLink(link, temp.resolve("far/t.txt"));

    assertThatThrownBy(() -> open(settings().assetRoot(temp.resolve("near"))).loadModel(sibling))
        .hasMessageContaining("outside the asset root");
  }
}
