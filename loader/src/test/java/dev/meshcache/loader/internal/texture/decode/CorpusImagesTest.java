package dev.meshcache.loader.internal.texture.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.RgbaImage;
import dev.meshcache.testing.Corpus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Real files in many forms, against what other decoders make of them. */
class CorpusImagesTest {
  private static final String ETC2_ARRAY = "ktx2/texturearray_etc2_unorm.ktx2";

  @Test
  void everyImageHasItsSizeAndColours() throws IOException {
    JsonNode all =
        new ObjectMapper().readTree(Corpus.root().resolve("images/images.json").toFile());
    assertThat(all).isNotEmpty();
    for (Map.Entry<String, JsonNode> entry : all.properties()) {
      if (!entry.getKey().equals(ETC2_ARRAY)) {
        try (RgbaImage image = ImageDecoder.decode(read(entry.getKey()))) {
          check(entry.getKey(), image, entry.getValue());
        }
      }
    }
  }

  @Test
  void etc2IsRefusedByName() {
    Corpus.root();
    assertThatThrownBy(() -> ImageDecoder.decode(read(ETC2_ARRAY)))
        .isInstanceOf(BadImageException.class)
        .hasMessageContaining("an array of 7 layers of ETC2 blocks");
  }

  @Test
  void bothOrientationsGiveOneImage() throws IOException {
    try (RgbaImage down = ImageDecoder.decode(read("ktx2/orient-down-metadata-u.ktx2"));
        RgbaImage up = ImageDecoder.decode(read("ktx2/orient-up-metadata-u.ktx2"))) {
      assertThat(up.texels()).isEqualTo(down.texels());
    }
  }

  private static void check(String name, RgbaImage image, JsonNode expected) {
    assertThat(image.width()).as(name).isEqualTo(expected.get("width").asInt());
    assertThat(image.height()).as(name).isEqualTo(expected.get("height").asInt());
    ByteBuffer texels = image.texels();
    for (int channel = 0; channel < 4 && expected.has("mean"); channel++) {
      double sum = 0;
      for (int at = 0; at < texels.limit(); at += 4) {
        double weight = channel == 3 ? 1 : (texels.get(at + 3) & 0xFF) / 255.0;
        sum += weight * (texels.get(at + channel) & 0xFF);
      }
      assertThat(sum / (texels.limit() / 4))
          .as(name)
          .isCloseTo(expected.get("mean").get(channel).asDouble(), within(3.0));
      if (expected.has("topLeft")) {
        assertThat(texels.get(channel) & 0xFF)
            .as(name)
            .isCloseTo(expected.get("topLeft").get(channel).asInt(), within(3));
      }
    }
  }

  private static ByteBuffer read(String name) throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(Corpus.root().resolve("images").resolve(name)));
  }
}
