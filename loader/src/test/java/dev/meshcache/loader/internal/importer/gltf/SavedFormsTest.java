package dev.meshcache.loader.internal.importer.gltf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Image;
import dev.meshcache.Model;
import dev.meshcache.testing.ModelDigest;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as editors and exporters save them give what a clean file gives. */
class SavedFormsTest {
  private final String clean = ModelDigest.of(Gltf.source(Gltf.everything()).load());

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void anyUnicodeEncodingWithOrWithoutItsMark(String charset) {
    for (String mark : List.of("", "\uFEFF", "\uFEFF\r\n")) {
      String text = mark + Gltf.everything().replace("\n", "\r\n");
      assertThat(ModelDigest.of(new MemorySource(text.getBytes(Charset.forName(charset))).load()))
          .isEqualTo(clean);
    }
  }

  @Test
  void longUtf16TextKeepsEveryPairOfSurrogates() {
    String name = "a🌲".repeat(20_000);
    String text = Gltf.everything().replace("дерево 🌲", name);
    assertThat(
            new MemorySource(text.getBytes(StandardCharsets.UTF_16)).load().nodes().get(0).name())
        .isEqualTo(name);
  }

  @Test
  void theWindowsCodePageIsReadWithAWarning() {
    MemorySource source =
        new MemorySource(
            Gltf.everything()
                .replace("дерево 🌲", "Tür €")
                .getBytes(Charset.forName("windows-1252")));
    assertThat(source.load().nodes().get(0).name()).isEqualTo("Tür €");
    assertThat(source.warnings).singleElement().asString().contains("Windows-1252");
  }

  @Test
  void dataUrisInEverySpelling() {
    byte[] data = new byte[20_000];
    new Random(1).nextBytes(data);
    String plain = Base64.getEncoder().encodeToString(data);
    for (String uri :
        List.of(
            "data:image/x;base64," + plain,
            "DATA:image\\/x;BASE64," + plain.replace("/", "\\/").replace("+", "\\u002B"),
            "data:image/x;charset=utf-8;base64," + plain.replace("+", "%2B").replace("=", "%3d"),
            "data:image/x;base64,"
                + Base64.getMimeEncoder().encodeToString(data).replace("\r\n", "\\r\\n"),
            "data:image/x;base64," + Base64.getUrlEncoder().withoutPadding().encodeToString(data),
            "\\u0064ata\\u003aimage/x;base64," + plain,
            "data:image/x," + HexFormat.of().withPrefix("%").formatHex(data))) {
      // The second image starts past the parser's first block of input.
      Model model = Gltf.text("'images':[{'uri':'" + uri + "'},{ 'uri' :\n '" + uri + "'}]").load();
      assertThat(model.images())
          .hasSize(2)
          .allSatisfy(
              image -> {
                assertThat(image.bytes()).isEqualTo(ByteBuffer.wrap(data));
                assertThat(image.mimeType()).isEqualTo("image/x");
              });
    }
  }

  @ParameterizedTest
  @CsvSource({
    "a%20b.png,a b.png",
    "a b.png,a b.png",
    "a+b.png,a+b.png",
    "10%.png,10%.png",
    "a%20b.png,a%20b.png",
    "t%C3%BCr.png,tür.png",
    "tür%201.png,tür 1.png",
    "50%ab.png,50%ab.png",
    "a#1.png,a#1.png",
    "file:///C:/art/a%20b.png,C:/art/a b.png",
    "file:///art/a.png,/art/a.png"
  })
  void fileUrisEscapedOrRaw(String uri, String file) {
    MemorySource source = Gltf.text("'images':[{'uri':'" + uri + "'}]");
    source.files.put(file, Gltf.counting(5));
    Image image = source.load().images().get(0);
    assertThat(image.byteSize()).isEqualTo(5);
    assertThat(image.uri()).isEqualTo(file.replace("%20", " "));
    assertThat(source.warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "ab4b5458203230bb0d0a1a0a,image/ktx2",
    "524946460000000057454250,image/webp",
    "ffd8ffe0,image/jpeg",
    "01020304,image/png"
  })
  void anImagesContentOutranksItsLabel(String hex, String type) {
    MemorySource source =
        Gltf.text(
            "'images':[{'uri':'a.png','mimeType':'image/png'}],'extensionsRequired':['KHR_texture_basisu','EXT_texture_webp']");
    source.files.put("a.png", HexFormat.of().parseHex(hex));
    Image image = source.load().images().get(0);
    assertThat(image.mimeType()).isEqualTo(type);
    assertThat(image.bytes()).isEqualTo(ByteBuffer.wrap(HexFormat.of().parseHex(hex)));
  }

  @Test
  void aTextureThatIsNotThereIsAWarning() {
    MemorySource source = Gltf.text("'images':[{'uri':'no%20such.png'},{'uri':'lfs.png'}]");
    source.files.put(
        "lfs.png", "version https://git-lfs.github.com/spec/v1\n".getBytes(StandardCharsets.UTF_8));
    assertThat(source.load().images()).extracting(Image::byteSize).containsExactly(0, 0);
    assertThat(source.warnings)
        .containsExactly(
            "texture no such.png is missing",
            "texture lfs.png is a Git LFS pointer, not the file itself; run git lfs pull");
  }
}
