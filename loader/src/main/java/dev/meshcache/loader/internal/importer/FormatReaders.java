package dev.meshcache.loader.internal.importer;

import dev.meshcache.Geometry;
import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.draco.DracoMesh;
import dev.meshcache.loader.internal.importer.gltf.GltfReader;
import dev.meshcache.loader.internal.importer.gltf.NativeDecoders;
import dev.meshcache.loader.internal.importer.isolation.ImportProcessPool;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.SourceFiles;
import dev.meshcache.loader.internal.texture.TextureJob;
import dev.meshcache.loader.internal.texture.encode.EncodedTexture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sends a file to its format's reader, which but for glTF 2.0 runs in a child JVM if imports are
 * isolated. So does a texture job. An unchecked format always does.
 */
final class FormatReaders implements NativeDecoders {
  private static final Duration UNCHECKED_TIME_LIMIT = Duration.ofMinutes(5);

  private final Set<String> unchecked;
  private final boolean isolated;
  private final @Nullable ImportProcessPool processes;

  FormatReaders(@Nullable Duration isolation, Set<String> unchecked) {
    this.unchecked = unchecked;
    isolated = isolation != null;
    processes =
        isolated || !unchecked.isEmpty()
            ? new ImportProcessPool(
                IsolatedMain.class, isolation != null ? isolation : UNCHECKED_TIME_LIMIT)
            : null;
  }

  ModelData read(String extension, SourceFiles source) throws IOException {
    FileFormat format =
        unchecked.contains(extension) ? FileFormat.UNCHECKED : FileFormat.forExtension(extension);
    return format == null ? GltfReader.read(source, this) : read(format, source, source.bytes());
  }

  @Override
  public ModelData readVersion1(SourceFiles source) {
    return read(FileFormat.GLTF_1, source, source.bytes());
  }

  @Override
  public Geometry decodeDraco(DracoMesh mesh, SourceFiles source) {
    try {
      ModelData model = read(FileFormat.DRACO, source, mesh.toBytes());
      return model.meshes().get(0).primitives().get(0).geometry();
    } catch (ImportFailure e) {
      // Users see the chain of causes, so the failure itself stays out of it.
      throw new IllegalArgumentException(e.problem(), e.getCause());
    }
  }

  EncodedTexture encode(TextureJob job) {
    return processes == null || !isolated ? job.run() : processes.encode(job);
  }

  void close() {
    if (processes != null) {
      processes.close();
    }
  }

  private ModelData read(FileFormat format, SourceFiles source, ByteBuffer bytes) {
    return processes == null || (!isolated && format != FileFormat.UNCHECKED)
        ? format.read(source, bytes)
        : processes.read(format.name(), source, bytes);
  }
}
