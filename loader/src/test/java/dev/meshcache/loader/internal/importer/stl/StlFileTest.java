package dev.meshcache.loader.internal.importer.stl;

import static dev.meshcache.loader.internal.importer.ModelFolder.areas;
import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.loader.internal.importer.ModelFolder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.joml.Vector3f;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StlFileTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @ParameterizedTest
  @CsvSource({"1, 0", "1, 7", "0, 0"})
  void aBinaryStlMayStartWithSolidAndHaveASloppyLength(int count, int trailing) {
    ByteBuffer file = ByteBuffer.allocate(134 + trailing).order(ByteOrder.LITTLE_ENDIAN);
    file.put("solid part".getBytes(StandardCharsets.UTF_8))
        .putInt(80, count)
        .putFloat(108, 1)
        .putFloat(124, 1);
    assertThat(areas(geometry(models.load(models.write("a.stl", file.array())))))
        .containsExactly(new Vector3f(0, 0, 0.5f));
  }
}
