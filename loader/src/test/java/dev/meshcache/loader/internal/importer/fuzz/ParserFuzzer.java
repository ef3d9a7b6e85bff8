package dev.meshcache.loader.internal.importer.fuzz;

import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.loader.internal.importer.BuiltInImporters;
import dev.meshcache.loader.internal.importer.GeneratedFiles;
import dev.meshcache.loader.internal.importer.gltf.GltfFuzzer;
import dev.meshcache.loader.internal.importer.gltf.MemorySource;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.Limits;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Jazzer's target, run by the Maven profile {@code fuzz}: any input of one format gives a sound
 * model, or is refused in our own words. Its argument is an extension, or {@code assimp-gltf} for
 * what we check of glTF 1.0 and Draco.
 */
public final class ParserFuzzer {
  private static final Limits LIMITS =
      Limits.DEFAULT.withMaxDecodedBytes(1 << 20).withMaxObjects(2000);

  private static String format;
  private static Seeds seeds;

  private ParserFuzzer() {}

  public static void fuzzerInitialize(String[] args) throws IOException {
    format = args[0];
    if (format.equals("gltf")) {
      GltfFuzzer.seed(Seeds.folder(format));
    } else {
      // Assimp is not under test, and its crash would end the run. So it cannot be unpacked.
      System.setProperty("meshcache.natives.dir", "/dev/null/natives");
      seeds = new Seeds(format);
    }
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    if (seeds == null) {
      GltfFuzzer.test(input);
      return;
    }
    MemorySource source = source(seeds.expand(input));
    source.limits = LIMITS;
    try (ScratchJob job = ScratchJob.open()) {
      ModelData data =
          new BuiltInImporters(null).read(format.equals("assimp-gltf") ? "gltf" : format, source);
      data.toModel().toData();
      checkMotion(data);
    } catch (ImportFailure refused) {
      checkOwnWords(refused);
    }
  }

  /** An OBJ file's materials follow a zero byte, and a 3MF file may be its model part alone. */
  private static MemorySource source(byte[] input) {
    String text = new String(input, StandardCharsets.ISO_8859_1);
    int zero = text.indexOf(0);
    if (format.equals("obj") && zero >= 0) {
      MemorySource source = new MemorySource(Arrays.copyOf(input, zero));
      source.files.put("quad.mtl", Arrays.copyOfRange(input, zero + 1, input.length));
      return source;
    }
    boolean bare = format.equals("3mf") && !text.startsWith("PK");
    return new MemorySource(bare ? GeneratedFiles.threeMf("3D/3dmodel.model", text) : input);
  }

  /** The JDK throws IllegalArgumentException too, and its words mean nothing to a user. */
  private static void checkOwnWords(ImportFailure refused) {
    Throwable cause = refused.getCause();
    if (cause instanceof IllegalArgumentException
        && !cause.getStackTrace()[0].getClassName().startsWith("dev.meshcache.")) {
      throw new AssertionError("refused in another's words", cause);
    }
  }

  private static void checkMotion(ModelData data) {
    float[] matrix = new float[16];
    for (NodeData node : data.nodes()) {
      node.transform().copyMatrixTo(matrix, 0);
      for (float value : matrix) {
        require(Float.isFinite(value), "a node's transform is not finite");
      }
    }
    for (Animation animation : data.animations()) {
      for (Animation.Keyframes keys : animation.samplers()) {
        Attribute times = keys.input();
        for (int i = 1; i < times.count(); i++) {
          require(times.getFloat(i - 1, 0) < times.getFloat(i, 0), "times do not rise");
        }
        for (Attribute curve : Arrays.asList(times, keys.output())) {
          for (int i = 0; i < curve.count() * curve.components(); i++) {
            float value = curve.getFloat(i / curve.components(), i % curve.components());
            require(Float.isFinite(value), "a key is not finite");
          }
        }
      }
    }
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new AssertionError(problem);
    }
  }
}
