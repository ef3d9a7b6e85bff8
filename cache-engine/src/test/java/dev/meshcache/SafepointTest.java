package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.internal.bytes.Checksum;
import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.format.RecordView;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.LooseEntry;
import dev.meshcache.internal.store.layout.RecordData;
import dev.meshcache.testing.ChildJvm;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * The JVM can stop a thread in the middle of a long pass. The pass reads a sparse file, whose pages
 * in memory show how far it has come, so nothing is timed.
 */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class SafepointTest {
  private static final int BYTES = 192 << 20;
  private static final int PAGE = 4096;
  private static final int TRIES = 5;

  @TempDir Path folder;

  @Test
  void noLongPassHoldsUpASafepoint() {
    // Only the optimising compiler drops a loop's safepoints, and only for this collector's kind.
    assertThat(
            ChildJvm.of(Passes.class, folder)
                .flags("-XX:TieredStopAtLevel=4", "-XX:-TieredCompilation", "-Xbatch", "-Xmx2g")
                .output())
        .isEqualTo("held up by: ");
  }

  static final class Passes {
    public static void main(String[] args) throws Exception {
      ByteBuffer target = ByteBuffer.allocateDirect(2 * BYTES).order(ByteOrder.LITTLE_ENDIAN);
      Map<String, Consumer<ByteBuffer>> passes = new LinkedHashMap<>();
      passes.put("checksum", bytes -> Checksum.of(bytes, 0, bytes.limit()));
      passes.put("hash", bytes -> ContentHash.of(bytes, 0, bytes.limit()));
      passes.put("bytes", bytes -> of(ComponentType.FLOAT, bytes).copyTo(target, 0));
      passes.put(
          "floats", bytes -> of(ComponentType.FLOAT, bytes).copyTo(target.asFloatBuffer(), 0));
      passes.put(
          "convert", bytes -> of(ComponentType.SHORT, bytes).copyTo(target.asFloatBuffer(), 0));
      passes.put("shorts", bytes -> RecordView.of(bytes).copyTo(target.asShortBuffer(), 0));
      passes.put("ints", bytes -> RecordView.of(bytes).copyTo(target.asIntBuffer(), 0));
      passes.put("widen", bytes -> RecordView.of(bytes).widenTo(target.asIntBuffer(), 0));
      passes.put("bounds", bytes -> of(ComponentType.FLOAT, bytes).bounds());
      passes.put(
          "indices",
          bytes -> Geometry.builder().positions(0, 0, 0).indices(IndexType.UINT32, bytes).build());
      passes.put(
          "uncached",
          bytes ->
              LooseEntry.copyOf(
                  new EntryData(ByteBuffer.allocate(0), List.of(new RecordData(bytes, 0, 0)))));
      System.out.print("held up by: ");
      for (Map.Entry<String, Consumer<ByteBuffer>> pass : passes.entrySet()) {
        for (int i = 0; i < 40; i++) {
          pass.getValue().accept(target.slice(0, 600_000).order(ByteOrder.LITTLE_ENDIAN));
        }
        boolean stopped = false;
        // This thread may be scheduled too late to see the middle.
        for (int i = 0; i < TRIES && !stopped; i++) {
          stopped = stopsInTheMiddle(pass.getValue(), sparse(Path.of(args[0])));
        }
        System.out.print(stopped ? "" : pass.getKey() + " ");
      }
    }

    private static Attribute of(ComponentType type, ByteBuffer bytes) {
      return Attribute.of("POSITION", type, 3, false, bytes);
    }

    private static boolean stopsInTheMiddle(Consumer<ByteBuffer> pass, MappedByteBuffer bytes)
        throws InterruptedException {
      MappedByteBuffer early = bytes.slice(BYTES / 8, PAGE);
      MappedByteBuffer late = bytes.slice(BYTES - PAGE, PAGE);
      Thread worker = new Thread(() -> pass.accept(bytes));
      worker.start();
      while (!early.isLoaded() && worker.isAlive()) {
        Thread.yield();
      }
      Thread.getAllStackTraces();
      boolean middle = early.isLoaded() && !late.isLoaded();
      worker.join();
      return middle;
    }

    private static MappedByteBuffer sparse(Path folder) throws IOException {
      Path path = Files.createTempFile(folder, "sparse", "");
      try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
        file.setLength(BYTES);
        MappedByteBuffer bytes = file.getChannel().map(FileChannel.MapMode.READ_ONLY, 0, BYTES);
        bytes.order(ByteOrder.LITTLE_ENDIAN);
        return bytes;
      } finally {
        Files.delete(path);
      }
    }
  }
}
