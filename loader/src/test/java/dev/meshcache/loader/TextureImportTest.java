package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Compression;
import dev.meshcache.Image;
import dev.meshcache.Material;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.PixelFormat;
import dev.meshcache.Pixels;
import dev.meshcache.Texture;
import dev.meshcache.loader.internal.json.JsonMembers;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.ModelDigest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the texture options make of a model. */
class TextureImportTest extends TexturedProject {
  @ParameterizedTest
  @CsvSource({"RGBA8, RGBA8", "BC, BC1", "BC7, BC7", "ASTC, ASTC_4X4"})
  void everyTargetGivesEqualLevelsImportedRestoredCompressedAndPacked(
      TextureTarget target, PixelFormat format) {
    png("a.png", 37, 10, 90, 255);
    Path file = modelOf("a.gltf", "a.png");
    ImportOptions options = ImportOptions.DEFAULT.withTextures(target);
    Model imported = open(options).loadModel(file);
    Image image = imported.images().get(0);
    assertThat(List.of(image.width(), image.height(), image.byteSize())).containsExactly(37, 10, 0);
    assertThat(image.pixels()).hasToString("37 by 10, " + format + " sRGB, 6 levels");

    LoadResult restored = open(options).load(file);
    assertThat(restored.outcome()).isEqualTo(LoadResult.Outcome.RESTORED);
    assertThat(restored.key())
        .isEqualTo("a.gltf?textures=" + target.name().toLowerCase(Locale.ROOT));
    open(options.withCompression(Compression.ALL)).pack(root, temp.resolve("pack"));
    try (ModelStore pack = ModelStore.openReadOnly(temp.resolve("pack"))) {
      assertThat(pack.keys()).containsExactly("a.gltf");
      assertThat(ModelDigest.of(imported))
          .isEqualTo(ModelDigest.of(restored.model()))
          .isEqualTo(ModelDigest.of(pack.require("a.gltf")));
    }
  }

  @Test
  void withoutATargetAnImageHasItsSizeAndNoPixels() {
    png("a.png", 37, 10, 90, 255);
    LoadResult result = open().load(modelOf("a.gltf", "a.png", "missing.png"));
    assertThat(result.key()).isEqualTo("a.gltf");
    assertThat(result.model().images())
        .extracting(Image::width, Image::height, Image::pixels)
        .containsExactly(tuple(37, 10, null), tuple(0, 0, null));
  }

  @Test
  void theSizeLimitHalvesPixelsAndLeavesTheImagesOwnSize() {
    png("a.png", 100, 30, 90, 255);
    Image image =
        open(RGBA.withMaxTextureSize(32)).loadModel(modelOf("a.gltf", "a.png")).images().get(0);
    assertThat(List.of(image.width(), image.pixels().width(), image.pixels().height()))
        .containsExactly(100, 25, 7);
  }

