package dev.meshcache.internal.store.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.SegmentKind;
import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.bytes.Mappings;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.RecordData;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.SegmentTable.Fill;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.testing.Kinds;
import dev.meshcache.testing.ProcessMemory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.openhft.chronicle.map.ChronicleMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pins what the store assumes about the layout of the kind of segment that this JVM writes. */
class SegmentFileTest {
  private static final byte[] KEY = {'k'};

  @TempDir Path directory;
  private final SegmentFactory kind =
      Kinds.current() == SegmentKind.PLAIN
          ? new PlainSegmentFactory()
          : ChronicleRuntime.segments();

  @ParameterizedTest
  @ValueSource(ints = {20 << 10, 1 << 20, 5_000_000})
  void aSegmentFitsItsReservationAndHoldsWhatItsShapePromises(int fileBytes) throws IOException {
    int leastFileBytes = OS.WINDOWS.isCurrentOs() && !kind.isPlain() ? 64 << 10 : 0;
    for (int valueBytes : new int[] {8, 900, 5000}) {
      Path path = directory.resolve(valueBytes + ".cmap");
      SegmentShape shape = kind.within(fileBytes, Room.ofValue(valueBytes));
      SegmentFile file = kind.create(path, shape);
      Appender appender = new Appender(file);
      int written = 0;
      while (appender.fits(put(written, valueBytes, 0))) {
        assertThat(appender.append(put(written++, valueBytes, 0)) % 64).isZero();
      }
      file.close();
      assertThat(written).isPositive();
      assertThat(Files.size(path))
          .isLessThanOrEqualTo(shape.fileBytes())
          .isLessThanOrEqualTo(Math.max(fileBytes, leastFileBytes));
    }
  }

  @Test
  @Tag("chronicle")
  void chronicleAndAPlainMappingReadTheSameValues() throws IOException {
    Path path = directory.resolve("a.cmap");
    SegmentFile file = kind.create(path, kind.exactly(new Room(1 << 16, 10)));
    Put put = put(1, 1000, 0);
    int offset = new Appender(file).append(put);
    file.close();
    RecordData record = put.data.records().get(0);
    StoredEntry entry = new StoredEntry(Mappings.map(path, false), offset, 0, 0);
    assertThat(entry.toData().records().get(0)).isEqualTo(record);
    try (ChronicleMap<Long, byte[]> map =
        ChronicleMap.of(Long.class, byte[].class).createPersistedTo(path.toFile())) {
      assertThat(map.get(record.hash())).isEqualTo(record.bytes().array());
    }
  }

  @Test
  void aSegmentIsNeverMadeOverAFile() throws IOException {
    Path path = Files.writeString(directory.resolve("a.cmap"), "mapped by a reader");
    assertThatThrownBy(() -> kind.create(path, kind.exactly(new Room(1 << 16, 10))))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(path).hasContent("mapped by a reader");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "reads /proc/self/maps")
  void aSegmentThatIsClosedIsNoLongerMapped() throws IOException {
    Path path = directory.resolve("a.cmap");
    SegmentFile file = kind.create(path, kind.exactly(new Room(1 << 16, 10)));
    Appender appender = new Appender(file);
    // The second is compared with the first, through a mapping.
    assertThat(appender.append(put(1, 100, 0))).isEqualTo(appender.append(put(1, 100, 0)));
    Fill fill = file.seal();
    file.close();
    assertThat(ProcessMemory.mappings(path.toString())).isEmpty();

    kind.adopt(path, fill).close();
    assertThat(ProcessMemory.mappings(path.toString())).isEmpty();
  }

  @Test
  void recordsWithEqualHashesButOtherBytesAreBothKept() throws IOException {
    Path path = directory.resolve("a.cmap");
    SegmentFile file = kind.create(path, kind.exactly(new Room(1 << 16, 10)));
    Appender appender = new Appender(file);
    int first = appender.append(put(1, 100, 7));
    int second = appender.append(put(2, 100, 7));
    assertThat(appender.append(put(2, 100, 7))).isEqualTo(second).isNotEqualTo(first);
    file.close();
    new StoredEntry(Mappings.map(path, false), second, 0, 0).checkAll();
  }

  @Test
  void valuesOfEverySizeAndKindOfBufferArriveWhole() throws IOException {
    Path path = directory.resolve("a.cmap");
    SegmentFile file = kind.create(path, kind.exactly(new Room(64 << 20, 1000)));
    Appender appender = new Appender(file);
    Random random = new Random(1);
    List<Integer> offsets = new ArrayList<>();
    for (int entry = 0; entry < 40; entry++) {
      List<RecordData> records = new ArrayList<>();
      for (int i = 0; i < 5; i++) {
        byte[] bytes = new byte[(1 << random.nextInt(21)) + random.nextInt(3) - 1];
        random.nextBytes(bytes);
        ByteBuffer buffer =
            random.nextBoolean()
                ? ByteBuffer.wrap(bytes)
                : ByteBuffer.allocateDirect(bytes.length).put(0, bytes);
        records.add(RecordData.of(buffer.order(ByteOrder.LITTLE_ENDIAN), ContentHash.of(bytes, 0)));
      }
      if (entry >= 30) {
        Thread.currentThread().interrupt();
      }
      offsets.add(appender.append(new Put(KEY, new EntryData(ByteBuffer.allocate(8), records))));
      assertThat(Thread.interrupted()).isEqualTo(entry >= 30);
    }
    file.seal();
    file.close();

    ByteBuffer bytes = Mappings.map(path, false);
    offsets.forEach(offset -> new StoredEntry(bytes, offset, 0, 0).checkAll());
  }

  private static Put put(int seed, int size, long forcedHash) {
    ByteBuffer bytes = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN).putInt(0, seed);
    return new Put(
        KEY,
        new EntryData(
            ByteBuffer.allocate(8),
            List.of(
                RecordData.of(
                    bytes, forcedHash != 0 ? forcedHash : ContentHash.of(bytes, 0, size)))));
  }
}
