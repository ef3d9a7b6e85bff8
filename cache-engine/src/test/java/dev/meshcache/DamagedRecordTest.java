package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.meshcache.internal.codec.DecodeException;
import dev.meshcache.internal.format.Document;
import dev.meshcache.internal.format.RecordView;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.LooseEntry;
import dev.meshcache.internal.store.layout.RecordData;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damage that has got past the checksums, as in a pack that someone made by other means. */
class DamagedRecordTest {
  private static final int GUARD_BYTES = 64;

  private final EntryData sound = encode(1);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void everyTruncationIsRefused(int record) {
    ByteBuffer bytes = sound.records().get(record).bytes();
    for (int length = 0; length < bytes.limit(); length++) {
      assertThat(read(with(record, bytes.slice(0, length)), record)).as("%d", length).isNotNull();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void changedBytesNeverWriteOutsideTheTarget(int record) {
    Random random = new Random(record);
    ByteBuffer bytes = sound.records().get(record).bytes();
    int refused = 0;
    for (int round = 0; round < 1000; round++) {
      ByteBuffer changed = copy(bytes).put(random.nextInt(bytes.limit()), (byte) random.nextInt());
      refused += read(with(record, changed), record) == null ? 0 : 1;
    }
    assertThat(refused).isPositive();
  }

  @Test
  void aRecordItemCannotAskForMuchMoreThanItsRecord() {
    int[] sizes = {0, -12, 7, 12 << 20, Integer.MAX_VALUE / 12 * 12};
    for (int codec = 1; codec < 8; codec++) {
      for (int elementBytes : new int[] {0, 1, 2, 3, 4, 12, 260, 0xFFFF}) {
        for (int size : sizes) {
          ByteBuffer document = copy(sound.document());
          document.putInt(item(document) + 8, size);
          document.putInt(item(document) + 12, codec | (elementBytes << 16));
          Document damaged =
              new Model(LooseEntry.copyOf(new EntryData(document, sound.records()))).document();
          assertThatThrownBy(() -> damaged.record(0)).isInstanceOf(IllegalArgumentException.class);
        }
      }
    }
  }

  @Test
  void aBorrowedContentIdDoesNotBorrowTheBytes() {
    EntryData other = encode(2);
    ByteBuffer document = copy(other.document());
    document.putLong(item(document), copy(sound.document()).getLong(item(copy(sound.document()))));
    Geometry liar =
        Streams.first(new Model(LooseEntry.copyOf(new EntryData(document, other.records()))));
    Geometry honest = Streams.first(new Model(LooseEntry.copyOf(sound)));

    assertThat(liar.indexBytes()).isEqualTo(Streams.sheet(12, IndexType.UINT16, 2).indexBytes());
    assertThat(honest.indexBytes()).isEqualTo(Streams.sheet(12, IndexType.UINT16, 1).indexBytes());
  }

  private static EntryData encode(long seed) {
    return ModelEncoder.encode(
        Streams.data(Streams.sheet(12, IndexType.UINT16, seed), Compression.ALL));
  }

  private static int item(ByteBuffer document) {
    return document.getInt(Document.RECORDS * Integer.BYTES) + Integer.BYTES;
  }

  private static ByteBuffer copy(ByteBuffer bytes) {
    return ByteBuffer.allocate(bytes.limit())
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(0, bytes, 0, bytes.limit());
  }

  private Document with(int record, ByteBuffer bytes) {
    List<RecordData> records = new ArrayList<>(sound.records());
    records.set(record, RecordData.of(bytes, 0));
    return new Model(LooseEntry.copyOf(new EntryData(sound.document(), records))).document();
  }

  /** Returns what reading the record throws, if anything. */
  private static Throwable read(Document document, int index) {
    Throwable thrown =
        catchThrowable(
            () -> {
              RecordView record = document.record(index);
              ByteBuffer target = ByteBuffer.allocateDirect(record.length() + 2 * GUARD_BYTES);
              try {
                record.copyTo(0, record.length(), target, GUARD_BYTES);
              } finally {
                assertThat(List.of(0, GUARD_BYTES + record.length()))
                    .allMatch(
                        at ->
                            target.slice(at, GUARD_BYTES).equals(ByteBuffer.allocate(GUARD_BYTES)));
              }
            });
    if (thrown != null) {
      assertThat(thrown).isInstanceOfAny(DecodeException.class, StoreException.class);
    }
    return thrown;
  }
}
