package dev.meshcache.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Compression;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.Packs;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.s3.SharingException.Reason;
import dev.meshcache.s3.testing.S3Server;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.Textures;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class PushAndPullTest extends SharingFixture {
  @Test
  void randomModelsAndOddKeysArriveEqual() {
    for (int i = 0; i < 30; i++) {
      source.put(key(i), Meshes.random(i));
    }
    for (String key :
        List.of(
            "", "a b+c%20?#&<>", "../up", "木\uD83C\uDF32", "\uFFFD", "\n\0", "k".repeat(65_535))) {
      source.put(key, Meshes.model(10, key.length()));
    }
    Transfer pushed = remote.push(source, TAG);
    assertThat(pushed.models()).isEqualTo(37);
    assertThat(pushed.movedModels()).isEqualTo(37);
    assertThat(pushed.requests()).isEqualTo(proxy.requests().size());
    assertPullGives(source, TAG);
    assertThat(server.list(prefix + Claim.FOLDER)).isEmpty();
    for (String object : objects()) {
      assertThat(object).endsWith(ObjectId.of(ByteBuffer.wrap(server.get(object))).hash());
    }
  }

  @Test
  void attachmentsArriveAndAChangedOneMovesItsModel() {
    for (byte value = 1; value <= 2; value++) {
      ByteBuffer bytes = ByteBuffer.allocate(5000).put(4999, value);
      for (Compression compression : List.of(Compression.NONE, Compression.ALL)) {
        source.put(
            compression.name(),
            Meshes.model(9, 1).toBuilder()
                .attachment("nav", bytes)
                .compression(compression)
                .build());
      }
      assertThat(remote.push(source, TAG).movedModels()).isEqualTo(2);
      assertPullGives(source, TAG);
      assertThat(target.require("ALL").attachment("nav")).isEqualTo(bytes);
    }
  }

  @Test
  void texturesFollowTheirModelsOnceAndAreNotCounted() {
    for (String key : List.of("a", "b", "z")) {
      source.put(key, Textures.model(key, 1, 2048, 1, key.equals("z") ? 2 : 1));
    }
    source.put("gone", Textures.model("gone", 1, 2048, 3));
    source.remove("gone");
    long texture = Textures.levels(1, 2048).limit();
    for (Transfer transfer : List.of(remote.push(source, TAG), remote.pull(target, TAG))) {
      assertThat(List.of(transfer.models(), transfer.movedModels())).containsOnly(3);
      assertThat(transfer.movedBytes()).isBetween(2 * texture, 2 * texture + 20_000);
    }
    assertThat(target.keys())
        .containsExactly("a", "b", "z")
        .allMatch(key -> Labelled.version(key, target.get(key)) == 1);
    Transfer again = remote.pull(target, TAG);
    assertThat(List.of(again.models(), again.movedModels(), (int) again.requests()))
        .containsExactly(3, 0, 1);

    // An edit sends no texture, also where no model is left to link to it.
    source.put("z", Textures.model("z", 2, 2048, 2));
    target.remove("z");
    for (Transfer transfer : List.of(remote.push(source, TAG), remote.pull(target, TAG))) {
      assertThat(transfer.models()).isEqualTo(3);
      assertThat(transfer.movedBytes()).isLessThan(20_000);
    }
    assertThat(Labelled.version("z", target.get("z"))).isEqualTo(2);
  }

  @Test
  void aModelThatIsReplacedDuringAPushIsListedWithItsOwnTexture() {
    source.put("a", Textures.model("a", 0, 8, 0));
    CompletableFuture<?> edits =
        CompletableFuture.runAsync(
            () ->
                IntStream.range(1, 100)
                    .forEach(i -> source.put("a", Textures.model("a", i, 8, i))));
    Map<String, String> texturesByModel = new HashMap<>();
    for (int i = 0; i < 100; i++) {
      Entry entry = ModelAccess.entry(Textures.model("a", i, 8, i).toModel());
      texturesByModel.put(
          Inventory.summarise("a", entry).fingerprint(),
          entry.textures().keySet().iterator().next());
    }
    do {
      Inventory inventory = Inventory.of(source, true);
      assertThat(inventory.keys)
          .containsExactly("a", texturesByModel.get(inventory.summaries.get(0).fingerprint()));
    } while (!edits.isDone());
    edits.join();
  }

  @Test
  void nothingMovesTwice() {
    fill(source, 20, 1);
    remote.push(source, TAG);
    remote.pull(target, TAG);
    Model held = target.require(key(3));
    proxy.reset();
    assertThat(remote.pull(target, TAG).movedModels()).isZero();
    assertThat(proxy.requests()).hasSize(1);
    assertThat(target.getIfResident(key(3))).isSameAs(held);

    assertThat(remote.push(target, TAG).movedModels()).isZero();
    assertThat(proxy.count("PUT", "/tags/")).isZero();
    remote.push(source, "release-1.0");
    assertThat(proxy.count("PUT", "/objects/")).isZero();
  }

  @Test
  void oneChangeMovesOneBundleAndReplacesOneEntry() {
    fill(source, 300, 1);
    Transfer all = remote.push(source, TAG);
    assertThat(all.requests()).isLessThan(150);
    remote.pull(target, TAG);
    Model neighbour = target.require(key(151));
    source.put(key(150), Meshes.model(333, -1));

    assertThat(remote.push(source, TAG).movedBytes()).isLessThan(all.movedBytes() / 20);
    Transfer pulled = remote.pull(target, TAG);
    assertThat(pulled.movedBytes()).isLessThan(all.movedBytes() / 20);
    assertThat(pulled.movedModels()).isEqualTo(1);
    assertThat(target.getIfResident(key(151))).isSameAs(neighbour);
    assertThat(contents(target)).isEqualTo(contents(source));
  }

  @Test
  void localKeysStayAndCostNoBundle() {
    fill(source, 20, 1);
    remote.push(source, TAG);
    target.put(key(7) + ".mine", Meshes.model(9, 9));
    remote.pull(target, TAG);
    assertThat(target.keys()).hasSize(21);
    List<Long> totals = new ArrayList<>();
    remote.pull(target, TAG, (done, total) -> totals.add(total));
    assertThat(totals).containsExactly(0L);
  }

  @Test
  void tagsAreSeparateAndAPushReplacesItsSet() {
    fill(source, 5, 1);
    remote.push(source, "old");
    remote.push(source, TAG);
    source.remove(key(2));
    remote.push(source, TAG);
    assertPullGives(source, TAG);
    assertThat(remote.pull(target, "old").movedModels()).isEqualTo(1);
  }

  @Test
  void aPackIsPushedLikeAStore() {
    fill(source, 5, 1);
    Map<String, Model> models = new TreeMap<>();
    source.keys().forEach(key -> models.put(key, source.require(key)));
    Packs.write(directory.resolve("pack"), models);
    try (ModelStore pack = ModelStore.openReadOnly(directory.resolve("pack"))) {
      remote.push(pack, TAG);
    }
    assertPullGives(source, TAG);
    assertThat(remote.push(source, TAG).movedModels()).isZero();
  }

  @Test
  void progressRisesToItsTotal() {
    fill(source, 20, 1);
    List<List<Long>> calls = new ArrayList<>();
    TransferProgress listener = (done, total) -> calls.add(List.of(done, total));
    for (Runnable transfer :
        List.<Runnable>of(
            () -> remote.push(source, TAG, listener), () -> remote.pull(target, TAG, listener))) {
      calls.clear();
      transfer.run();
      long total = calls.get(0).get(1);
      assertThat(calls)
          .hasSizeGreaterThan(2)
          .startsWith(List.of(0L, total))
          .endsWith(List.of(total, total));
      assertThat(calls.stream().map(call -> call.get(0)).toList()).isSorted();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"with space/ünï+x", "doubled//slash/"})
  void prefixesMayBeAnyText(String folder) {
    fill(source, 2, 1);
    try (S3Remote odd = S3Server.remote(location + folder, proxy.endpoint()).open()) {
      odd.push(source, TAG);
      assertThat(odd.push(source, TAG).movedModels()).isZero();
      odd.pull(target, TAG);
    }
    assertThat(contents(target)).isEqualTo(contents(source));
  }

  @Test
  void anEmptyStoreDoesNotWipeATag() {
    fill(source, 2, 1);
    remote.push(source, TAG);
    assertFails(Reason.LOCAL, () -> remote.push(target, TAG)).hasMessageContaining("0 models");
    assertPullGives(source, TAG);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 9})
  void aBudgetThatIsTooSmallIsAnError(int tenths) {
    for (int i = 0; i < 20; i++) {
      source.put(key(i), Meshes.model(2_000, i));
    }
    long bytes = remote.push(source, TAG).movedBytes();
    try (ModelStore small =
        ModelStore.builder(directory.resolve("small")).maxBytes(bytes * tenths / 10).open()) {
      assertFails(Reason.LOCAL, () -> remote.pull(small, TAG)).hasMessageContaining("budget");
      assertThat(small.verify().isSound()).isTrue();
    }
  }
}
