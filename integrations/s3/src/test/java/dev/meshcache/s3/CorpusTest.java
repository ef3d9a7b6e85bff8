package dev.meshcache.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.testing.Expected;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Corpus;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class CorpusTest extends SharingFixture {
  private static final String WEAPONS = "game/weapons/";

  @Test
  void aWorkstationGetsTheCorpusWithoutImporting() throws Exception {
    Expected expected = Expected.read(Corpus.root());
    Path build = checkout("build");
    try (ModelCache cache = cache("source", build)) {
      expected.files().forEach(file -> cache.loadModel(build.resolve(file)));
    }
    remote.push(source, TAG);
    long pushed = proxy.bytes();

    proxy.reset();
    pullWhileAnotherProcessReads();
    long pulled = proxy.bytes();

    Path work = checkout("work");
    List<String> props =
        expected.files().stream()
            .filter(file -> file.startsWith("game/dungeon/") && file.endsWith(".glb"))
            .toList();
    try (ModelCache cache = cache("target", work)) {
      for (String file : expected.files()) {
        expected.check(file, cache.loadModel(work.resolve(file)));
      }
      assertThat(cache.stats().imports()).isZero();
    }

    for (int i = 0; i < props.size() - 1; i += props.size() / 3) {
      Files.copy(
          build.resolve(props.get(i + 1)),
          build.resolve(props.get(i)),
          StandardCopyOption.REPLACE_EXISTING);
      try (ModelCache cache = cache("source", build)) {
        cache.loadModel(build.resolve(props.get(i)));
      }
      proxy.reset();
      assertThat(remote.push(source, TAG).movedModels()).isPositive();
      assertThat(proxy.bytes()).isLessThan(pushed / 20);
      proxy.reset();
      assertThat(remote.pull(target, TAG).movedModels()).isEqualTo(1);
      assertThat(proxy.bytes()).isLessThan(pulled / 20);
    }

    // The workstation's first prop now differs from the pulled one, as after a local edit.
    try (ModelCache cache = cache("target", work)) {
      expected.check(props.get(0), cache.loadModel(work.resolve(props.get(0))));
      assertThat(cache.stats().imports()).isEqualTo(1);
    }
  }

  @Test
  void twoMachinesThatImportTheSameFilesHaveNothingToExchange() throws IOException {
    for (String store : List.of("source", "target")) {
      Path assets = directory.resolve(store + "-assets");
      copy(Corpus.root().resolve(WEAPONS), assets);
      try (ModelCache cache = cache(store, assets)) {
        cache.preload(List.of(assets)).join();
      }
    }
    assertThat(remote.push(source, TAG).movedModels()).isPositive();
    assertThat(remote.pull(target, TAG).movedModels()).isZero();
    assertThat(remote.push(target, TAG).movedModels()).isZero();
  }

  /** The pull is held up until the reader has checked a model, so that the two do overlap. */
  private void pullWhileAnotherProcessReads() throws Exception {
    Path store = Files.createDirectories(directory.resolve("target"));
    Process reader =
        ChildJvm.of(SharingMain.class, "read", store, Corpus.root()).withoutWriteFlags().start();
    try (BufferedReader lines = reader.inputReader()) {
      assertThat(lines.readLine()).isEqualTo("open");
      AtomicReference<String> midway = new AtomicReference<>();
      remote.pull(
          target,
          TAG,
          (done, total) -> {
            if (midway.get() == null && !target.keys().isEmpty()) {
              midway.set(lines.lines().findFirst().orElseThrow());
            }
          });
      assertThat(midway).hasValue("first");
      assertThat(lines.lines()).containsExactly("all");
      assertThat(reader.waitFor()).isZero();
    } finally {
      reader.destroyForcibly();
    }
  }

  private ModelCache cache(String store, Path assets) {
    return ModelCache.builder(directory.resolve(store)).assetRoot(assets).open();
  }

  private Path checkout(String name) throws IOException {
    copy(Corpus.root(), directory.resolve(name));
    return directory.resolve(name);
  }

  private static void copy(Path from, Path to) throws IOException {
    Path real = from.toRealPath();
    try (Stream<Path> files = Files.walk(real)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = to.resolve(real.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }
}
