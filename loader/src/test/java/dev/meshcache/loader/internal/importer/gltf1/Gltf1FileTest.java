package dev.meshcache.loader.internal.importer.gltf1;

import static dev.meshcache.loader.internal.importer.GeneratedFiles.triangle;
import static dev.meshcache.loader.internal.importer.GeneratedFiles.version1;
import static dev.meshcache.loader.internal.importer.ModelFolder.floats;
import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Model;
import dev.meshcache.loader.internal.importer.ModelFolder;
import dev.meshcache.testing.ModelDigest;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class Gltf1FileTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void version1IsReadAsTextAndAsBinary() {
    models.write("my data.bin", triangle());
    Model text = models.load("old.gltf", version1("data", "my%20data.bin"));
    assertThat(floats(geometry(text).attribute("POSITION")))
        .containsExactly(0, 0, 0, 1, 0, 0, 0, 1, 0);
    assertThat(floats(geometry(text).attribute("TEXCOORD_0")))
        .containsExactly(0, 0, 1, 0, 0, 0.25f);
    assertThat(text.cameras().get(0).yfov()).isCloseTo(0.5f, within(1e-6f));

    String json = version1("binary_glTF", "data:,");
    byte[] padded = (json + " ".repeat(-json.length() & 3)).getBytes(StandardCharsets.UTF_8);
    ByteBuffer glb =
        ByteBuffer.allocate(20 + padded.length + triangle().length).order(ByteOrder.LITTLE_ENDIAN);
    glb.putInt(0x46546C67)
        .putInt(1)
        .putInt(glb.limit())
        .putInt(padded.length)
        .putInt(0)
        .put(padded)
        .put(triangle());
    assertThat(ModelDigest.of(models.load(models.write("old.glb", glb.array()))))
        .isEqualTo(ModelDigest.of(text));
  }

  @Test
  void theJsonOfABinaryFileMayNotNestPastTheLimit() {
    byte[] json =
        ("{\"extras\":" + "[".repeat(256) + "]".repeat(256) + "}").getBytes(StandardCharsets.UTF_8);
    ByteBuffer glb = ByteBuffer.allocate(20 + json.length).order(ByteOrder.LITTLE_ENDIAN);
    glb.putInt(0x46546C67).putInt(1).putInt(glb.limit()).putInt(json.length).putInt(0).put(json);
    assertThatThrownBy(() -> models.load(models.write("deep.glb", glb.array())))
        .hasMessageContainingAll("deep.glb: line 1", "maxJsonDepth");
  }

  @Test
  void aMissingVersion1BufferIsNamed() {
    assertThatThrownBy(() -> models.load("old.gltf", version1("data", "gone.bin")))
        .hasMessageContainingAll("old.gltf", "gone.bin, which was not found");
  }

  @Test
  void version1MayNotClaimMoreThanItHoldsNorLoop() {
    models.write("data.bin", triangle());
    String sound = version1("data", "data.bin");
    assertThatThrownBy(
            () -> models.load("a.gltf", sound.replace("\"count\": 3", "\"count\": 2000000000")))
        .hasMessageContainingAll("a.gltf: accessor ", "its buffer holds 60");
    assertThatThrownBy(
            () ->
                models.load("b.gltf", sound.replace("\"name\"", "\"children\": [\"n\"], \"name\"")))
        .hasMessageContaining("an instance of itself");
  }
}
