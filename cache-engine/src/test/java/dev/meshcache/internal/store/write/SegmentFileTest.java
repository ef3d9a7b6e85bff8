package dev.meshcache.internal.store.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.bytes.Mappings;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.RecordData;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.StoredEntry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.openhft.chronicle.map.ChronicleMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pins what the store assumes about Chronicle Map's layout. */
class SegmentFileTest {
  private static final byte[] KEY = {'k'};

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(ints = {20 << 10, 1 << 20, 5_000_000})
  void aSegmentFitsItsReservationAndHoldsWhatItsShapePromises(int fileBytes) throws IOException {
    for (int valueBytes : new int[] {8, 900, 5000}) {
      Path path = directory.resolve(valueBytes + ".cmap");
      SegmentShape shape = SegmentShape.within(fileBytes, Room.ofValue(valueBytes));
      SegmentFile file = ChronicleRuntime.segments().create(path, shape);
      int written = 0;
      while (file.fits(KEY, data(written, valueBytes, 0))) {
        assertThat(file.append(KEY, data(written++, valueBytes, 0)) % 64).isZero();
      }
      file.close();
      assertThat(written).isPositive();
      assertThat(Files.size(path))
          .isLessThanOrEqualTo(shape.fileBytes())
          .isLessThanOrEqualTo(fileBytes);
    }
  }

  @Test
  void chronicleAndAPlainMappingReadTheSameValues() throws IOException {
    Path path = directory.resolve("a.cmap");
    SegmentFile file =
        ChronicleRuntime.segments().create(path, SegmentShape.exactly(new Room(1 << 16, 10)));
    EntryData data = data(1, 1000, 0);
    int offset = file.append(KEY, data);
    file.close();
    RecordData record = data.records().get(0);
    StoredEntry entry = new StoredEntry(Mappings.map(path, false), offset, 0, 0);
    assertThat(entry.toData().records().get(0)).isEqualTo(record);
    try (ChronicleMap<Long, byte[]> map =
        ChronicleMap.of(Long.class, byte[].class).createPersistedTo(path.toFile())) {
      assertThat(map.get(record.hash())).isEqualTo(record.bytes().array());
    }
  }

  @Test
  void recordsWithEqualHashesButOtherBytesAreBothKept() throws IOException {
    Path path = directory.resolve("a.cmap");
    SegmentFile file =
        ChronicleRuntime.segments().create(path, SegmentShape.exactly(new Room(1 << 16, 10)));
    int first = file.append(KEY, data(1, 100, 7));
    int second = file.append(KEY, data(2, 100, 7));
    assertThat(file.append(KEY, data(2, 100, 7))).isEqualTo(second).isNotEqualTo(first);
    file.close();
    new StoredEntry(Mappings.map(path, false), second, 0, 0).checkAll();
  }

  private static EntryData data(int seed, int size, long forcedHash) {
    ByteBuffer bytes = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN).putInt(0, seed);
    return new EntryData(
        ByteBuffer.allocate(8),
        List.of(
            RecordData.of(bytes, forcedHash != 0 ? forcedHash : ContentHash.of(bytes, 0, size))));
  }
}
