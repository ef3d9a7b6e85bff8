package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.StoreException;
import dev.meshcache.internal.bytes.Checksum;
import dev.meshcache.loader.LoadResult.Outcome;
import dev.meshcache.testing.ChildJvm;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ModelCacheTest extends Project {
  @Test
  void countsWhatItDoes() {
    ModelCache cache = open();
    Path file = write("props/a.list", "one");
    cache.loadModel(file);
    cache.loadModel(file);
    cache.loadModel(write("props/a.list", "two"));
    cache.load(write("b.list", "broken"));

    assertThat(cache.stats())
        .hasToString("2 imports, 1 restores, 1 stale misses, 1 failures, 0 uncached loads");
    assertThat(cache.stats().store().models()).isEqualTo(1);
    assertThat(cache.keys()).containsExactly("props/a.list");
    assertThat(ListImporter.textOf(cache.peek("props/a.list"))).isEqualTo("two");
    assertThat(failures).singleElement().isInstanceOf(ImportException.class);
  }

  @Test
  void concurrentLoadsImportOnceAndShareAFailureToo() throws Exception {
    ModelCache cache = open();
    for (String text : List.of("sound", "broken")) {
      Path file = write(text + ".list", text);
      CompletableFuture<Void> gate = importer.hold(text);
      BlockingQueue<LoadResult> results = new LinkedBlockingQueue<>();
      List<Thread> threads = new ArrayList<>();
      for (int i = 0; i < 8; i++) {
        threads.add(new Thread(() -> results.add(cache.load(file))));
        threads.get(i).start();
      }
      while (!threads.stream().allMatch(ModelCacheTest::isWaitingForAFuture)) {
        Thread.sleep(10);
      }
      gate.complete(null);
      for (int i = 0; i < 8; i++) {
        assertThat(next(results).failure() == null).isEqualTo(text.equals("sound"));
      }
    }
    assertThat(importer.begun).containsExactly("sound", "broken");
  }

  private static boolean isWaitingForAFuture(Thread thread) {
    return Arrays.toString(thread.getStackTrace()).contains("CompletableFuture.join");
  }

  @Test
  void residentLookupTakesAnEqualPathAndAllocatesNothing() {
    ModelCache cache = open();
    Path file = write("a.list", "one");
    Path equal = Path.of(file.toString());
    assertThat(cache.getIfResident(equal)).isNull();
    Model model = cache.loadModel(file);
    assertThat(cache.getIfResident(equal)).isSameAs(model);

    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    int hits = 0;
    for (int round = 0; round < 5; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 100; i++) {
        hits += cache.getIfResident(equal) == model ? 1 : 0;
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(hits).isEqualTo(500);
    assertThat(least).isZero();
  }

  @Test
  void invalidateClearAndCloseLeaveHeldModelsAlone() {
    ModelCache cache = open();
    Path file = write("a.glb", GlbFiles.triangle(7));
    Model held = cache.loadModel(file);

    assertThat(cache.invalidate(file)).isTrue();
    assertThat(cache.invalidate(file)).isFalse();
    assertThat(cache.getIfResident(file)).isNull();
    assertThat(cache.load(file).outcome()).isEqualTo(Outcome.IMPORTED);
    open().clear();
    assertThat(cache.getIfResident(file)).isNull();
    assertThat(cache.load(file).outcome()).isEqualTo(Outcome.IMPORTED);
    cache.close();

    assertThat(cache.getIfResident(file)).isNull();
    assertThatThrownBy(() -> cache.loadModel(file)).isInstanceOf(IllegalStateException.class);
    assertThat(height(held)).isEqualTo(7);
  }

  @Test
  void otherBytesUnderTheSameNameNeverHit() {
    ModelCache cache = open();
    ByteBuffer framed = ByteBuffer.allocate(2000).position(9).put(GlbFiles.triangle(1));
    framed.flip().position(9);

    assertThat(height(cache.loadModel("net/a.glb", framed))).isEqualTo(1);
    assertThat(framed.position()).isEqualTo(9);
    assertThat(height(open().loadModel("net/a.glb", GlbFiles.triangle(1)))).isEqualTo(1);
    assertThat(height(cache.loadModel("net/a.glb", GlbFiles.triangle(1)))).isEqualTo(1);
    assertThat(cache.stats().imports()).isEqualTo(1);
    assertThat(height(cache.loadModel("net/a.glb", GlbFiles.triangle(2)))).isEqualTo(2);
  }

  @Test
  void bytesReachNoFile() {
    Path secret = write("secret.txt", "secret");
    byte[] list = ("a\nsecret.txt\n" + secret).getBytes(StandardCharsets.UTF_8);

    assertThat(ListImporter.textOf(open().loadModel("a.list", list))).isEqualTo("a");
  }

  @Test
  void aJarIsJudgedByContentThoughItsTimesNeverChange() throws IOException {
    ModelCache cache = open();
    Path jar = root.resolve("assets.jar");
    List<Outcome> outcomes = new ArrayList<>();
    for (float height : new float[] {1, 1, 2}) {
      try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
        add(zip, "models/a.gltf", GlbFiles.gltf("A.bin", "../textures/t.png"));
        add(zip, "models/a.bin", GlbFiles.triangleBin(height));
        add(zip, "textures/t.png", new byte[] {1, 2, 3});
      }
      try (FileSystem files = FileSystems.newFileSystem(jar)) {
        LoadResult result = cache.load(files.getPath("models/a.gltf"));
        assertThat(height(result.model())).isEqualTo(height);
        assertThat(result.model().images().get(0).byteSize()).isEqualTo(3);
        outcomes.add(result.outcome());
      }
    }
    assertThat(outcomes).containsExactly(Outcome.IMPORTED, Outcome.RESTORED, Outcome.IMPORTED);
    assertThat(cache.prune()).isEmpty();
    try (FileSystem files = FileSystems.newFileSystem(jar)) {
      Files.delete(files.getPath("models/a.gltf"));
    }
    assertThat(cache.prune()).containsExactly("jar:assets.jar!/models/a.gltf");
  }

  private static void add(ZipOutputStream zip, String name, byte[] bytes) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setTime(1_000_000_000_000L);
    zip.putNextEntry(entry);
    zip.write(bytes);
  }

  @Test
  void failuresNameTheFileAndTheCause() throws IOException {
    ModelCache cache = open(settings().limits(ImportLimits.DEFAULT.withMaxFileBytes(10)));
    Map<Path, String> problems =
        Map.of(
            root.resolve("absent.glb"), "does not exist",
            Files.createDirectory(root.resolve("folder.glb")), "is a folder",
            write("a.docx", "x"), "no importer reads .docx files",
            write("b.list", "broken"), "line 1 is broken",
            write("c.list", "eleven long"), "has 11 bytes, more than the file size limit of 10");

    problems.forEach(
        (file, problem) ->
            assertThatThrownBy(() -> cache.loadModel(file))
                .isInstanceOf(ImportException.class)
                .hasMessage(file + ": " + problem));
    assertThat(cache.keys()).isEmpty();
  }

  @Test
  void aUsersImporterWinsAndIsHeldToTheDecodedLimit() {
    Importer greedy =
        new Importer() {
          @Override
          public String version() {
            return "greedy/1";
          }

          @Override
          public Set<String> extensions() {
            return Set.of("glb");
          }

          @Override
          public ModelData read(ImportSource source) {
            while (true) {
              source.allocate(400);
            }
          }
        };
    ModelCache cache =
        open(settings().importer(greedy).limits(ImportLimits.DEFAULT.withMaxDecodedBytes(1000)));

    assertThatThrownBy(() -> cache.loadModel(write("A.GLB", GlbFiles.triangle(1))))
        .hasMessageEndingWith("A.GLB: decodes to more than the limit of 1000 bytes");
  }

  @Test
  void findsModelsInAnyCaseButNotInTheCache() throws IOException {
    ModelCache cache = open();
    List<Path> models = List.of(write("a/B.GLB", ""), write("a/c.list", "c"), write("d.gltf", ""));
    cache.loadModel(models.get(1));
    write("a/._B.GLB", "");
    write("a/.#B.GLB", "");
    write("a/c.png", "");
    write(".meshcache/stray.glb", "");
    Files.createSymbolicLink(root.resolve("a/loop"), root);

    assertThat(cache.findModels(List.of(root, models.get(0)))).isEqualTo(models);
  }

  @Test
  void aForeignDirectoryIsRefusedUntouched() {
    write(".meshcache/notes.txt", "mine");

    assertThatThrownBy(this::open)
        .isInstanceOfSatisfying(
            StoreException.class,
            e -> assertThat(e.reason()).isEqualTo(StoreException.Reason.NOT_A_STORE));
    assertThat(cacheDirectory().toFile().list()).containsExactly("notes.txt");
  }

  @Test
  void aStoreOfALaterVersionIsRefusedAndAnEarlierOneIsImportedAgain() throws IOException {
    Path file = write("a.glb", GlbFiles.triangle(1));
    try (ModelCache cache = open()) {
      cache.loadModel(file);
    }

    setStoreVersion(5);
    assertThatThrownBy(this::open)
        .isInstanceOfSatisfying(
            StoreException.class,
            e -> assertThat(e.reason()).isEqualTo(StoreException.Reason.LATER_VERSION));

    setStoreVersion(3);
    assertThat(open().load(file).outcome()).isEqualTo(Outcome.IMPORTED);
    assertThat(open().load(file).outcome()).isEqualTo(Outcome.RESTORED);
  }

  /** Every version of the catalog starts with a signature, its number and their checksum. */
  private void setStoreVersion(int version) throws IOException {
    try (DirectoryStream<Path> catalogs = Files.newDirectoryStream(cacheDirectory(), "catalog-*")) {
      for (Path catalog : catalogs) {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(catalog));
        bytes.order(ByteOrder.LITTLE_ENDIAN).putInt(8, version);
        bytes.putInt(12, Checksum.of(bytes, 0, 12));
        Files.write(catalog, bytes.array(), StandardOpenOption.WRITE);
      }
    }
  }

  @Test
  @Tag("slow")
  void importsAFileThatIsLargerThanTheHeap() {
    boolean full = Boolean.getBoolean("meshcache.long");
    int vertices = full ? 21_000_000 : 4_000_000;
    Path file = write("a.glb", GlbFiles.glb(vertices, GlbFiles.UNSIGNED_INT, 1));

    String output =
        ChildJvm.of(LoadMain.class, cacheDirectory(), root, file)
            .flags(full ? "-Xmx128m" : "-Xmx80m")
            .output();

    assertThat(output).contains("a.glb IMPORTED");
    LoadResult result = open().load(file);
    assertThat(result.outcome()).isEqualTo(Outcome.RESTORED);
    assertThat(
            result.model().meshes().get(0).primitives().get(0).geometry().index(3 * vertices - 7))
        .isEqualTo(vertices - 1);
  }

  @Test
  void importsAreFlightRecorderEvents() throws IOException {
    Path dump = temp.resolve("imports.jfr");
    ModelCache cache = open();
    try (Recording recording = new Recording()) {
      recording.enable("dev.meshcache.Import");
      recording.start();
      write("t.txt", "12345");
      Path file = write("a.list", "a", "t.txt");
      cache.load(file);
      cache.load(file);
      cache.load(write("b.list", "broken"));
      recording.dump(dump);
    }

    assertThat(RecordingFile.readAllEvents(dump))
        .filteredOn(event -> event.getEventType().getName().equals("dev.meshcache.Import"))
        .map(ModelCacheTest::describe)
        .containsExactlyInAnyOrder(
            "a.list list/1 12 IMPORTED ", "b.list list/1 6 FAILED line 1 is broken");
  }

  private static String describe(RecordedEvent event) {
    return Stream.of("key", "importer", "sourceBytes", "outcome", "failure")
        .map(field -> event.<Object>getValue(field).toString())
        .collect(Collectors.joining(" "));
  }

  @Test
  void aHitInANewJvmHashesNothingAndLoadsNoHeavyClass() throws Exception {
    write("a.bin", GlbFiles.triangleBin(1));
    write("t.png", "png");
    Path file = write("a.gltf", GlbFiles.gltf("a.bin", "t.png"));
    settle();
    open().loadModel(file);

    String output =
        ChildJvm.of(LoadMain.class, cacheDirectory(), root, file).flags("-verbose:class").output();

    assertThat(output).contains("a.gltf RESTORED");
    assertThat(output.substring(0, output.indexOf("all loaded")).lines())
        .noneMatch(
            Pattern.compile(
                    "openhft|jackson|lwjgl|slf4j|MessageDigest|System\\$Logger|jdk.jfr.internal"
                        + "|load\\.Import(?!erRegistry)|loader\\.internal\\.(schedule|watch|transform|report|pack)"
                        + "|meshcache\\.(?!loader.LoadMain).*Lambda")
                .asPredicate());
  }
}
