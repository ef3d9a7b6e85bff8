package dev.meshcache.loader.internal.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Image;
import dev.meshcache.Mesh;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.Primitive;
import dev.meshcache.Skin;
import dev.meshcache.Texture;
import dev.meshcache.loader.Glb;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.testing.Expected;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Meshes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlbTest {
  @TempDir Path folder;
  private ModelCache cache;
  private List<String> changes;

  @BeforeEach
  void open() {
    cache = ModelCache.open(folder.resolve("store"));
  }

  @AfterEach
  void close() {
    cache.close();
  }

  @Test
  void everyCorpusModelComesBackWithEqualGeometry() throws IOException {
    for (Path file : corpusModels(cache)) {
      Model model = cache.loadModel(file);
      assertThat(geometry(exportAndImport(model))).as("%s", file).isEqualTo(geometry(model));
    }
  }

  @Test
  void randomModelsComeBackWithEqualGeometry() throws IOException {
    for (int seed = 0; seed < 100; seed++) {
      Model model = Meshes.random(seed).toBuilder().extensionsRequired(List.of()).build().toModel();
      assertThat(geometry(exportAndImport(model))).as("seed %d", seed).isEqualTo(geometry(model));
    }
  }

  @Test
  void theRestartIndexIsWidened() throws IOException {
    Geometry geometry = first(exportAndImport(AwkwardModels.restartIndex().toModel())).geometry();
    assertThat(geometry.indices32()).isEqualTo(IntBuffer.wrap(new int[] {0, 1, 65_535}));
    assertThat(changes).singleElement().asString().contains("32-bit");
  }

  @Test
  void quantizedDataDeclaresItsExtensionAndItsStoredRange() throws IOException {
    Model model = AwkwardModels.quantized().toModel();
    Model back = exportAndImport(model);
    assertThat(geometry(back)).isEqualTo(geometry(model));
    assertThat(back.extensionsRequired()).containsExactly("KHR_mesh_quantization");
    assertThat(Files.readString(folder.resolve("out.glb"), StandardCharsets.ISO_8859_1))
        .contains("\"min\":[-5,0,0],\"max\":[7,9,1]");
  }

  @Test
  void aNeutralPixelStandsInForAMissingImage() throws IOException {
    Model back = exportAndImport(AwkwardModels.missingImages().toModel());
    assertThat(List.of(pixel(back.images().get(0)), pixel(back.images().get(1))))
        .containsExactly(0xFFFFFFFF, 0xFF8080FF);
    assertThat(back.textures().get(0)).isEqualTo(new Texture(Metadata.NONE, 0, -1));
    assertThat(changes).hasSize(2).first().asString().contains("wall.webp was missing");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          VRMC_vrm|{"expressions":{"custom":{"AccessoryOff":{},"accessor":{}}}}|true
          VRM|{"materialProperties":[{"floatProperties":{"_Accessor":1}}]}|true
          ACME_hats|{"accessory":1,"Accessories":[2],"ACCESSORY":3,"accessorName":"a"}|true
          ACME_hats|{"hats":[{"brimAccessor":1}]}|false
          ACME_hats|{"accessors":{"BRIM":1}}|false
          ACME_hats|{"BUFFER_VIEW":1}|false
          ACME_hats|{"bufferViewIds":[1]}|false
          """)
  void onlyRealReferencesToBinaryDataCostAnExtension(String name, String json, boolean kept)
      throws IOException {
    String extensions = "{\"" + name + "\":" + json + "}";
    Model back =
        exportAndImport(
            ModelData.builder().metadata(new Metadata("", extensions, null)).build().toModel());

    assertThat(back.extensions()).isEqualTo(kept ? extensions : null);
  }

  @Test
  void extensionsThatWouldPointAtTheWrongDataAreLeftOut() throws IOException {
    Model back = exportAndImport(AwkwardModels.danglingExtensions().toModel());
    assertThat(first(back).metadata())
        .isEqualTo(new Metadata("", "{\"ACME_tag\":{\"extras\":{\"accessor\":1}}}", null));
    assertThat(back.extensionsUsed()).containsExactly("ACME_tag");
    assertThat(changes).hasSize(3);
  }

  @Test
  void nodesKeepTheirMeshesWhenEmptyOnesAreLeftOut() throws IOException {
    Model back = exportAndImport(AwkwardModels.emptyParts().toModel());
    assertThat(back.scenes().get(0).roots())
        .extracting(node -> node.mesh() == null ? null : node.mesh().name())
        .containsExactly(null, "something");
    assertThat(back.meshes().get(0).primitives()).hasSize(1);
    assertThat(back.animations()).isEmpty();
  }

  @Test
  void sharedStreamsAreWrittenOnce() throws IOException {
    Geometry geometry = Meshes.strip(10_000, 1);
    Path file = folder.resolve("new/folder/out.glb");
    Glb.write(
        ModelData.of(geometry, geometry.toBuilder().indices(0, 1, 2).build(), geometry).toModel(),
        file);
    assertThat(Files.size(file)).isBetween(140_000L, 142_000L);
  }

  @Test
  void aFailedExportLeavesTheOldFile() throws IOException {
    Path file =
        Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("a.glb"), "old");
    Model model = ModelData.of(AwkwardModels.triangle()).toModel();
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> Glb.write(model, file))
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContaining("a.glb: cannot be written");
    } finally {
      Thread.interrupted();
    }
    assertThat(file).hasContent("old");
    assertThat(file.getParent().toFile().list()).containsExactly("a.glb");
  }

  static List<Path> corpusModels(ModelCache cache) {
    List<Path> files =
        cache.findModels(
            Stream.of("game", "large", "gltf", "compressed", "edge", "other")
                .map(Corpus.root()::resolve)
                .toList());
    assertThat(files).hasSizeGreaterThanOrEqualTo(Expected.read(Corpus.root()).files().size());
    return files;
  }

  private Model exportAndImport(Model model) throws IOException {
    Path file = folder.resolve("out.glb");
    changes = Glb.write(model, file);
    return cache.loadModel("out.glb", Files.readAllBytes(file));
  }

  /** Describes what is drawn, and the other streams: instances, matrices and curves. */
  private static List<String> geometry(Model model) {
    List<String> lines = new ArrayList<>();
    Consumer<Attribute> stream = attribute -> lines.add(attribute + " " + Expected.sha(attribute));
    for (Mesh mesh : model.meshes()) {
      for (Primitive primitive : mesh.primitives()) {
        Geometry geometry = primitive.geometry();
        if (geometry.indexCount() > 0 || !geometry.isIndexed()) {
          lines.add(
              mesh.name()
                  + " "
                  + geometry
                  + " "
                  + Expected.indexSha(geometry)
                  + " "
                  + primitive.materialIndex());
          geometry.attributes().forEach(stream);
          geometry.morphTargets().forEach(target -> target.attributes().forEach(stream));
        }
      }
    }
    model.skins().stream().map(Skin::inverseBindMatrices).filter(Objects::nonNull).forEach(stream);
    model
        .animations()
        .forEach(
            clip ->
                clip.samplers()
                    .forEach(keys -> List.of(keys.input(), keys.output()).forEach(stream)));
    return lines;
  }

  private static Primitive first(Model model) {
    return model.meshes().get(0).primitives().get(0);
  }

  private static int pixel(Image image) throws IOException {
    byte[] bytes = new byte[image.byteSize()];
    image.bytes().get(bytes);
    return ImageIO.read(new ByteArrayInputStream(bytes)).getRGB(0, 0);
  }
}
