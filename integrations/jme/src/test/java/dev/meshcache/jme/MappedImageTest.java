package dev.meshcache.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.asset.AssetLoadException;
import com.jme3.asset.AssetManager;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.scene.Spatial;
import com.jme3.system.NullRenderer;
import com.jme3.texture.Image;
import com.jme3.texture.Image.Format;
import com.jme3.texture.Texture;
import com.jme3.texture.image.ColorSpace;
import com.jme3.util.NativeObjectManager;
import dev.meshcache.Pixels;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import dev.meshcache.testing.Addresses;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappedImageTest {
  private final AssetManager assets = Spatials.assets();

  @TempDir Path folder;

  @BeforeEach
  void copyFerns() throws IOException {
    Files.copy(Corpus.home().resolve("samples/fern.glb"), folder.resolve("fern.glb"));
    Files.copy(folder.resolve("fern.glb"), folder.resolve("twin.glb"));
  }

  @ParameterizedTest
  @CsvSource({
    "RGBA8, RGBA8, RGBA8, RGBA8",
    "BC, DXT1, DXT1, DXT5",
    "BC7, BC7_UNORM_SRGB, BC7_UNORM, BC7_UNORM_SRGB"
  })
  void modelsShareImagesThatLieInTheMapping(
      TextureTarget target, Format bark, Format normals, Format frond) {
    try (ModelCache cache = register(assets, folder, target)) {
      Spatial fern = assets.loadModel("fern.glb");
      Image color = image(fern, 0, "BaseColorMap");
      Image normal = image(fern, 0, "NormalMap");
      Pixels pixels = barkPixels(cache, folder);

      assertThat(Addresses.addressOf(color.getData(0)))
          .isEqualTo(Addresses.addressOf(pixels.level(0)));
      assertThat(color.getMipMapSizes()).hasSize(8);
      assertThat(color.getFormat()).isEqualTo(bark);
      assertThat(color.getColorSpace()).isEqualTo(ColorSpace.sRGB);
      assertThat(normal.getFormat()).isEqualTo(normals);
      assertThat(normal.getColorSpace()).isEqualTo(ColorSpace.Linear);
      assertThat(image(fern, 1, "BaseColorMap").getFormat()).isEqualTo(frond);
      assertThat(image(assets.loadModel("twin.glb"), 0, "BaseColorMap")).isSameAs(color);
    }
  }

  @Test
  void astcIsRefusedWithTheTargetsThatWouldDo() {
    try (ModelCache cache = register(assets, folder, TextureTarget.ASTC)) {
      assertThatThrownBy(() -> assets.loadModel("fern.glb"))
          .isInstanceOf(AssetLoadException.class)
          .hasMessage(
              "fern.glb: jMonkeyEngine lacks the texture format ASTC_4X4:"
                  + " import with TextureTarget.BC or BC7 or RGBA8");
    }
  }

  @Test
  @Tag("slow")
  void levelsSurviveTheEnginesOwnFormat() {
    try (ModelCache cache = register(assets, folder, TextureTarget.BC)) {
      Spatial saved = BinaryExporter.saveAndLoad(assets, assets.loadModel("fern.glb"));

      assertThat(image(saved, 0, "BaseColorMap").getData(0).clear())
          .isEqualTo(barkPixels(cache, folder).levels());
    }
  }

  @Test
  @Tag("slow")
  void disposingOfAnImageLeavesTheMappingAlone() {
    // With these the engine's allocator can unmap a buffer, which would crash the child.
    String output =
        ChildJvm.of(Disposer.class, folder)
            .flags(
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/jdk.internal.ref=ALL-UNNAMED",
                "-XX:ErrorFile=" + folder.resolve("crash.log"))
            .output();

    assertThat(output).contains("unchanged: true");
  }

  /** Has the engine free an image as it does with {@code UNSAFE}, and then reads the levels. */
  static final class Disposer {
    public static void main(String[] args) {
      AssetManager assets = Spatials.assets();
      try (ModelCache cache = register(assets, Path.of(args[0]), TextureTarget.RGBA8)) {
        Image image = image(assets.loadModel("fern.glb"), 0, "BaseColorMap");
        Pixels pixels = barkPixels(cache, Path.of(args[0]));
        int before = pixels.levels().hashCode();
        NativeObjectManager.UNSAFE = true;
        NativeObjectManager objects = new NativeObjectManager();
        image.setId(1);
        objects.registerObject(image);
        image.dispose();
        objects.deleteUnused(new NullRenderer());
        System.out.println("unchanged: " + (pixels.levels().hashCode() == before));
      }
    }
  }

  private static ModelCache register(AssetManager assets, Path folder, TextureTarget target) {
    ModelCache cache =
        ModelCache.builder(folder.resolve("store"))
            .importOptions(ImportOptions.DEFAULT.withTextures(target))
            .open();
    CachedModelLoader.register(assets, cache, folder);
    return cache;
  }

  private static Pixels barkPixels(ModelCache cache, Path folder) {
    return cache.loadModel(folder.resolve("fern.glb")).images().get(0).pixels();
  }

  private static Image image(Spatial model, int geometry, String parameter) {
    Texture texture =
        Spatials.geometries(model).get(geometry).getMaterial().getParamValue(parameter);
    return texture.getImage();
  }
}
