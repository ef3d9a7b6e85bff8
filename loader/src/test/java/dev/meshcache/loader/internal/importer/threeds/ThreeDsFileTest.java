package dev.meshcache.loader.internal.importer.threeds;

import static dev.meshcache.loader.internal.importer.ModelFolder.assertNear;
import static dev.meshcache.loader.internal.importer.ModelFolder.node;
import static dev.meshcache.loader.internal.importer.ModelFolder.world;

import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.loader.internal.importer.ModelFolder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ThreeDsFileTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void a3dsCameraLooksAtItsTargetWithYUp() {
    byte[] vertices = chunk(0x4110, new byte[] {3, 0}, bytes(0, 0, 0, 1, 0, 0, 0, 0, 1));
    byte[] faces = chunk(0x4120, new byte[] {1, 0, 0, 0, 1, 0, 2, 0, 0, 0});
    byte[] wall = chunk(0x4000, new byte[] {'W', 0}, chunk(0x4100, vertices, faces));
    byte[] camera =
        chunk(0x4000, new byte[] {'C', 0}, chunk(0x4700, bytes(0, -5, 2, 0, 0, 2, 0, 35)));
    Model model = models.load(models.write("a.3ds", chunk(0x4D4D, chunk(0x3D3D, wall, camera))));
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
}
