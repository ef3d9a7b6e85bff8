package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.meshcache.Attribute;
import dev.meshcache.Compression;
import dev.meshcache.Geometry;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.loader.Footprint.Entry;
import dev.meshcache.loader.Footprint.ImageSize;
import dev.meshcache.loader.Footprint.Saving;
import dev.meshcache.loader.internal.texture.decode.ImageFiles;
import dev.meshcache.testing.Corpus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FootprintTexturesTest {
  private static final Path FERN = Corpus.home().resolve("samples/fern.glb");
  private static final ImportOptions BC = ImportOptions.DEFAULT.withTextures(TextureTarget.BC);

  @TempDir Path folder;
  private Path assets;

  @BeforeEach
  void makeAssets() throws IOException {
    assets = Files.createDirectory(folder.resolve("assets"));
    Files.copy(FERN, assets.resolve("a.glb"));
    Files.copy(FERN, assets.resolve("b.glb"));
  }

  @Test
  void countsStreamsAndImagesOnTheGpuAndEqualOnesOnce() {
    long uploaded = 0;
    try (ModelCache cache = open(BC)) {
      Model fern = cache.loadModel(assets.resolve("a.glb"));
      uploaded += fern.images().stream().mapToLong(image -> image.pixels().byteSize()).sum();
      for (var primitive : fern.meshes().get(0).primitives()) {
        Geometry geometry = primitive.geometry();
        uploaded += geometry.indexBytes().remaining();
        uploaded += geometry.attributes().stream().mapToLong(Attribute::byteSize).sum();
      }
    }
    Footprint footprint = measure(BC);
    assertThat(footprint.models())
        .extracting(model -> footprint.gpuBytes(model))
        .containsExactly(uploaded, uploaded);
    assertThat(footprint.gpuBytes(footprint.total())).isEqualTo(uploaded);
    assertThat(footprint.images(footprint.total()))
        .extracting(image -> image.model() + " " + image.name() + " " + image.format())
        .containsExactlyInAnyOrder("a.glb bark bc1", "a.glb bark normals bc1", "a.glb frond bc3");
  }

  @Test
  void listsFilesAsRgbaWithMipmapsAndBadOnesAsNothing() throws IOException {
    addTriangle("odd", ImageFiles.tga(5, 3, (x, y) -> -1));
    addTriangle("text", ByteBuffer.allocate(30));
    addTriangle(
        "vast", ImageFiles.dds("DXT1", Integer.MAX_VALUE, Integer.MAX_VALUE, 1, new byte[8]));
    Files.write(assets.resolve("gone.gltf"), GlbFiles.gltf("t.bin", "gone.png"));
    Footprint footprint = measure(ImportOptions.DEFAULT);
    assertThat(footprint.images(footprint.total()))
        .contains(
            new ImageSize("odd.gltf", "odd.image", "tga", 5, 3, 4 * (5 * 3 + 2 + 1)),
            new ImageSize("text.gltf", "text.image", "unknown", 0, 0, 0),
            new ImageSize(
                "vast.gltf", "vast.image", "dds", Integer.MAX_VALUE, Integer.MAX_VALUE, 0),
            new ImageSize("gone.gltf", "gone.png", "missing", 0, 0, 0));
  }

  @Test
  void withATargetItMeasuresWhatThePackHolds() throws IOException {
    addTriangle("text", ByteBuffer.allocate(30));
    Footprint footprint = measure(BC);
    Footprint packed = packed(BC);
    assertThat(footprint.total()).isEqualTo(packed.total());
    assertThat(footprint.models()).isEqualTo(packed.models());
    for (Entry model : footprint.models()) {
      assertThat(footprint.gpuBytes(model)).isEqualTo(packed.gpuBytes(model));
      assertThat(footprint.images(model)).isEqualTo(packed.images(model));
    }
    for (ImportOptions options :
        List.of(BC.withCompression(Compression.ALL), BC.withImages(false))) {
      Saving saving = find(footprint, options);
      Footprint measured = packed(options);
      Entry total = measured.total();
      assertThat(footprint.isEstimated(saving)).isFalse();
      assertThat(List.of(saving.storedBytes(), saving.decodedBytes(), footprint.gpuBytes(saving)))
          .containsExactly(total.storedBytes(), total.decodedBytes(), measured.gpuBytes(total));
    }
  }

  @Test
  void estimatesOtherTargets() {
    Footprint footprint = measure(ImportOptions.DEFAULT);
    for (ImportOptions options :
        List.of(
            BC,
            BC.withTextures(TextureTarget.RGBA8),
            BC.withMaxTextureSize(128),
            BC.withCompression(Compression.ALL))) {
      Saving saving = find(footprint, options);
      Footprint measured = packed(options);
      Entry total = measured.total();
      assertThat(footprint.isEstimated(saving)).isTrue();
      assertThat(footprint.gpuBytes(saving)).isEqualTo(measured.gpuBytes(total));
      boolean sampled = options.compression() == Compression.ALL;
      assertThat(saving.storedBytes())
          .isCloseTo(total.storedBytes(), withinPercentage(sampled ? 10 : 2));
    }
  }

  @Test
  void advisesBlocksForTheGpuButNoSizeLimit() {
    Footprint footprint = measure(ImportOptions.DEFAULT);
    assertThat(footprint.gpuRecommendations())
        .last()
        .satisfies(
            advice -> {
              assertThat(advice.flags()).endsWith("--textures bc");
              assertThat(footprint.gpuBytes(advice))
                  .isLessThan(footprint.gpuBytes(footprint.total()) / 2);
              assertThat(measure(advice.options()).gpuRecommendations()).isEmpty();
            });
  }

  @Test
  void aFallbackTakesNothingOnTheGpuAndTheAdviceForTheDiskKeepsTheFiles() throws IOException {
    addTriangle("one", ImageFiles.tga(512, 512, (x, y) -> -1));
    Files.write(
        assets.resolve("two.gltf"),
        GlbFiles.gltfWith(
            "t.bin",
            """
            "extensionsUsed":["EXT_texture_webp"],"images":[{"uri":"one.image"},{"uri":"one.image"}],
            "textures":[{"source":0,"extensions":{"EXT_texture_webp":{"source":1}}}]"""));
    Footprint footprint = measure(ImportOptions.DEFAULT);
    assertThat(footprint.images(footprint.total()))
        .filteredOn(image -> image.name().equals("one.image"))
        .extracting(ImageSize::gpuBytes)
        .containsExactly(4L * (4 * 512 * 512 - 1) / 3, 0L);
    assertThat(footprint.recommendations())
        .isNotEmpty()
        .allMatch(advice -> advice.options().textures() == TextureTarget.SOURCE);
  }

  private void addTriangle(String name, ByteBuffer image) throws IOException {
    byte[] bytes = new byte[image.limit()];
    image.get(0, bytes);
    Files.write(assets.resolve(name + ".image"), bytes);
    Files.write(assets.resolve("t.bin"), GlbFiles.triangleBin(0));
    Files.write(assets.resolve(name + ".gltf"), GlbFiles.gltf("t.bin", name + ".image"));
  }

  private static Saving find(Footprint footprint, ImportOptions options) {
    return footprint.savings().stream()
        .filter(saving -> saving.options().equals(options))
        .findFirst()
        .orElseThrow();
  }

  private ModelCache open(ImportOptions options) {
    return ModelCache.builder(folder.resolve("cache"))
        .assetRoot(assets)
        .importOptions(options)
        .open();
  }

  private Footprint measure(ImportOptions options) {
    try (ModelCache cache = open(options)) {
      return Footprint.ofAssets(cache, List.of(assets));
    }
  }

  private Footprint packed(ImportOptions options) {
    Path pack = folder.resolve("pack" + options.hashCode());
    try (ModelCache cache = open(options)) {
      cache.pack(assets, pack);
    }
    try (ModelStore store = ModelStore.openReadOnly(pack)) {
      return Footprint.ofStore(store);
    }
  }
}
