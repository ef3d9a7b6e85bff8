package dev.meshcache.loader.internal.assimp;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;

/** What Assimp is asked to do, in this process or in a child. */
enum Job {
  MODEL,
  GLTF_1,
  DRACO;

  /** Does the job in this process, on the source's bytes or on a part of them. */
  ModelData run(SourceFiles source, ByteBuffer bytes) {
    try {
      if (this == DRACO) {
        return new DracoDecoder(source, DracoMesh.of(bytes)).decode();
      }
      Format format = this == GLTF_1 ? Format.GLTF_1 : Format.of(source.name());
      return SceneConverter.read(format.prepare(source, bytes));
    } catch (IllegalArgumentException invalid) {
      throw new ImportFailure(source.name(), String.valueOf(invalid.getMessage()), invalid);
    } catch (LinkageError missing) {
      throw new ImportFailure(
          source.name(),
          "needs Assimp, which could not be loaded; put lwjgl and lwjgl-assimp, with their natives"
              + " for this system, on the class path ("
              + missing
              + ")",
          missing);
    }
  }
}
