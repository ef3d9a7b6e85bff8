package dev.meshcache;

import static dev.meshcache.testing.Addresses.addressOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.testing.CheckedStores;
import dev.meshcache.testing.Heap;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.Meshes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ZeroCopyTest {
  @RegisterExtension final CheckedStores stores = new CheckedStores();
  @TempDir Path directory;

  @Test
  @EnabledOnOs(OS.LINUX)
  void restoredBuffersLieInsideTheMappedSegment() throws IOException {
    stores.open(directory).put("a", Meshes.model(70_000, 0));
    Geometry geometry = Labelled.geometry(stores.open(directory).require("a"));
    List<long[]> mappings =
        Files.readAllLines(Path.of("/proc/self/maps")).stream()
            .filter(line -> line.contains(directory + "/segments/") && line.contains(" r--s "))
            .map(
                line ->
                    Stream.of(line.split("[- ]", 3))
                        .limit(2)
                        .mapToLong(hex -> Long.parseUnsignedLong(hex, 16))
                        .toArray())
            .toList();
    for (ByteBuffer buffer :
        List.of(geometry.indexBytes(), geometry.attribute("POSITION").bytes())) {
      long address = addressOf(buffer);
      assertThat(mappings)
          .anyMatch(range -> range[0] <= address && address + buffer.capacity() <= range[1]);
      assertThat(address % 64).isZero();
    }
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void restoringAHundredMegabytesAllocatesUnderSixteenKibibytes() {
    ModelStore writer = stores.open(directory);
    writer.put("small", Meshes.model(70_000, 0));
    writer.put("large", Meshes.model(6_600_000, 0));
    long[] bytes = new long[1];
    // What the JVM allocates once, as for a class, can fall into any one restore.
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 2; round++) {
      ModelStore store = stores.open(directory);
      Consumer<String> restore =
          key -> {
            Geometry geometry = Labelled.geometry(store.require(key));
            bytes[0] =
                4L * geometry.indices32().capacity()
                    + 4L * geometry.attribute("POSITION").floats().capacity();
          };
      restore.accept("small");
      least = Math.min(least, Heap.allocatedBy(() -> restore.accept("large")));
    }
    assertThat(least).isLessThan(16 << 10);
    assertThat(bytes[0]).isGreaterThan(100 << 20);
  }

  @Test
  void everyBufferIsTheCallersOwnReadOnlyLittleEndianView() {
    ModelStore store = stores.open(directory);
    for (int seed = 0; seed < 40; seed++) {
      for (Model model :
          List.of(store.put("a", Meshes.random(seed)), Meshes.random(seed).toModel())) {
        List<Supplier<ByteBuffer>> views = new ArrayList<>();
        model.images().forEach(image -> views.add(image::bytes));
        model
            .animations()
            .forEach(clip -> clip.samplers().forEach(keys -> views.add(keys.output()::bytes)));
        model.meshes().stream()
            .flatMap(mesh -> mesh.primitives().stream())
            .map(Primitive::geometry)
            .forEach(
                geometry -> {
                  views.add(geometry::indexBytes);
                  geometry
                      .attributes()
                      .forEach(
                          attribute -> {
                            assertThat(attribute.stride() % 4).isZero();
                            views.add(attribute::bytes);
                          });
                });
        for (Supplier<ByteBuffer> view : views) {
          view.get().order(ByteOrder.BIG_ENDIAN).position(view.get().limit());
          ByteBuffer buffer = view.get();
          assertThat(buffer.isDirect() && buffer.isReadOnly()).isTrue();
          assertThat(buffer.order()).isEqualTo(ByteOrder.LITTLE_ENDIAN);
          assertThat(buffer.position()).isZero();
          assertThat(
                  buffer.hasRemaining()
                      ? buffer.alignmentOffset(0, buffer.limit() < 256 ? 16 : 64)
                      : 0)
              .isZero();
        }
      }
    }
  }

  @Test
  void aFrameAllocatesNothing() {
    ModelStore store = stores.open(directory);
    store.put(
        "a",
        Meshes.model(300, 0).toBuilder()
            .nodes(
                List.of(
                    NodeData.of("root", Transform.translation(1, 0, 0), -1, 1),
                    NodeData.of("leaf", Transform.translation(0, 2, 0), 0)))
            .build());
    float[] world = new float[16];
    ByteBuffer bytes = ByteBuffer.allocateDirect(4096).order(ByteOrder.nativeOrder());
    FloatBuffer floats = bytes.asFloatBuffer();
    IntBuffer ints = bytes.asIntBuffer();
    ShortBuffer shorts = bytes.asShortBuffer();
    Consumer<Node> draw =
        node -> {
          node.worldTransform(world, 0);
          if (node.mesh() != null) {
            Geometry geometry = node.mesh().primitives().get(0).geometry();
            geometry.copyIndicesTo(bytes, 0);
            geometry.copyIndicesTo(ints, 0);
            geometry.copyIndicesTo(shorts, 0);
            geometry.attribute("POSITION").copyTo(bytes, 0);
            geometry.attribute("POSITION").copyTo(floats, 0);
            world[0] = geometry.bounds().maxX();
          }
        };
    Runnable frames =
        () -> {
          for (int i = 0; i < 100; i++) {
            store.getIfResident("a").scene().traverse(draw);
          }
        };
    Heap.allocatedBy(frames);
    // The compiler may allocate once on this thread as it takes over; a frame would every time.
    assertThat(IntStream.range(0, 3).mapToLong(i -> Heap.allocatedBy(frames)).min()).hasValue(0);
    assertThat(Arrays.copyOfRange(world, 12, 15)).containsExactly(1, 2, 0);
  }
}
