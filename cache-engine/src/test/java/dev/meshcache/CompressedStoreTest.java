package dev.meshcache;

import static dev.meshcache.testing.Addresses.addressOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.ModelDigest;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompressedStoreTest {
  @TempDir Path directory;

  @Test
  void randomModelsComeBackEqualFromAnotherStoreObject() {
    try (ModelStore store = ModelStore.open(directory)) {
      for (int seed = 0; seed < 40; seed++) {
        store.put("m" + seed, Meshes.random(seed).toBuilder().compression(Compression.ALL).build());
      }
    }
    try (ModelStore store = ModelStore.openReadOnly(directory)) {
      for (int seed = 0; seed < 40; seed++) {
        assertThat(ModelDigest.of(store.require("m" + seed)))
            .isEqualTo(ModelDigest.of(Meshes.random(seed)));
      }
      assertThat(store.verify().isSound()).isTrue();
    }
  }

  @ParameterizedTest
  @EnumSource(Compression.class)
  void modelsShareEqualIndicesStreamsAndImages(Compression compression) {
    Geometry sheet = Streams.sheet(40, IndexType.UINT16, 1);
    Attribute colors = sheet.attribute("COLOR_0");
    Geometry flat =
        sheet.toBuilder().attributes(List.of(colors)).positions(new float[4800]).build();
    List<Image> images = List.of(Image.of(Metadata.NONE, "", "", ByteBuffer.allocate(5000)));
    try (ModelStore store = ModelStore.open(directory)) {
      Model first =
          store.put("a", Streams.data(sheet, compression).toBuilder().images(images).build());
      Model second =
          store.put("b", Streams.data(flat, compression).toBuilder().images(images).build());

      long common =
          Stream.of(RecordInfo.INDICES, "COLOR_0", RecordInfo.IMAGE)
              .mapToLong(kind -> Streams.record(second, kind).storedBytes())
              .sum();
      // The store also counts each record's header and padding.
      assertThat(store.stats().sharedBytes()).isBetween(common, common + 3 * 128);
      assertThat(Streams.record(first, RecordInfo.IMAGE).storedBytes()).isEqualTo(5000);
      assertThat(addressOf(Streams.first(second).indexBytes()))
          .isEqualTo(addressOf(Streams.first(first).indexBytes()));
      assertThat(addressOf(Streams.first(second).attribute("COLOR_0").bytes()))
          .isEqualTo(addressOf(Streams.first(first).attribute("COLOR_0").bytes()));
      assertThat(addressOf(second.images().get(0).bytes()))
          .isEqualTo(addressOf(first.images().get(0).bytes()));
    }
  }

  @Test
  @Tag("slow")
  void onlyCompressedModelsNeedTheDecoders() {
    try (ModelStore store = ModelStore.open(directory)) {
      store.put("plain", Streams.data(Streams.sheet(9, IndexType.UINT16, 1), Compression.NONE));
      store.put("small", Streams.data(Streams.sheet(9, IndexType.UINT16, 1), Compression.ALL));
    }
    String without =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(jar -> !jar.contains("caffeine"))
            .collect(Collectors.joining(File.pathSeparator));

    assertThat(ChildJvm.of(Read.class, directory, "plain").flags("-verbose:class").output())
        .contains("read 384")
        .doesNotContain("org.lwjgl", "caffeine", "internal.codec", "CompressedRecord");
    assertThat(ChildJvm.of(Read.class, directory, "small").withoutWriteFlags().output())
        .contains("read 384");
    assertThat(ChildJvm.of(Read.class, directory, "small").classPath(without).output())
        .contains("MISSING_RUNTIME");
    assertThat(ChildJvm.of(Read.class, directory, "small").flags("-Dos.arch=riscv64").output())
        .contains("MISSING_RUNTIME");
    assertThat(ChildJvm.of(Write.class).classPath(without).flags("-Dos.arch=riscv64").output())
        .contains("stay uncompressed", "read 384");
  }

  static final class Read {
    public static void main(String[] args) {
      try (ModelStore store = ModelStore.openReadOnly(Path.of(args[0]))) {
        Geometry geometry = Streams.first(store.require(args[1]));
        geometry.copyIndicesTo(ShortBuffer.allocate(1000), 0);
        geometry.attribute("POSITION").copyTo(FloatBuffer.allocate(1000), 0);
        System.out.println("read " + geometry.indices16().limit());
      } catch (StoreException e) {
        System.out.println(e.reason());
      }
    }
  }

  static final class Write {
    public static void main(String[] args) {
      Geometry geometry = Streams.restore(Streams.sheet(9, IndexType.UINT16, 1), Compression.ALL);
      System.out.println("read " + geometry.indices16().limit());
    }
  }
}
