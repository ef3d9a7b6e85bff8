package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.ModelData;
import dev.meshcache.loader.Glb;
import dev.meshcache.loader.internal.importer.BuiltInImporters;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.BufferUtils;

/** The fuzzer's seeds and check for glTF 2.0: any input loads or is refused properly. */
public final class GltfFuzzer {
  private static final Limits LIMITS =
      Limits.DEFAULT.withMaxDecodedBytes(1 << 18).withMaxObjects(1000);

  private static final byte EDITS = 1;
  private static final String[] TOKENS =
      Gltf.everything().replaceAll("\\s+", "").split("(?<=[:,\\[{])|(?=[,\\]}])");
  private static final int[] VALUES =
      IntStream.range(0, TOKENS.length)
          .filter(i -> TOKENS[i].matches("[\\d.]+|\"[A-Z\\d]+\""))
          .toArray();
  private static final String[] EXTREMES =
      ("-1 0.5 1e39 NaN null 255 65535 2147483647 2147483648 4294967296 999999999999999 5120 5121 5122 5123 5125 5126"
              + " \"SCALAR\" \"VEC2\" \"VEC4\" \"MAT2\" \"MAT3\" \"MAT4\" [] {}")
          .split(" ");

  private GltfFuzzer() {}

  public static void seed(Path folder) throws IOException {
    String text = Gltf.everything().replaceAll("\\s+", "");
    Glb.write(Gltf.source(text).load(), folder.resolve("seed.glb"));
    List<byte[]> seeds = new ArrayList<>();
    seeds.add(text.getBytes(StandardCharsets.UTF_8));
    seeds.add(text.replaceAll("data:[^\"]*", "a%20b.bin").getBytes(StandardCharsets.UTF_8));
    seeds.add(
        "{\"asset\":{\"version\":\"2.0\"},\"images\":[{\"uri\":\"data:,a%20\\u0041\\/\"}]}"
            .getBytes(StandardCharsets.UTF_16));
    seeds.add(new byte[] {EDITS, 0, 0, 1});
    seeds.add(Meshopt.indices("TRIANGLES", 2, 0, 1, 2, 2, 1, 9));
    seeds.add(Meshopt.indices("INDICES", 4, 5, 1, 7));
    for (String filter : List.of("NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR")) {
      ByteBuffer elements = BufferUtils.createByteBuffer(64).put(0, Gltf.counting(64));
      seeds.add(
          Meshopt.vertices(
              "KHR_meshopt_compression",
              elements,
              8,
              filter,
              "'type':'MAT2','componentType':5120"));
    }
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(folder.resolve("seed-" + i), seeds.get(i));
    }
  }

  public static void test(byte[] input) throws IOException {
    MemorySource source =
        input.length > 0 && input[0] == EDITS ? edited(input) : new MemorySource(input);
    source.limits = LIMITS;
    source.files.put("a b.bin", new byte[256]);
    ModelData data;
    try {
      if (isForAssimp(source)) {
        return;
      }
      data = new BuiltInImporters(null).read("gltf", source);
    } catch (ImportFailure refused) {
      return;
    }
    data.toModel().toData();
  }

  /** Changed bytes mostly break the syntax, so these inputs replace values of a sound file. */
  private static MemorySource edited(byte[] edits) {
    String[] tokens = TOKENS.clone();
    for (int at = 1; at + 2 < edits.length; at += 3) {
      int place = ByteBuffer.wrap(edits).getChar(at) % VALUES.length;
      int value = edits[at + 2];
      tokens[VALUES[place]] =
          value < 0
              ? EXTREMES[-value % EXTREMES.length]
              : String.valueOf(value < 64 ? value % 10 : value - 64);
    }
    return Gltf.source(String.join("", tokens));
  }

  /**
   * glTF 1.0 and Draco go to Assimp, which is not under test, and whose crash would end the run.
   */
  private static boolean isForAssimp(MemorySource source) throws IOException {
    try {
      GltfContainer container = GltfContainer.open(source.bytes());
      GltfDocument document =
          container.isVersion1() ? null : GltfReader.parse(container.json(), source);
      return document == null
          || document.meshes.stream()
              .flatMap(mesh -> mesh.primitives().stream())
              .anyMatch(primitive -> primitive.draco != null);
    } catch (IllegalArgumentException invalid) {
      return false;
    }
  }
}
