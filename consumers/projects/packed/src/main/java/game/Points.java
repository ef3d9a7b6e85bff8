package game;

import dev.meshcache.Geometry;
import dev.meshcache.ModelData;
import dev.meshcache.loader.ImportSource;
import dev.meshcache.loader.Importer;
import java.nio.charset.StandardCharsets;
import java.util.Set;

/** Reads the nine coordinates of a triangle. */
public final class Points implements Importer {
  @Override
  public String version() {
    return "points/1";
  }

  @Override
  public Set<String> extensions() {
    return Set.of("points");
  }

  @Override
  public ModelData read(ImportSource source) {
    String[] words = StandardCharsets.UTF_8.decode(source.bytes()).toString().strip().split(" ");
    if (words.length != 9) {
      throw new IllegalArgumentException("a triangle has 9 coordinates, not " + words.length);
    }
    float[] positions = new float[9];
    for (int i = 0; i < 9; i++) {
      positions[i] = Float.parseFloat(words[i]);
    }
    return ModelData.of(Geometry.builder().positions(positions).indices(0, 1, 2).build());
  }
}
