package dev.meshcache.loader.internal.importer.gltf;

import static dev.meshcache.loader.internal.importer.gltf.RefusalTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.loader.Glb;
import dev.meshcache.loader.internal.importer.BuiltInImporters;
import dev.meshcache.loader.internal.source.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  private static final int MEGABYTE = 1 << 20;

  @Test
  void claimedSizesAreRefusedBeforeAnythingIsAllocated() {
    MemorySource source =
        Gltf.text(
            "'meshes':[{'primitives':["
                + Gltf.repeat(9, i -> "{'attributes':{'POSITION':" + i + "}}")
                + "]}],"
                + "'accessors':["
                + Gltf.repeat(
                    9,
                    i -> "{'componentType':5126,'type':'VEC3','count':" + (100_000_000 + i) + "}")
                + "]");
    assertRefused(source, "past the limit of 8589934592 (maxDecodedBytes)");
    assertThat(source.allocated).isZero();
  }

  @Test
  void overlappingViewsOfOneBufferCountAsDecodedBytes() {
    MemorySource source =
        new MemorySource(
            Gltf.glb(
                "'bufferViews':["
                    + Gltf.repeat(8, i -> "{'buffer':0,'byteLength':4000,'byteOffset':" + i + "}")
                    + "],"
                    + "'images':["
                    + Gltf.repeat(8, i -> "{'bufferView':" + i + "}")
                    + "]",
                new byte[4096]));
    source.limits = Limits.DEFAULT.withMaxDecodedBytes(32_000);
    assertThat(source.load().images()).hasSize(8);
    source.limits = Limits.DEFAULT.withMaxDecodedBytes(31_999);
    assertRefused(source, "image 7: the model takes at least 32000 bytes");
  }

  /** Reading the 12 MB once per reference would be 240 GB of work. */
  @Test
  @Timeout(60)
  void manyReferencesToOneAccessorShareItsWork() throws IOException {
    int references = 20_000;
    MemorySource source =
        Gltf.text(
            "'meshes':[{'primitives':["
                + Gltf.repeat(
                    references, i -> "{'indices':0,'attributes':{'POSITION':" + (i + 1) + "}}")
                + "]}],"
                + "'accessors':[{'componentType':5125,'type':'SCALAR','count':1500000},"
                + Gltf.repeat(
                    references, i -> "{'componentType':5126,'type':'VEC3','count':500000}")
                + "]");
    source.limits = Limits.DEFAULT.withMaxDecodedBytes(12 * MEGABYTE);
    ModelData data = new BuiltInImporters(null).read("gltf", source);
    List<PrimitiveData> primitives = data.meshes().get(0).primitives();
    assertThat(primitives.get(references - 1).geometry().attribute("POSITION"))
        .isSameAs(primitives.get(0).geometry().attribute("POSITION"));
    assertThat(source.allocated).isEqualTo(12_000_000);
    assertThat(data.toModel().meshes().get(0).primitives()).hasSize(references);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'extras':%s", "'unknown':%s", "'extensions':{'a':%s}"})
  void jsonDepth(String place) {
    MemorySource source = Gltf.text(place.formatted("[".repeat(50_000) + "]".repeat(50_000)));
    assertRefused(source, "the JSON nests deeper than 256 levels");
    source.limits = Limits.DEFAULT.withMaxJsonDepth(50_002);
    assertThat(source.load().asset()).contains("2.0");
  }

  @Test
  void objectsAreCountedAcrossTheFile() {
    MemorySource source =
        Gltf.text(
            "'accessors':[{'componentType':5126,'type':'VEC3','count':3}],'meshes':["
                + Gltf.repeat(
                    3,
                    i ->
                        "{'primitives':[{'attributes':{'POSITION':0}},{'attributes':{'POSITION':0}}]}")
                + "]");
    source.limits = Limits.DEFAULT.withMaxObjects(6);
    assertThat(source.load().meshes()).hasSize(3);
    source.limits = Limits.DEFAULT.withMaxObjects(5);
    assertRefused(source, "has more than 5 primitives, the limit (maxObjects)");
  }

  @Test
  void aDeepChainOfNodesIsImportedAndExported(@TempDir Path folder) throws IOException {
    int depth = 100_000;
    Model model =
        Gltf.text(
                "'nodes':["
                    + Gltf.repeat(
                        depth, i -> "{'translation':[1,0,0],'children':[" + (i + 1) + "]}")
                    + ",{}]")
            .load();
    Path file = folder.resolve("chain.glb");
    Glb.write(model, file);
    float[] world = new float[16];
    new MemorySource(Files.readAllBytes(file))
        .load()
        .scene()
        .traverse(node -> node.worldTransform(world, 0));
    assertThat(world[12]).isEqualTo(depth);
  }
}
