package dev.meshcache.internal.store.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.ModelStore;
import dev.meshcache.Verdict;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.bytes.Checksum;
import dev.meshcache.internal.bytes.Mappings;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.RecordData;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Meshes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckedRecordsTest {
  private static final int RECORD_AT = 1024;

  @TempDir Path directory;
  private int sharedAt;

  @BeforeEach
  void storeThreeEqualModels() {
    try (ModelStore store = ModelStore.open(directory)) {
      store.put("a", Meshes.model(3000, 0));
      store.put("b", Meshes.model(3000, 0));
      Entry last = ModelAccess.entry(store.put("c", Meshes.model(3000, 0)));
      assertThat(last.recordLength(0)).isGreaterThan(CheckedRecords.MIN_BYTES);
      sharedAt = last.recordOffset(0);
    }
  }

  @Test
  void aSharedRecordIsReadOnceUntilVerifyFindsItDamaged() throws IOException {
    try (ModelStore store = ModelStore.openReadOnly(directory)) {
      assertThat(store.get("a")).isNotNull();
      damageTheSharedRecord();

      // Only a restore that does not read the record can pass.
      assertThat(store.get("b")).isNotNull();
      assertThat(store.verify().damaged())
          .extracting(Verdict.Damage::key)
          .containsExactlyInAnyOrder("a", "b", "c");
      assertThat(store.get("c")).isNull();
    }
  }

  @Test
  void aDamagedRecordIsAMissForEachOfItsModelsEveryTime() throws IOException {
    damageTheSharedRecord();
    try (ModelStore store = ModelStore.openReadOnly(directory)) {
      assertThat(List.of("a", "b", "c", "a")).allMatch(key -> store.get(key) == null);
    }
  }

  @Test
  void aRecordOfOneModelIsReadAtEachRestore() throws IOException {
    try (ModelStore store = ModelStore.openReadOnly(directory)) {
      assertThat(store.get("a")).isNotNull();
      store.unload("a");
      damageTheSharedRecord();

      assertThat(store.get("a")).isNull();
      assertThat(store.get("b")).isNull();
    }
  }

  @Test
  void anotherOffsetLengthOrChecksumIsAnotherRecord() {
    ByteBuffer segment = ByteBuffer.allocate(1 << 14).order(ByteOrder.LITTLE_ENDIAN);
    segment.put(RECORD_AT, (byte) 1);
    int length = CheckedRecords.MIN_BYTES;
    int crc = Checksum.of(segment, RECORD_AT, length);
    CheckedRecords checked = new CheckedRecords();
    check(checked, segment, 0, RECORD_AT, length, crc);

    // Each of these selects the same row.
    int[][] others = {
      {RECORD_AT + 64, length, crc},
      {RECORD_AT, length + 1, crc},
      {RECORD_AT, length, crc ^ Integer.MIN_VALUE}
    };
    for (int[] other : others) {
      assertThatThrownBy(() -> check(checked, segment, 128, other[0], other[1], other[2]))
          .hasMessageContaining("has checksum");
    }
  }

  private static void check(
      CheckedRecords checked, ByteBuffer segment, int at, int offset, int length, int crc) {
    RecordData record = new RecordData(ByteBuffer.allocate(length), 0, crc);
    ByteBuffer entry =
        StoredEntry.encode(
            new byte[1],
            new EntryData(ByteBuffer.allocate(0), List.of(record)),
            new int[] {offset});
    segment.put(at, entry, 0, entry.limit());
    checked.check(new StoredEntry(segment, at, 0, 0), at);
  }

  private void damageTheSharedRecord() throws IOException {
    ByteBuffer segment = Mappings.map(Folders.files(directory.resolve("segments")).get(0), true);
    segment.put(sharedAt, (byte) ~segment.get(sharedAt));
  }
}
