package dev.meshcache;

import static dev.meshcache.testing.Addresses.addressOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.internal.access.Bundles;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.Packs;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.testing.CheckedStores;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.ModelDigest;
import dev.meshcache.testing.Textures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AttachmentTest {
  @RegisterExtension final CheckedStores stores = new CheckedStores();
  @TempDir Path directory;

  /** Returns bytes below a bound, so that a small one makes them compressible. */
  private static ByteBuffer bytes(int length, int bound) {
    Random random = new Random(length);
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      bytes.put((byte) random.nextInt(bound));
    }
    return bytes.flip();
  }

  private static ModelData with(int seed, Compression compression, ByteBuffer bytes) {
    return Meshes.model(9, seed).toBuilder()
        .attachment("nav", bytes)
        .compression(compression)
        .build();
  }

  @ParameterizedTest
  @EnumSource(Compression.class)
  void theyComeBackAlignedAndReadOnlyHoweverTheModelTravelled(Compression compression) {
    Map<String, ByteBuffer> expected = new TreeMap<>();
    for (int length : new int[] {0, 1, 11, 12, 63, 64, 65, 1000, 70_001}) {
      expected.put("noise " + length, bytes(length, 256));
      expected.put("h\u00f6he " + length, bytes(length, 3));
      expected.put("\ud83d\uddfa " + length, bytes(length, 1));
    }
    ModelData.Builder builder = Textures.model("a", 1, 16, 1).toBuilder().compression(compression);
    expected.forEach(builder::attachment);
    ModelData data = builder.build();
    Model put = stores.open(directory.resolve("store")).put("a", data);
    Packs.write(directory.resolve("pack"), Map.of("a", put));
    ByteArrayOutputStream bundle = new ByteArrayOutputStream();
    Bundles.write(Map.of("a", put), Channels.newChannel(bundle));

    for (Model model :
        List.of(
            put,
            data.toModel(),
            put.toData().toModel(),
            stores.open(directory.resolve("store")).require("a"),
            stores.open(directory.resolve("pack")).require("a"),
            Bundles.read(ByteBuffer.wrap(bundle.toByteArray())).get("a"))) {
      assertThat(model.attachmentNames()).containsExactlyElementsOf(expected.keySet());
      assertThat(model.attachment("noise")).isNull();
      assertThat(ModelDigest.of(model)).isEqualTo(ModelDigest.of(data));
      expected.forEach(
          (name, bytes) -> {
            ByteBuffer view = model.attachment(name);
            assertThat(view).as(name).isEqualTo(bytes);
            assertThat(view.isReadOnly()).isTrue();
            assertThat(view.order()).isEqualTo(ByteOrder.LITTLE_ENDIAN);
            assertThat(view.alignmentOffset(0, 64)).as(name).isZero();
          });
    }
  }

  @Test
  void onlyTheRemainingBytesCountAndALaterOneReplacesAnEarlier() {
    ByteBuffer source = ByteBuffer.wrap(new byte[] {1, 2, 3, 4, 5}).position(1).limit(3);
    ModelData first = with(1, Compression.NONE, source);
    ModelData second = first.toBuilder().attachment("nav", bytes(9, 9)).build();

    assertThat(source.position()).isEqualTo(1);
    assertThat(first.toModel().attachment("nav")).isEqualTo(ByteBuffer.wrap(new byte[] {2, 3}));
    assertThat(second.attachment("nav")).isEqualTo(bytes(9, 9));
    assertThat(second.attachmentNames()).containsExactly("nav");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "half \ud83d"})
  void aNameThatCannotBeStoredIsRefused(String name) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ModelData.builder().attachment(name, bytes(1, 2)))
        .withMessageContaining("valid Unicode");
  }

  @ParameterizedTest
  @EnumSource(Compression.class)
  void equalOnesAreStoredOnce(Compression compression) {
    ModelStore store = stores.open(directory);
    Model first = store.put("a", with(1, compression, bytes(20_000, 4)));
    Model second = store.put("b", with(2, compression, bytes(20_000, 4)));

    RecordInfo record = Streams.record(second, RecordInfo.ATTACHMENT);
    assertThat(record.decodedBytes()).isEqualTo(20_000);
    assertThat(record.storedBytes() < 10_000).isEqualTo(compression == Compression.ALL);
    assertThat(store.stats().sharedBytes()).isGreaterThanOrEqualTo(record.storedBytes());
    assertThat(addressOf(second.attachment("nav"))).isEqualTo(addressOf(first.attachment("nav")));
  }

  @Test
  void noRecordAsksForMoreThan64TimesItsSize() {
    for (int length = 1000; length < 2000; length += 7) {
      Model model = with(1, Compression.ALL, ByteBuffer.allocate(length)).toModel();
      assertThat(Streams.record(model, RecordInfo.ATTACHMENT).storedBytes())
          .isBetween(length / 64, 40);
      assertThat(model.attachment("nav")).isEqualTo(ByteBuffer.allocate(length));
    }
    EntryData sound = ModelEncoder.encode(with(1, Compression.ALL, ByteBuffer.allocate(64_000)));
    List<ByteBuffer> parts = RecordFuzzer.parts(sound);
    int last = parts.size() - 1;
    parts.set(last, parts.get(last).slice(0, 999));
    assertThatThrownBy(() -> Bundles.read(ByteBuffer.wrap(RecordFuzzer.bundle(sound, parts))))
        .hasMessageContaining("cannot have the codec 6");
  }

  @Test
  void aDamagedOneIsAMiss() throws IOException {
    long at;
    try (ModelStore store = ModelStore.open(directory)) {
      Entry entry = ModelAccess.entry(store.put("a", with(1, Compression.NONE, bytes(999, 256))));
      assertThat(entry.recordLength(entry.recordCount() - 1)).isEqualTo(999);
      at = entry.recordOffset(entry.recordCount() - 1) + 998;
    }
    Path segment = Folders.files(directory.resolve("segments")).get(0);
    try (RandomAccessFile file = new RandomAccessFile(segment.toFile(), "rw")) {
      file.seek(at);
      file.write(bytes(999, 256).get(998) ^ 1);
    }
    try (ModelStore store = ModelStore.openReadOnly(directory)) {
      assertThat(store.get("a")).isNull();
    }
  }

  /** Other entries keep their version, so that earlier releases go on reading them. */
  @Test
  void onlyAnEntryWithThemHasVersion6AndNoOtherVersionPassesForIt() {
    List<ModelData> byVersion =
        List.of(
            Meshes.model(9, 1),
            Textures.model("a", 1, 16, 1),
            with(1, Compression.NONE, bytes(4, 9)));
    for (int version = 4; version <= 6; version++) {
      EntryData data = ModelEncoder.encode(byVersion.get(version - 4));
      ByteBuffer entry = StoredEntry.encode(new byte[0], data, new int[data.records().size()]);
      assertThat(entry.getInt(4)).isEqualTo(version);
      assertThat(new StoredEntry(entry, 0, 0, 0).hasDerivedData()).isEqualTo(version == 6);
      for (int other = 3; other <= 7; other++) {
        if (other != version) {
          entry.putInt(4, other);
          assertThatThrownBy(() -> new StoredEntry(entry, 0, 0, 0))
              .isInstanceOf(StoreFailure.class);
        }
      }
    }
  }
}
