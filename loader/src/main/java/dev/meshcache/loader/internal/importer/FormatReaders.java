package dev.meshcache.loader.internal.importer;

import dev.meshcache.Geometry;
import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.draco.DracoMesh;
import dev.meshcache.loader.internal.importer.gltf.GltfReader;
import dev.meshcache.loader.internal.importer.gltf.NativeDecoders;
import dev.meshcache.loader.internal.importer.isolation.ImportProcessPool;
import dev.meshcache.loader.internal.importer.isolation.JavaCommand;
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
  private final @Nullable ImportProcessPool forUnchecked;
  // The same, or null unless all imports are isolated.
  private final @Nullable ImportProcessPool forAll;

  FormatReaders(@Nullable Duration isolation, Set<String> unchecked) {
    this.unchecked = unchecked;
    forUnchecked =
        isolation != null || !unchecked.isEmpty()
            ? new ImportProcessPool(
                IsolatedMain.class, isolation != null ? isolation : UNCHECKED_TIME_LIMIT)
            : null;
    forAll = isolation != null && canIsolate() ? forUnchecked : null;
  }

  private static boolean canIsolate() {
    String obstacle = JavaCommand.obstacle();
    if (obstacle != null) {
      System.getLogger("dev.meshcache")
          .log(
              System.Logger.Level.WARNING,
              "imports run in this JVM and with no time limit, as " + obstacle);
    }
    return obstacle == null;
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
    return forAll == null ? job.run() : forAll.encode(job);
  }

  void close() {
    if (forUnchecked != null) {
      forUnchecked.close();
    }
  }

  private ModelData read(FileFormat format, SourceFiles source, ByteBuffer bytes) {
    ImportProcessPool processes = format == FileFormat.UNCHECKED ? forUnchecked : forAll;
    String obstacle = format == FileFormat.UNCHECKED ? JavaCommand.obstacle() : null;
    if (obstacle != null) {
      throw new IllegalArgumentException("is read only in a child JVM, but " + obstacle);
    }
    return processes == null
        ? format.read(source, bytes)
        : processes.read(format.name(), source, bytes);
  }
}
