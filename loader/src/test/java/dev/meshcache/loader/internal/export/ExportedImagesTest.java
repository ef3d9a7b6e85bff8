package dev.meshcache.loader.internal.export;

import static dev.meshcache.loader.internal.texture.decode.ImageFiles.decode;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.distance;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.texels;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Image;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.Texture;
import dev.meshcache.loader.Glb;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import dev.meshcache.loader.internal.texture.decode.ImageFiles;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExportedImagesTest {
  @TempDir Path folder;
  private List<String> changes;

  @ParameterizedTest
  @ValueSource(ints = {0, 0xFF000000})
  void theJdkReadsEveryTexelOfAPngOfManyChunks(int alpha) throws IOException {
    int[] texels = new Random(1).ints(301 * 203).map(texel -> texel | alpha).toArray();
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    Png.write(301, 203, ByteBuffer.wrap(ImageFiles.bytes(texels)), png);
    BufferedImage read = ImageIO.read(new ByteArrayInputStream(png.toByteArray()));
    assertThat(read.getColorModel().hasAlpha()).isEqualTo(alpha == 0);
    assertThat(
            texels(
                301, 203, (x, y) -> Integer.reverseBytes(Integer.rotateLeft(read.getRGB(x, y), 8))))
        .isEqualTo(texels);
  }

  @Test
  void filesThatGltfLacksBecomePngsOfTheSameTexels() throws IOException {
    Model model = AwkwardModels.foreignImages().toModel();
    Model back = exportAndImport(model, ImportOptions.DEFAULT);
    for (int i = 0; i < model.images().size(); i++) {
      assertThat(back.images().get(i).mimeType()).isEqualTo("image/png");
      assertThat(decode(back.images().get(i).bytes()))
          .isEqualTo(decode(model.images().get(i).bytes()));
      assertThat(back.textures().get(i)).isEqualTo(new Texture(Metadata.NONE, i, -1));
    }
    assertThat(back.extensionsUsed()).isEmpty();
    assertThat(changes)
        .hasSameSizeAs(model.images())
        .startsWith("image a.tga is converted from TGA to PNG");
  }

  @Test
  void withoutItsDecoderAWebpFileIsNamedThroughItsExtension(@TempDir Path out) throws IOException {
    Image webp = Image.of(Metadata.NONE, "image/webp", "", ImageFiles.webp("lossless"));
    Model model =
        ModelData.builder()
            .images(List.of(webp))
            .textures(List.of(new Texture(Metadata.NONE, 0, -1)))
            .build()
            .toModel();
    Path file = out.resolve("a.glb");
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      GlbWriter.write(
          model,
          job -> {
            throw new UnsatisfiedLinkError("no WebP");
          },
          channel);
    }
    try (ModelCache cache = ModelCache.open(out.resolve("cache"))) {
      Model back = cache.loadModel(file);
      assertThat(back.images().get(0).bytes()).isEqualTo(webp.bytes());
      assertThat(back.textures().get(0).image()).isEqualTo(-1);
      assertThat(back.extensionsRequired()).containsExactly("EXT_texture_webp");
    }
  }

  @Test
  void filesThatGltfAllowsKeepTheirBytes() throws IOException {
    Model model = AwkwardModels.allowedImages().toModel();
    Model back = exportAndImport(model, ImportOptions.DEFAULT);
    assertThat(back.images().stream().map(Image::bytes))
        .isEqualTo(model.images().stream().map(Image::bytes).toList());
    assertThat(back.textures()).isEqualTo(model.textures());
    assertThat(written()).contains("image/jpeg").doesNotContain("image/png");
    assertThat(changes).isEmpty();
  }

  @Test
  void aNeutralPixelStandsInForWhatCannotBeDecoded() throws IOException {
    Model back = exportAndImport(AwkwardModels.brokenImages().toModel(), ImportOptions.DEFAULT);
    assertThat(back.images())
        .hasSize(3)
        .allSatisfy(image -> assertThat(decode(image.bytes())).containsExactly(-1));
    assertThat(changes).hasSize(3).allMatch(change -> change.endsWith("stands in for it"));
    assertThat(changes.get(0)).startsWith("image notes.txt is not a PNG");
  }

  @ParameterizedTest
  @CsvSource({"RGBA8, 0", "BC, 12", "BC7, 12", "ASTC, 12"})
  void pixelsBecomePngsAndEqualOnesShareAView(TextureTarget target, int error) throws IOException {
    Image opaque = AwkwardModels.image("", ImageFiles.write("png", 21, 10, AwkwardModels::texel));
    Image faint =
        AwkwardModels.image(
            "", ImageFiles.write("png", 21, 10, (x, y) -> AwkwardModels.texel(x, y) & 0x80FFFFFF));
    Model source = ModelData.builder().images(List.of(opaque, faint, opaque)).build().toModel();
    Model encoded = exportAndImport(source, ImportOptions.DEFAULT.withTextures(target));
    assertThat(encoded.images()).allMatch(image -> image.pixels() != null);

    Model back = exportAndImport(encoded, ImportOptions.DEFAULT);
    for (int i = 0; i < 3; i++) {
      assertThat(
              distance(
                  decode(back.images().get(i).bytes()), decode(source.images().get(i).bytes())))
          .isLessThanOrEqualTo(error);
    }
    assertThat(written().split("\"byteOffset\"", -1)).as("around two views").hasSize(3);
    assertThat(changes.isEmpty()).isEqualTo(error == 0);
  }

  private String written() throws IOException {
    return Files.readString(folder.resolve("out.glb"), StandardCharsets.ISO_8859_1);
  }

  private Model exportAndImport(Model model, ImportOptions options) throws IOException {
    Path file = folder.resolve("out.glb");
    changes = Glb.write(model, file);
    try (ModelCache cache =
        ModelCache.builder(folder.resolve("store")).importOptions(options).open()) {
      return cache.loadModel("out.glb", Files.readAllBytes(file));
    }
  }
}
