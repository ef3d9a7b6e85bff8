package dev.meshcache.loader.internal.importer.unchecked;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.assimp.SceneConverter;
import dev.meshcache.loader.internal.importer.prepared.Corrections;
import dev.meshcache.loader.internal.importer.prepared.PreparedFile;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Map;

/** Takes Assimp at its word, and says so. */
public final class UncheckedFile implements Corrections {
  private UncheckedFile() {}

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    String path = source.name();
    int dot = path.lastIndexOf('.');
    String extension = path.substring(dot + 1);
    // Some formats find their other files by this one's name.
    String stem = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1, dot);
    String format = "." + extension.toLowerCase(Locale.ROOT);
    source.warn(
        "unchecked: Assimp alone read this "
            + format
            + " file, so parts, units and axes may be wrong or missing with no further warning");
    return SceneConverter.read(
        format.equals(".blend") ? new BlenderFiles(source) : source,
        new PreparedFile(format, stem, extension, bytes, Map.of()),
        new UncheckedFile());
  }

  /** Some of these formats hold only motion. */
  @Override
  public boolean hasGeometry() {
    return false;
  }
}
