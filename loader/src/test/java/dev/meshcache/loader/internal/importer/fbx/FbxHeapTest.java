package dev.meshcache.loader.internal.importer.fbx;

import static dev.meshcache.loader.internal.importer.fbx.FbxScene.ROOT;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.linear;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.loader.ModelCache;
import dev.meshcache.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FbxHeapTest {
  private static final int BONES = 200;
  private static final int KEYS = 10_000;

  @Tag("slow")
  @Test
  void twoMillionKeysFitASmallHeap(@TempDir Path folder) throws IOException {
    FbxScene scene = new FbxScene();
    int layer = scene.take();
    String curve = linear(IntStream.range(0, 2 * KEYS).mapToDouble(i -> i >> 1).toArray());
    for (int bone = 0; bone < BONES; bone++) {
      scene.animate(layer, scene.shown("bone", ROOT), "Lcl Translation", "X", curve);
    }
    Path file = Files.writeString(folder.resolve("capture.fbx"), scene.text());
    assertThat(ChildJvm.of(Load.class, folder.resolve("store"), file).flags("-Xmx64m").output())
        .isEqualToIgnoringNewLines(BONES + " channels");
  }

  static final class Load {
    public static void main(String[] args) {
      try (ModelCache cache = ModelCache.open(Path.of(args[0]))) {
        int channels = cache.loadModel(Path.of(args[1])).animations().get(0).channels().size();
        System.out.println(channels + " channels");
      }
    }
  }
}
