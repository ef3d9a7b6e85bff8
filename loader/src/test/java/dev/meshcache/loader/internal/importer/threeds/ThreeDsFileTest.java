package dev.meshcache.loader.internal.importer.threeds;

import static dev.meshcache.loader.internal.importer.ModelFolder.assertNear;
import static dev.meshcache.loader.internal.importer.ModelFolder.node;
import static dev.meshcache.loader.internal.importer.ModelFolder.world;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.loader.internal.importer.ModelFolder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ThreeDsFileTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void a3dsCameraLooksAtItsTargetWithYUp() {
    byte[] camera =
        chunk(0x4000, new byte[] {'C', 0}, chunk(0x4700, bytes(0, -5, 2, 0, 0, 2, 0, 35)));
    Model model = models.load(models.write("a.3ds", chunk(0x4D4D, chunk(0x3D3D, wall(), camera))));
    assertNear(new Vector3f(0, 0, 1).mulPosition(world(node(model, "W"))), 0, 1, 0);
    Node eye =
        model.nodes().stream().filter(node -> node.camera() != null).findFirst().orElseThrow();
    assertNear(new Vector3f(0, 1, -5).mulPosition(world(eye)), 0, 3, 0);
  }

  private static byte[] chunk(int id, byte[]... parts) {
    ByteBuffer chunk =
        ByteBuffer.allocate(6 + Stream.of(parts).mapToInt(part -> part.length).sum());
    chunk.order(ByteOrder.LITTLE_ENDIAN).putChar((char) id).putInt(chunk.limit());
    Stream.of(parts).forEach(chunk::put);
    return chunk.array();
  }

  private static byte[] bytes(float... values) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(values);
    return bytes.array();
  }

  @Test
  void whatIsLostIsNamed() {
    byte[] none = {};
    byte[] light = chunk(0x4000, new byte[] {'L', 0}, chunk(0x4600, bytes(0, 0, 0)));
    byte[] mirror = chunk(0xAFFF, chunk(0xA000, new byte[] {'M', 0}), chunk(0xA220, none));
    assertThat(warnings(light, none)).singleElement().asString().contains("lights");
    assertThat(warnings(mirror, none)).singleElement().asString().contains("reflection");
    byte[] spline = track(0xB020, 10, bytes(0, 0, 0), bytes(1, 1, 0), bytes(2, 0, 0));
    assertThat(warnings(none, spline)).singleElement().asString().contains("splines");
    byte[] spin = track(0xB021, 10, bytes(0, 0, 0, 1), bytes(6, 0, 0, 1));
    assertThat(warnings(none, spin)).singleElement().asString().contains("180 degrees");
    assertThat(warnings(none, track(0xB029, 1, none))).singleElement().asString().contains("hide");
    assertThat(warnings(none, track(0xB020, 10, bytes(0, 0, 0), bytes(1, 1, 0)))).isEmpty();
    assertThat(warnings(none, track(0xB020, 1, bytes(0, 0, 0), bytes(1, 1, 0), bytes(2, 0, 0))))
        .isEmpty();
  }

  /** Loads a wall with another chunk beside it, and a track. */
  private static List<String> warnings(byte[] beside, byte[] track) {
    models.newFolder();
    byte[] name = chunk(0xB010, new byte[] {'W', 0, 0, 0, 0, 0, -1, -1});
    byte[] keys = chunk(0xB000, chunk(0xB002, name, track));
    return models
        .load(models.write("a.3ds", chunk(0x4D4D, chunk(0x3D3D, wall(), beside), keys)))
        .warnings();
  }

  private static byte[] wall() {
    byte[] vertices = chunk(0x4110, new byte[] {3, 0}, bytes(0, 0, 0, 1, 0, 0, 0, 0, 1));
    byte[] faces = chunk(0x4120, new byte[] {1, 0, 0, 0, 1, 0, 2, 0, 0, 0});
    return chunk(0x4000, new byte[] {'W', 0}, chunk(0x4100, vertices, faces));
  }

  private static byte[] track(int id, int framesApart, byte[]... values) {
    ByteBuffer keys = ByteBuffer.allocate(14 + values.length * (6 + values[0].length));
    keys.order(ByteOrder.LITTLE_ENDIAN).position(10).putInt(values.length);
    for (int key = 0; key < values.length; key++) {
      keys.putInt(key * framesApart).putChar('\0').put(values[key]);
    }
    return chunk(id, keys.array());
  }
}
