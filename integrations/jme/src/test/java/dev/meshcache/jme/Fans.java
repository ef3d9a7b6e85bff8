package dev.meshcache.jme;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes OBJ files that a test tells apart by their number of triangles. */
final class Fans {
  private Fans() {}

  static Path write(Path file, int triangles) throws IOException {
    StringBuilder text = new StringBuilder("v 0 0 0\nv 1 0 0\n");
    for (int i = 1; i <= triangles; i++) {
      text.append("v 1 %d 0\nf 1 %d %d\n".formatted(i, i + 1, i + 2));
    }
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
