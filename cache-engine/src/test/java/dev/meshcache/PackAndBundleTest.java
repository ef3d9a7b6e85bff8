package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.internal.access.Bundles;
import dev.meshcache.internal.access.Packs;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.MappedFiles;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.ModelDigest;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackAndBundleTest {
  @TempDir Path directory;

  private static Map<String, Model> models(int from, int to) {
    Map<String, Model> models = new TreeMap<>();
    IntStream.range(from, to)
        .forEach(seed -> models.put("m" + seed, Meshes.random(seed).toModel()));
    return models;
  }

  private static byte[] bundle(Map<String, Model> models) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Bundles.write(models, Channels.newChannel(bytes));
    return bytes.toByteArray();
  }

  @Test
  void aPackIsSizedToFitAndReplacedUnderItsReaders() {
    Packs.write(directory, models(0, 100));
    try (ModelStore pack = ModelStore.openReadOnly(directory)) {
      Model held = pack.require("m1");
      assertThat(pack.stats().diskBytes()).isLessThan(pack.stats().liveBytes() * 11 / 10 + 16_384);
      assertThat(pack.stats().maxBytes()).isEqualTo(ModelStore.UNLIMITED);
      Packs.write(directory, models(50, 60));
      assertThat(pack.get("m1")).isNull();
      assertThat(pack.keys()).hasSize(10);
      assertThat(ModelDigest.of(pack.require("m55"))).isEqualTo(ModelDigest.of(Meshes.random(55)));
      assertThat(ModelDigest.of(held)).isEqualTo(ModelDigest.of(Meshes.random(1)));
    }
    if (MappedFiles.canBeDeleted()) {
      assertThat(Folders.files(directory.resolve("segments"))).hasSize(1);
    }
  }

  @Test
  void equalModelsGiveEqualPacks() {
    Packs.write(directory.resolve("a"), models(0, 20));
    Packs.write(directory.resolve("b"), models(0, 20));
    assertThat(Folders.snapshot(directory.resolve("a")))
        .isEqualTo(Folders.snapshot(directory.resolve("b")));
  }

  @Test
  void aBundleRoundTrips() {
    Map<String, Model> read = Bundles.read(ByteBuffer.wrap(bundle(models(0, 30))));
    assertThat(read).hasSize(30);
    read.forEach(
        (key, model) ->
            assertThat(ModelDigest.of(model))
                .isEqualTo(ModelDigest.of(Meshes.random(Long.parseLong(key.substring(1))))));
  }

  @Test
  void aBundleCutAtAnyLengthIsRefused() {
    byte[] whole = bundle(Map.of("a", Meshes.model(9, 0).toModel()));
    for (int length = 0; length < whole.length; length++) {
      ByteBuffer cut = ByteBuffer.wrap(whole, 0, length);
      assertThatThrownBy(() -> Bundles.read(cut)).isInstanceOf(StoreException.class);
    }
  }
}