  @Test
  void anImageUsedInTwoWaysGetsBothAlsoThroughExtensions() {
    png("a.png", 8, 8, 90, 100);
    Model model =
        open(ImportOptions.DEFAULT.withTextures(TextureTarget.BC))
            .loadModel(
                model(
                    "a.gltf",
                    """
                    'images':[{'uri':'a.png'}],'samplers':[{'wrapS':33071}],
                    'textures':[{'source':0,'sampler':0}],
                    'materials':[
                      {'pbrMetallicRoughness':{'baseColorTexture':{'index':0},
                         'metallicRoughnessTexture':{'index':0}},'occlusionTexture':{'index':0},
                       'emissiveTexture':{'index':0}},
                      {'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorTexture':{'index':0}},
                       'extensions':{'KHR_materials_specular':{'specularColorTexture':{'index':0},
                         'specularTexture':{'texCoord':1,'index':0}}}}]"""));
    Material opaque = model.materials().get(0);
    Material blended = model.materials().get(1);
    assertThat(IntStream.range(0, model.textures().size()).mapToObj(i -> pixelsOfTexture(model, i)))
        .extracting(Pixels::format, Pixels::srgb)
        .containsExactly(
            tuple(PixelFormat.BC1, true),
            tuple(PixelFormat.BC1, false),
            tuple(PixelFormat.BC3, true),
            tuple(PixelFormat.BC3, false));
    assertThat(
            List.of(
                opaque.baseColorTexture(),
                opaque.emissiveTexture(),
                opaque.metallicRoughnessTexture(),
                opaque.occlusionTexture(),
                blended.baseColorTexture()))
        .extracting(Material.TextureRef::texture)
        .containsExactly(0, 0, 1, 1, 2);
    assertThat(blended.extensions())
        .contains(
            "\"specularColorTexture\":{\"index\":0}",
            "\"specularTexture\":{\"texCoord\":1,\"index\":3}");
    assertThat(model.textures()).extracting(Texture::sampler).containsOnly(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"KHR_texture_basisu", "EXT_texture_webp", "MSFT_texture_dds"})
  void anExtensionsImageIsPreferredUnlessItIsBrokenOrMissing(String extension) {
    png("fallback.png", 4, 4, 10, 255);
    png("better.png", 4, 4, 20, 255);
    write("broken.png", Arrays.copyOf(Folders.read(root.resolve("better.png")), 40));
    png("second.png", 4, 4, 30, 255);
    Model model =
        open(RGBA)
            .loadModel(
                model(
                    "a.gltf",
                    """
                    'extensionsUsed':['X'],'extensionsRequired':['X'],
                    'images':[{'uri':'fallback.png'},{'uri':'better.png'},{'uri':'broken.png'},
                      {'uri':'second.png'},{'uri':'missing.png'}],
                    'textures':[{'source':0,'extensions':{'X':{'source':1}}},
                      {'extensions':{'X':{'source':1}}},
                      {'source':3,'extensions':{'X':{'source':2}}},
                      {'source':3,'extensions':{'X':{'source':4}}},
                      {'source':3,'extensions':{'X':{'source':99}}}]"""
                        .replace("X", extension)));
    assertThat(model.textures())
        .extracting(Texture::image, Texture::extensions)
        .containsExactly(
            tuple(1, null), tuple(1, null), tuple(3, null), tuple(3, null), tuple(3, null));
    assertThat(List.of(grey(model, 0), grey(model, 1), grey(model, 3))).containsExactly(20, 20, 30);
    assertThat(model.extensionsUsed()).isEqualTo(model.extensionsRequired()).isEmpty();
    assertThat(model.warnings())
        .hasSize(2)
        .anyMatch(it -> it.contains("broken.png"))
        .anyMatch(it -> it.contains("missing.png"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBrokenOrHugeImageIsAWarningThatNamesItAndTheModelIsCached(boolean isolated) {
    byte[] sound = Folders.read(png("sound.png", 4, 4, 20, 255));
    write("cut.png", Arrays.copyOf(sound, 45));
    write("huge.png", ByteBuffer.wrap(sound.clone()).putInt(16, 30_000).putInt(20, 30_000).array());
    write("text.png", "no image at all, but some text");
    Path file = modelOf("a.gltf", "cut.png", "huge.png", "sound.png", "text.png");
    ModelCache.Builder settings = settings().importOptions(RGBA);
    Model model =
        open(isolated ? settings.isolateImports(Duration.ofMinutes(2)) : settings).loadModel(file);

    assertThat(model.warnings())
        .satisfiesExactly(
            it -> assertThat(it).startsWith("texture cut.png is "),
            it -> assertThat(it).startsWith("texture huge.png ").contains("30000", "limit"),
            it -> assertThat(it).startsWith("texture text.png is "));
    assertThat(model.images())
        .extracting(it -> it.pixels() != null)
        .containsExactly(false, false, true, false);
    assertThat(model.images().get(0).bytes()).isEqualTo(ByteBuffer.wrap(sound, 0, 45));
    assertThat(grey(model, 2)).isEqualTo(20);
    assertThat(open(RGBA).load(file).outcome()).isEqualTo(LoadResult.Outcome.RESTORED);
  }

  @Test
  void imagesOutsideTheCoreSlotsKeepTheirMeaning() {
    png("a.png", 4, 4, 10, 100);
    Model model =
        open(RGBA)
            .loadModel(
                model(
                    "a.gltf",
                    """
        'extensionsUsed':['EXT_mesh_features'],
        'images':[{'uri':'a.png'},{'uri':'a.png'}],'textures':[{'source':0},{'source':1}],
        'materials':[{'normalTexture':{'index':0},
          'extensions':{'KHR_materials_clearcoat':{'clearcoatNormalTexture':{'index':0}}}}]"""));
    assertThat(model.images())
        .extracting(it -> it.pixels() != null, it -> it.byteSize() > 0)
        .containsExactly(tuple(true, false), tuple(false, true));

    write("a.mtl", "newmtl m", "map_Kd a.png", "map_Ns b.png");
    png("b.png", 4, 4, 20, 255);
    Model obj =
        open(RGBA)
            .loadModel(
                write(
                    "a.obj",
                    "mtllib a.mtl",
                    "usemtl m",
                    "v 0 0 0",
                    "v 1 0 0",
                    "v 0 1 0",
                    "vt 0 0",
                    "f 1/1 2/1 3/1"));
    assertThat(obj.images())
        .extracting(Image::uri, it -> it.pixels().srgb())
        .containsExactly(tuple("a.png", true), tuple("b.png", false));
  }

  @Test
  void texturesCountTowardsTheDecodedLimit() {
    png("a.png", 256, 256, 20, 255);
    ModelCache cache =
        open(
            settings()
                .importOptions(RGBA)
                .limits(ImportLimits.DEFAULT.withMaxDecodedBytes(100_000)));
    assertThatThrownBy(() -> cache.loadModel(modelOf("a.gltf", "a.png")))
        .isInstanceOf(ImportException.class)
        .hasMessageContainingAll("a.gltf", "textures", "maxDecodedBytes");
  }

  @Test
  void noImagesDropsImagesAlone() {
    Path fern = Corpus.home().resolve("samples/fern.glb");
    Model whole = open().loadModel(fern);
    Model bare = open(RGBA.withImages(false)).loadModel(fern);
    assertThat(whole.images()).isNotEmpty();
    assertThat(bare.animations()).isNotEmpty();
    List<Texture> textures =
        whole.textures().stream().map(it -> new Texture(it.metadata(), -1, it.sampler())).toList();
    assertThat(ModelDigest.of(bare))
        .isEqualTo(
            ModelDigest.of(
                whole.toData().toBuilder().images(List.of()).textures(textures).build()));
  }

  @Test
  void everyImageOfTheCorpusHasItsSizeAndColoursImportedAndRestored() throws IOException {
    Path folder = Corpus.root().resolve("images");
    Map<String, String> expected =
        JsonMembers.read(Files.readString(folder.resolve("images.json")));
    List<String> names = List.copyOf(expected.keySet());
    names.forEach(name -> write(name, Folders.read(folder.resolve(name))));
    Path file = modelOf("all.gltf", names.toArray(String[]::new));
    Model plain = open().loadModel(file);
    Model imported = open(RGBA).loadModel(file);
    assertThat(ModelDigest.of(open(RGBA).loadModel(file))).isEqualTo(ModelDigest.of(imported));
    assertThat(imported.warnings()).singleElement().asString().contains("texturearray");
    for (int i = 0; i < names.size(); i++) {
      Map<String, String> facts = JsonMembers.read(expected.get(names.get(i)));
      for (Image image : List.of(plain.images().get(i), imported.images().get(i))) {
        assertThat(image.width() + " " + image.height())
            .as(names.get(i))
            .isEqualTo(facts.get("width") + " " + facts.get("height"));
      }
      if (facts.containsKey("topLeft")) {
        String[] channels = facts.get("topLeft").replaceAll("[\\[\\] ]", "").split(",");
        for (int c = 0; c < channels.length; c++) {
          assertThat(imported.images().get(i).pixels().level(0).get(c) & 0xFF)
              .as(names.get(i))
              .isCloseTo(Integer.parseInt(channels[c]), within(3));
        }
      }
    }
  }
}
