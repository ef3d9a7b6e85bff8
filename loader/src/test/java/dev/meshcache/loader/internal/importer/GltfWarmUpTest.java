package dev.meshcache.loader.internal.importer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class GltfWarmUpTest {
  /** Its thread reports no failure, so only this would show that it stops half way. */
  @Test
  void theTriangleIsImportedToTheEnd() throws IOException {
    Model model = GltfWarmUp.importTriangle();

    assertThat(model.meshes().get(0).primitives().get(0).geometry().indexCount()).isEqualTo(3);
  }
}
