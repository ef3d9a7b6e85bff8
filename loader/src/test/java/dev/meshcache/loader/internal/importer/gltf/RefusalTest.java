package dev.meshcache.loader.internal.importer.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.loader.Glb;
import dev.meshcache.loader.internal.source.ImportFailure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A bad file is refused with its name, the place and the cause. */
class RefusalTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      "version": "2.0"|"version": "3.0"|is glTF version 3.0, not 2.0
      "version": "2.0"|"version": "2.1", "minVersion": "2.1"|needs a reader of glTF 2.1
      "asset"|"other"|is not glTF: its JSON has no asset.version
      "scene": 1,|"scene": 1,,|invalid JSON at line 7, column
      "scene": 1,|"scene": 2,|the default scene is 2, but there are 2
      "scene": 1,|"scene": "main",|/scene must be a number, not "main"
      ["KHR_texture_transform"]|["ACME_a", "KHR_materials_unlit", "ACME_b"]|requires the unknown extensions ACME_a, ACME_b
      "translation": [1, 2, 3]|"translation": [1, 2]|/nodes/0/translation must have 3 numbers, not 2
      "translation": [1, 2, 3]|"translation": [1, "2", 3]|/nodes/0/translation/1 must be a number, not "2"
      "name": "eye"|"children": [0]|cycle
      "mode": 5|"mode": 7|/meshes/0/primitives/0/mode must be from 0 to 6, not 7
      "indices": 1,|"indices": 9,|mesh 0: primitive 0: refers to accessor 9, but there are 9
      "indices": 1,|"indices": 5,|accessor 5 holds FLOAT SCALAR, but indices must be unsigned integers
      [{"POSITION": 3}]|[{"POSITION": 5}]|attribute counts differ: POSITION (accessor 5) has 2 elements
      "material": 0|"material": 2|mesh 0 refers to material 2, but there are 2
      "count": 1, "type": "MAT4"|"count": -1, "type": "MAT4"|/accessors/4/count must be a whole number
      "count": 1, "type": "MAT4"|"type": "MAT4"|/accessors/4 has no count
      "count": 1, "type": "MAT4"|"count": 2, "type": "MAT4"|skin 0: accessor 4: ends at byte 128, but its buffer view holds 64
      "type": "MAT4"|"type": "MAT5"|/accessors/4/type must be one of [SCALAR,
      "componentType": 5126, "count": 1|"componentType": 5124, "count": 1|/accessors/4/componentType must be 5120,
      "indices": {"bufferView": 1,|"indices": {"bufferView": 2,|accessor 3: sparse index 0 is 255, but there are 3 elements
      "byteStride": 4|"byteStride": 2|has elements of 4 bytes, but its buffer view's stride is 2
      "byteOffset": 52|"byteOffset": 4294967348|buffer view 3: ends at byte 4294967412, but buffer 0 holds 116
      "byteLength": 116|"byteLength": 200|buffer 0: its data is cut short: it holds 116 of 200 bytes
      octet-stream;base64,|octet-stream;base64,*|buffer 0: its data URI is not valid base64
      "uri": "data:application|"other": "|buffer 0: has no URI
      "STEP"|"SMOOTH"|/animations/0/samplers/0/interpolation must be one of [LINEAR, STEP, CUBICSPLINE]
      "type": "perspective"|"type": "fisheye"|/cameras/0 needs the type perspective or orthographic
      """)
  void oneFault(String sound, String faulty, String message) {
    assertThat(Gltf.everything()).contains(sound);
    assertRefused(Gltf.source(Gltf.everything().replace(sound, faulty)), message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|is empty",
        "<!DOCTYPE html>|is an HTML web page",
        "version https://git-lfs.github.com|is a Git LFS pointer",
        "solid cube|is not glTF",
        "[]|is not glTF",
        "{} {}|has more text after its JSON ends"
      })
  void somethingElse(String text, String message) {
    assertRefused(Gltf.source(text), message);
  }

  @Test
  void aGlbCutAtEveryLength(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("whole.glb");
    Glb.write(Gltf.source(Gltf.everything()).load(), file);
    byte[] whole = Files.readAllBytes(file);
    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertRefused(new MemorySource(cut), length < 4 ? "is " : "is cut short");
      if (length >= 12) {
        // A header that agrees with the cut leaves the finding to the chunks and the buffer.
        ByteBuffer.wrap(cut).order(ByteOrder.LITTLE_ENDIAN).putInt(8, length);
        assertThatThrownBy(new MemorySource(cut)::load)
            .isInstanceOf(ImportFailure.class)
            .hasMessageFindingMatch("is cut short|no JSON chunk|no binary chunk");
      }
    }
  }

  @Test
  void textCutAtEveryLength() {
    byte[] whole = Gltf.everything().strip().getBytes(StandardCharsets.UTF_8);
    for (int length = 1; length < whole.length; length++) {
      assertThatThrownBy(new MemorySource(Arrays.copyOf(whole, length))::load)
          .as("%d bytes", length)
          .isInstanceOf(ImportFailure.class)
          .hasMessageFindingMatch("is cut short|invalid JSON at line");
    }
  }

  static void assertRefused(MemorySource source, String message) {
    assertThatThrownBy(source::load)
        .isInstanceOf(ImportFailure.class)
        .hasMessageStartingWith("test.gltf: ")
        .hasMessageContaining(message);
  }
}
