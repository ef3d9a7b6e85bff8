package dev.meshcache.loader.internal.importer.unchecked;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.loader.internal.importer.gltf.MemorySource;
import org.junit.jupiter.api.Test;

class BlenderFilesTest {
  @Test
  void twoSlashesStandForTheModelsFolder() {
    MemorySource source = new MemorySource(new byte[0]);
    source.files.put("maps/wood.png", new byte[3]);

    assertThat(new BlenderFiles(source).find("//maps/wood.png").remaining()).isEqualTo(3);
    assertThat(new BlenderFiles(source).find("/maps/wood.png")).isNull();
  }
}
