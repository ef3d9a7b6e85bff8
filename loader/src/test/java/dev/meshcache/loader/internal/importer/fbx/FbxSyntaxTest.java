package dev.meshcache.loader.internal.importer.fbx;

import static dev.meshcache.loader.internal.importer.ModelFolder.floats;
import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.ROOT;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.TRIANGLE;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.array;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Model;
import dev.meshcache.loader.ImportException;
import dev.meshcache.loader.internal.importer.ModelFolder;
import dev.meshcache.loader.internal.importer.gltf.MemorySource;
import dev.meshcache.loader.testing.ReferencePose;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FbxSyntaxTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @ParameterizedTest
  @CsvSource({"7100, true, false", "7500, true, false", "7400, false, true", "7700, false, true"})
  void aBinaryFileWithAudioLoadsInEachForm(int version, boolean bigEndian, boolean zeroEnds) {
    BinaryFbx file =
        new BinaryFbx(version, bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN, 2048);
    file.zeroEnds = zeroEnds;
    Model model = models.load(models.write("a.fbx", file.triangles(2)));
    ReferencePose pose = ReferencePose.atRest(model.toData());
    assertThat(pose.triangles()).isEqualTo(2);
    assertThat(pose.max()).containsExactly(new double[] {4, 2, 0}, within(1e-6));
    assertThat(model.nodes().get(1).name()).isEqualTo("a::b");
    assertThat(model.warnings()).isEmpty();
  }

  @Test
  void anOldVersionIsNamedWithTheWayToConvertIt() {
    Path binary = models.write("a.fbx", binary(6100));
    assertThatThrownBy(() -> models.load(binary))
        .isInstanceOf(ImportException.class)
        .hasMessageContainingAll("is FBX 6.1", "7.1 and later", "FBX Converter");
    assertThatThrownBy(() -> models.load("b.fbx", "; FBX 5.8.0 project file\nModel: \"a\" {\n}\n"))
        .hasMessageContaining("is FBX 5.8");
  }

  @Test
  void aBinaryFileThatIsCutAnywhereIsRefused() {
    byte[] whole = binary(7400);
    // The zeros after the last record say nothing.
    for (int length = 1; length < whole.length - 13; length++) {
      MemorySource cut = new MemorySource(Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> FbxFile.read(cut, cut.bytes()))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }

  @Test
  void aDamagedArrayIsRefused() {
    byte[] file = binary(7400);
    String text = new String(file, ISO_8859_1);
    int array = text.indexOf("PolygonVertexIndex") + "PolygonVertexIndex".length();
    int checksum = array + 12 + file[array + 9];
    file[checksum] ^= 1;
    assertThatThrownBy(() -> models.load(models.write("a.fbx", file)))
        .hasMessageContainingAll("byte " + array, "is damaged");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a: 0,0,0,1,    | a: ,0,-0,+0,1.,
          a: 0,0,0,1,    | a: 0 ; a } in a comment~,0.0e0,.0,1.00000000000000000000,
          *9             | *8
          *3 {~a: 0,1,-3~} | 0,1,-3
          0,1,-3         | 0,1,2
          """)
  void otherSpellingsGiveTheSameTriangle(String from, String to) {
    FbxScene scene = new FbxScene();
    String changed = TRIANGLE.replace(from.replace('~', '\n'), to.replace('~', '\n'));
    assertThat(changed).isNotEqualTo(TRIANGLE);
    scene.mesh(scene.model("a", ROOT), changed);
    assertThat(floats(geometry(scene.load(models)).attribute("POSITION")))
        .containsExactly(0, 0, 0, 1, 0, 0, 0, 1, 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a: 0,0,0,1, | a: 0,0,0,one,    | expected a number, but found "one"
          a: 0,0,0,1, | a: 0,0,0,1.#INF, | not a finite number
          0,1,-3      | 0,1,-4           | refers to vertex 3
          """)
  void aFaultInATextIsNamed(String from, String to, String cause) {
    FbxScene scene = new FbxScene();
    scene.mesh(scene.model("a", ROOT), TRIANGLE.replace(from, to));
    assertThatThrownBy(() -> scene.load(models)).hasMessageContaining(cause);
  }

  private static byte[] binary(int version) {
    return new BinaryFbx(version, ByteOrder.LITTLE_ENDIAN, 2048).triangles(2);
  }
}
