package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.StoreException.Reason;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.Packs;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Jars;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.MappedFiles;
import dev.meshcache.testing.Waiting;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackInJarTest {
  private static final String PROPERTY = "meshcache.packs.dir";

  @TempDir Path temp;
  private Path unpacked;

  @BeforeEach
  void chooseFolder() throws IOException {
    // The lock file stays open, and Windows would not let it be deleted with the test's folder.
    unpacked = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "unpacked");
    System.setProperty(PROPERTY, unpacked.toString());
  }

  @AfterEach
  void forgetFolder() {
    System.clearProperty(PROPERTY);
  }

  private Path jar(String name, int version) throws IOException {
    return jar(name, version, 30);
  }

  private Path jar(String name, int version, int vertices) throws IOException {
    Path classes = Files.createTempDirectory(temp, "classes");
    Packs.write(
        classes.resolve("my models"),
        Map.of(
            "a",
            Labelled.model("a", version, vertices).toModel(),
            "b",
            Labelled.model("b", version, 9).toModel()));
    return Jars.of(classes, temp.resolve(name));
  }

  private static ModelStore open(Path jar) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(jar)) {
      return ModelStore.openReadOnly(zip.getPath("my models"));
    }
  }

  private static long version(Path jar) throws IOException {
    try (ModelStore pack = open(jar)) {
      assertThat(pack.verify().isSound()).isTrue();
      return Labelled.version("a", pack.require("a"));
    }
  }

  private List<Path> copies() {
    File[] homes = unpacked.toFile().listFiles();
    return homes.length == 0
        ? List.of()
        : Stream.of(homes[0].listFiles(File::isDirectory)).map(File::toPath).toList();
  }

  private static void assertFails(Reason reason, String text, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(StoreException.class, e -> assertThat(e.reason()).isEqualTo(reason))
        .hasMessageContaining(text);
  }

  @Test
  void itIsUnpackedOnceUnderItsIdAndMapped() throws IOException {
    Path jar = jar("game.jar", 1);
    assertThat(version(jar)).isEqualTo(1);
    Path copy = copies().get(0);
    Path segment = Folders.files(copy.resolve("segments")).get(0);
    assertThat(copy.getFileName().toString())
        .startsWith(segment.getFileName().toString().substring(0, 16));
    Path mark = Files.createFile(copy.resolve("mark"));

    assertThat(version(Files.copy(jar, temp.resolve("moved.jar")))).isEqualTo(1);
    assertThat(copies()).containsExactly(copy);
    assertThat(mark).exists();
  }

  @Test
  void aStoreThatChangedUnderItsIdIsUnpackedAgain() throws IOException {
    Path classes = temp.resolve("classes");
    for (int version = 1; version <= 2; version++) {
      try (ModelStore store = ModelStore.open(classes.resolve("my models"))) {
        store.put("a", Labelled.model("a", version, 30));
      }
      assertThat(version(Jars.of(classes, temp.resolve(version + ".jar")))).isEqualTo(version);
    }
  }

  @Test
  void oldCopiesGoUnlessTheyAreOpen() throws IOException {
    open(jar("other.jar", 7)).close();
    Path other = copies().get(0);
    try (ModelStore first = open(jar("game.jar", 1))) {
      open(jar("game.jar", 2)).close();
      assertThat(copies()).hasSize(3);
      assertThat(Labelled.version("b", first.require("b"))).isEqualTo(1);
    }
    Path game = jar("game.jar", 3);
    assertThat(copiesOnOpening(game, 2)).contains(other);
    Files.setLastModifiedTime(
        other.resolve("unpacked-from"), FileTime.from(Instant.now().minus(Duration.ofDays(31))));
    assertThat(copiesOnOpening(game, 1)).doesNotContain(other);
    assertThat(version(game)).isEqualTo(3);
  }

  /**
   * Where a mapped file cannot be deleted, an old copy goes at the first open after its unmapping.
   */
  private List<Path> copiesOnOpening(Path jar, int count) throws IOException {
    open(jar).close();
    if (!MappedFiles.canBeDeleted()) {
      MappedFiles.collectUntil(
          count + " copies are left",
          () -> {
            assertThatCode(() -> open(jar).close()).doesNotThrowAnyException();
            return copies().size() == count;
          });
    }
    assertThat(copies()).hasSize(count);
    return copies();
  }

  @Test
  void theCopyOfAJarThatIsGoneMakesWayForANewOne() throws IOException {
    Path other = jar("other.jar", 7);
    open(other).close();
    Path old = jar("game-1.0.jar", 1);
    open(old).close();
    List<Path> before = copies();
    Files.delete(old);
    open(other).close();
    assertThat(copies()).containsExactlyInAnyOrderElementsOf(before);

    assertThat(copiesOnOpening(jar("game-1.1.jar", 2), 2)).containsAnyElementsOf(before);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCopyThatIsFoundDamagedIsMadeAgain(boolean byALoad) throws IOException {
    Path jar = jar("game.jar", 1);
    long at;
    try (ModelStore pack = open(jar)) {
      at = ModelAccess.entry(pack.require("a")).recordOffset(0);
    }
    flip(Folders.files(copies().get(0).resolve("segments")).get(0), at);
    try (ModelStore pack = open(jar)) {
      assertThat(byALoad ? pack.get("a") != null : pack.verify().isSound()).isFalse();
    }
    assertThat(version(jar)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCopyWithoutItsSegmentOrWithAChangedCatalogIsMadeAgainAtOnce(boolean segment)
      throws IOException {
    Path jar = jar("game.jar", 1);
    open(jar).close();
    if (segment) {
      Files.delete(Folders.files(copies().get(0).resolve("segments")).get(0));
    } else {
      flip(copies().get(0).resolve("catalog-2"), 16);
    }
    assertThat(version(jar)).isEqualTo(1);
  }

  private static void flip(Path file, long at) throws IOException {
    try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
      bytes.seek(at);
      int value = bytes.read();
      bytes.seek(at);
      bytes.write(value ^ 1);
    }
  }

  @Test
  void whatCannotBeOpenedSaysWhy() throws IOException {
    Path jar = jar("game.jar", 1, 30_000);
    try (FileSystem zip = FileSystems.newFileSystem(jar)) {
      assertFails(
          Reason.NOT_A_STORE,
          "game.jar!/typo does not exist",
          () -> ModelStore.openReadOnly(zip.getPath("typo")));
      assertFails(
          Reason.NOT_A_STORE, "has no catalog", () -> ModelStore.openReadOnly(zip.getPath("/")));
      assertFails(
          Reason.READ_ONLY, "openReadOnly", () -> ModelStore.open(zip.getPath("my models")));
    }
    assertFails(
        Reason.NOT_A_STORE, "no pack in the folder typo/", () -> ModelStore.openResource("typo"));
    assertFails(Reason.READ_ONLY, "openReadOnly", () -> ModelStore.resourceBuilder("a").open());
    flip(jar, Files.size(jar) / 2);
    assertFails(Reason.DAMAGED, ".cmap is damaged", () -> open(jar));
    assertThat(copies()).isEmpty();
    System.setProperty(PROPERTY, jar.toString());
    assertFails(Reason.IO, "-D" + PROPERTY, () -> open(jar("sound.jar", 1)));
  }

  @Test
  void aResourceIsFoundInAJarOrAFolderBehindOthersOfItsName() throws IOException {
    Path jar = jar("my game.jar", 1);
    Path decoy = Files.createDirectories(temp.resolve("decoy/my models")).getParent();
    Path classes = temp.resolve("folder");
    Packs.write(classes.resolve("my models"), Map.of("a", Labelled.model("a", 2, 9).toModel()));
    assertThat(resourceVersion(decoy, classes, jar)).isEqualTo(2);
    Files.delete(classes.resolve("my models/write.lock"));
    assertThat(resourceVersion(decoy, classes)).isEqualTo(2);
    assertThat(copies()).isEmpty();
    assertThat(resourceVersion(decoy, jar)).isEqualTo(1);
    assertThat(copies()).hasSize(1);
  }

  @Test
  void aResourceMayBeTheWholeJarOrHaveANameThatNoFileCanHave() throws IOException {
    Path pack = temp.resolve("pack");
    Packs.write(pack, Map.of("a", Labelled.model("a", 4, 9).toModel()));
    assertThat(resourceVersion("/", Jars.of(pack, temp.resolve("mod.jar")))).isEqualTo(4);
    assertFails(Reason.NOT_A_STORE, "no pack", () -> ModelStore.openResource("a\0b"));
  }

  private static long resourceVersion(Path... classPath) throws IOException {
    return resourceVersion("/my models", classPath);
  }

  private static long resourceVersion(String folder, Path... classPath) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : classPath) {
      urls.add(entry.toUri().toURL());
    }
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), null)) {
      Thread.currentThread().setContextClassLoader(loader);
      try (ModelStore pack = ModelStore.openResource(folder)) {
        return Labelled.version("a", pack.require("a"));
      }
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  @Test
  @Tag("slow")
  void processesThatRaceOrAreKilledLeaveOneCopyWhichStaysWhileItIsOpen() throws Exception {
    Path jar = jar("game.jar", 1, 2_000_000);
    List<Process> games = new ArrayList<>();
    try {
      games.add(start(jar));
      Waiting.until("it is unpacking", () -> !copies().isEmpty());
      games.remove(0).destroyForcibly().waitFor();
      for (int i = 0; i < 3; i++) {
        games.add(start(jar));
      }
      for (Process game : games) {
        assertThat(game.inputReader().readLine()).isEqualTo("open");
      }
      assertThat(copies()).hasSize(1);

      Files.setLastModifiedTime(
          copies().get(0).resolve("unpacked-from"), FileTime.fromMillis(1000));
      Path other = jar("other.jar", 2);
      assertThat(version(other)).isEqualTo(2);
      for (Process game : games) {
        game.getOutputStream().close();
        assertThat(game.inputReader().readLine()).isEqualTo("version 1");
        assertThat(game.waitFor()).isZero();
      }
      assertThat(version(other)).isEqualTo(2);
      assertThat(copies()).hasSize(1);
    } finally {
      games.forEach(Process::destroyForcibly);
    }
  }

  private Process start(Path jar) throws IOException {
    return ChildJvm.of(Game.class)
        .withoutWriteFlags()
        .flags("--limit-modules", "java.base", "-D" + PROPERTY + "=" + unpacked)
        .classPath(jar + File.pathSeparator + System.getProperty("java.class.path"))
        .builder()
        .start();
  }

  static final class Game {
    public static void main(String[] args) throws IOException {
      try (ModelStore pack = ModelStore.openResource("my models")) {
        System.out.println("open");
        System.in.readAllBytes();
        System.out.println("version " + Labelled.version("a", pack.require("a")));
      }
    }
  }
}
