package dev.meshcache.loader.internal.importer;

import static dev.meshcache.loader.internal.importer.ModelFolder.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.loader.ImportException;
import dev.meshcache.loader.ImportLimits;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad files are refused with the file, the place and the cause. */
class BadFilesTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          quad.obj  | v 1 1 0      | v 1 1                  | line 6: a vertex needs 3 coordinates
          quad.obj  | v 1 1 0      | v 1 one 0              | line 6: expected a number, but found "one"
          quad.obj  | v 1 1 0      | v 1 nan 0              | line 6: the coordinate "nan" is not a finite
          quad.obj  | 4/4/1        | 5/4/1                  | line 15: refers to vertex 5
          quad.obj  | 'v '         | 'w '                   | has no vertices
          quad.obj  | 'f '         | 'surf '                | only free-form
          quad.ply  | vertex 4     | vertex 4000000000      | claims 4000000000 of the element vertex
          quad.ply  | face 1       | face 2                 | face 1: the file is cut short
          quad.ply  | 4 0 1 2 3    | 4 0 1 2 4              | face 0: refers to vertex 4
          quad.ply  | 4 0 1 2 3    | 2000000000 0 1         | a list claims 2000000000 values
          quad.ply  | vertex_ind   | corner                 | without the list vertex_indices
          quad.off  | 4 1 0        | 353535235358 1 0       | claims 353535235358 vertices
          quad.off  | 4 0 1 2 3    | 4 0 1 2 9              | line 8: refers to vertex 9
          quad.stl  | vertex 1 0 0 | ''                     | line 9: a facet ends after 2 of its 3
          scene.dae | count="12"   | count="3000000000"     | line 25: <float_array> claims 3000000000
          scene.dae | 0 1 2 3<     | 0 1 2 7<               | line 37: <polylist> refers to vertex 7, but there are 4
          scene.dae | url="#quad"  | url="#gone"            | yields no geometry
          scene.dae | <instance_camera url="#plan"/> | <instance_node url="#third"/> | an instance of itself
          rig.fbx   | *12          | *4000000000            | line 23: an array claims more values
          rig.fbx   | "OO",10,20   | "OO",10,99             | yields no geometry
          rig.fbx   | "OO",23,0    | "OO",21,22             | run in a circle
          rig.fbx   | 7400         | 6100                   | is FBX 6.1
          """)
  void aFaultIsNamed(String name, String from, String to, String cause) {
    assertRefused(models.write(name, sample(name).replace(from, to)), cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"obj", "fbx", "dae", "ply", "stl", "3ds", "off", "3mf"})
  void whatIsNoModelIsRefused(String extension) {
    assertRefused(models.write("empty." + extension, ""), "is empty");
    assertRefused(
        models.write("lfs." + extension, "version https://git-lfs.github.com/spec/v1\n"),
        "Git LFS");
    assertRefused(models.write("page." + extension, "<!DOCTYPE html><html></html>"), "web page");
    byte[] noise = new byte[4000];
    new Random(1).nextBytes(noise);
    assertRefused(models.write("noise." + extension, noise), "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"quad.ply", "quad.off", "quad.stl", "scene.dae", "rig.fbx"})
  void aFileThatIsCutShortIsNeverASilentSuccess(String name) {
    String text = sample(name);
    for (int tenths = 1; tenths < 9; tenths++) {
      Path file = models.write(tenths + name, text.substring(0, text.length() * tenths / 10));
      try {
        assertThat(models.load(file).warnings()).anyMatch(warning -> warning.contains("cut short"));
      } catch (ImportException refused) {
        assertThat(refused).hasMessageContaining(tenths + name);
      }
    }
  }

  @Test
  void binaryHeadersThatClaimBillionsAreRefused() {
    ByteBuffer stl = ByteBuffer.allocate(134).putInt(80, -1);
    assertRefused(models.write("a.stl", stl.array()), "claims 4294967295 triangles");
    ByteBuffer fbx = ByteBuffer.allocate(100).order(ByteOrder.LITTLE_ENDIAN);
    fbx.put("Kaydara FBX Binary  \0\u001A\0".getBytes(StandardCharsets.UTF_8)).putInt(7400);
    fbx.putInt(70)
        .putInt(1)
        .putInt(17)
        .put((byte) 0)
        .put((byte) 'd')
        .putInt(2_000_000_000)
        .putInt(1)
        .putInt(4);
    assertRefused(models.write("a.fbx", fbx.array()), "claims 2000000000 values in 4 bytes");
  }

  @Test
  void instancesThatMultiplyAreRefused() {
    StringBuilder nodes = new StringBuilder("<library_nodes>");
    StringBuilder objects = new StringBuilder("<model><resources>");
    for (int i = 0; i < 40; i++) {
      nodes.append(
          "<node id='n"
              + i
              + "'>"
              + ("<instance_node url='#n" + (i + 1) + "'/>").repeat(2)
              + "</node>");
      objects.append(
          "<object id='"
              + i
              + "'>"
              + ("<component objectid='" + (i + 1) + "'/>").repeat(2)
              + "</object>");
    }
    String collada = sample("scene.dae").replace("<scene>", nodes + "</library_nodes><scene>");
    assertRefused(models.write("a.dae", collada), "maxObjects");
    assertRefused(
        models.write("a.3mf", GeneratedFiles.threeMf("a.model", objects + "</resources></model>")),
        "maxObjects");
  }

  @Test
  void nodesPastTheDepthLimitAreRefused() {
    int depth = LimitChecks.MAX_DEPTH + 1;
    assertRefused(models.write("a.dae", GeneratedFiles.colladaChain(depth)), "levels deep");
    assertRefused(models.write("a.fbx", GeneratedFiles.fbxChain(depth)), "levels deep");
  }

  @Test
  void theLimitsAreTheCachesOwn() {
    ImportLimits limits = ImportLimits.DEFAULT.withMaxObjects(3).withMaxDecodedBytes(60);
    try (ModelCache cache = models.builder("limited").limits(limits).open()) {
      assertThatThrownBy(() -> cache.loadModel(models.write("a.dae", sample("scene.dae"))))
          .hasMessageContaining("more than 3 nodes");
      assertThatThrownBy(() -> cache.loadModel(models.write("a.ply", sample("quad.ply"))))
          .hasMessageContaining("60 bytes");
      assertThatThrownBy(
              () ->
                  cache.loadModel(
                      models.write("a.3mf", GeneratedFiles.threeMf("a", " ".repeat(99)))))
          .hasMessageContaining("60 bytes");
    }
  }

  @Test
  void aModelMayNotReadOutsideTheAssets() {
    models.write("../../outside.mtl", sample("quad.mtl"));
    models.write("../../outside.bin", GeneratedFiles.triangle());
    assertRefused(
        models.write("a.obj", sample("quad.obj").replace("quad.mtl", "../../outside.mtl")),
        "outside the asset root");
    assertRefused(
        models.write("a.dae", sample("scene.dae").replace("wood.png", "../../outside.bin")),
        "outside the asset root");
    assertRefused(
        models.write("a.gltf", GeneratedFiles.version1("data", "../../outside.bin")),
        "outside the asset root");
  }

  private static void assertRefused(Path file, String cause) {
    assertThatThrownBy(() -> models.load(file))
        .isInstanceOf(ImportException.class)
        .hasMessageContaining(file.getFileName() + ": ")
        .hasMessageContaining(cause);
  }
}
