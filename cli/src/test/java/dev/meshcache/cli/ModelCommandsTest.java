package dev.meshcache.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.meshcache.IndexType;
import dev.meshcache.ModelStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that show or write out models. */
class ModelCommandsTest {
  private final Workspace space;

  ModelCommandsTest(@TempDir Path folder) {
    space = new Workspace(folder);
  }

  @Test
  void inspectCountsTheRayTrees() throws IOException {
    Path tree = space.sample("tree.glb");
    assertThat(space.run("inspect", tree, "--raycast").exits(0).out()).contains("ray trees: ");
    assertThat(space.json("inspect", "tree.glb?raycast").exits(0).json().get("treeBytes").asLong())
        .isPositive();
    assertThat(space.json("inspect", tree).exits(0).json().get("treeBytes").asLong()).isZero();
  }

  @Test
  void inspectShowsTheTreeAndThePrimitives() throws IOException {
    Path file = space.triangle("t.gltf", "sail", "");
    assertThat(space.run("inspect", file).exits(0).out())
        .contains(
            "  node 0 \"sail\" -> mesh 0 \"sail\"", "TRIANGLES, 3 vertices, no indices, 36 B");
    JsonNode meadow = space.json("inspect", space.sample("meadow.glb")).exits(0).json();
    JsonNode primitive = meadow.at("/meshes/0/primitives/0");
    assertThat(primitive.get("vertexCount").asInt()).isGreaterThan(65_535);
    assertThat(primitive.get("indexType").asText()).isEqualTo(IndexType.UINT32.name());
    assertThat(primitive.get("indexBytes").asInt())
        .isEqualTo(4 * primitive.get("indexCount").asInt());
    assertThat(space.json("inspect", "meadow.glb").exits(0).json()).isEqualTo(meadow);
  }

  @Test
  void inspectTakesADeepChainInLinearSpace() throws IOException {
    String chain =
        IntStream.range(1, 20_000)
            .mapToObj(i -> "{\"children\":[" + i + "]},")
            .collect(Collectors.joining());
    Path file =
        space.write(
            "deep.gltf",
            "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":["
                + chain
                + "{}]}");
    String text = space.run("inspect", file).exits(0).out();
    assertThat(text.contains("(depth 20000) node 19999")).isTrue();
    assertThat(text.length()).isLessThan(100 * 20_000);
    assertThat(space.json("inspect", file).exits(0).json().get("nodes").size()).isEqualTo(20_000);
  }

  @Test
  void namesStayTextOnATerminalAndInJson() throws IOException {
    String name = "\u001b[2J\r\n\u009b\u202e\"\\ \u00e9\ud83c\udf32";
    Path file = space.triangle("t.gltf", name, "");
    assertThat(space.run("inspect", file).exits(0).out())
        .doesNotContain("\u001b", "\u009b", "\u202e")
        .contains("u001b[2J", "\u00e9\ud83c\udf32");
    Run json = space.json("inspect", file).exits(0);
    assertThat(json.out().strip()).matches("[ -~]+");
    assertThat(json.json().at("/nodes/0/name").asText()).isEqualTo(name);
    assertThat(space.run("inspect", "\u001b[2J.glb").exits(1).err()).doesNotContain("\u001b");
  }

  @Test
  void exportWritesAFileOrAKeyWhoseSourceIsGone() throws IOException {
    Path tree = space.sample("tree.glb");
    Path first = space.folder.resolve("out/first.glb");
    Path second = space.folder.resolve("second.glb");
    JsonNode meshes = space.json("inspect", tree).json().get("meshes");
    assertThat(space.json("export", tree, "--out", first).exits(0).numbers("bytes"))
        .containsExactly((int) Files.size(first));
    Files.delete(tree);
    space.run("export", "tree.glb", "--out", second).exits(0);
    assertThat(second).hasSameBinaryContentAs(first);
    assertThat(space.json("inspect", second).json().get("meshes")).isEqualTo(meshes);
  }

  @Test
  void exportSparesTheSourceAndNamesWhatIsMissing() throws IOException {
    Path tree = space.sample("tree.glb");
    space.run("export", tree, "--out", space.assets.resolve("./tree.glb")).exits(2);
    Path out = space.folder.resolve("out.glb");
    assertThat(
            space.json("export", "absent.glb", "--out", out).exits(1).json().get("error").asText())
        .startsWith("absent.glb: ");
    assertThat(out).doesNotExist();
  }

  @Test
  void packKeepsTheOldPackWhenItFails() throws IOException {
    space.triangle("props/t.gltf", "t", "");
    Path pack = space.folder.resolve("pack");
    assertThat(
            space
                .json("pack", space.assets, "--out", pack, "--narrow", "--fail-over", "1MiB")
                .exits(0)
                .numbers("models"))
        .containsExactly(1);
    space.sample("rock.glb");
    assertThat(space.run("pack", space.assets, "--out", pack, "--fail-over", "1KB").exits(1).err())
        .contains("limit of 1000");
    space.write("bad.glb", "no");
    assertThat(
            space
                .json("pack", space.assets, "--out", pack)
                .exits(1)
                .json()
                .at("/failures/0/file")
                .asText())
        .endsWith("bad.glb");
    try (ModelStore store = ModelStore.openReadOnly(pack)) {
      assertThat(store.keys()).containsExactly("props/t.gltf");
    }
  }

  @Test
  void exportEncodesNoBlocksForAFileButDecodesThoseOfAKey() throws IOException {
    Path fern = space.sample("fern.glb");
    Path out = space.folder.resolve("out.glb");
    JsonNode file = space.json("export", fern, "--textures", "bc", "--out", out).exits(0).json();
    assertThat(file.get("key").asText()).isEqualTo("fern.glb");
    assertThat(file.get("warnings")).isEmpty();
    space.run("warm", fern, "--textures", "bc").exits(0);
    JsonNode key = space.json("export", "fern.glb?textures=bc", "--out", out).exits(0).json();
    assertThat(key.at("/warnings/0").asText()).contains("BC1 become PNG");
  }

  @Test
  void reportListsImagesAndMarksItsEstimates() throws IOException {
    space.sample("fern.glb");
    space.triangle("t.gltf", "t", ",\"images\":[{\"uri\":\"%1B[2J.png\"}]");
    assertThat(space.run("report", space.assets).exits(0).out())
        .contains(
            "GPU  MODEL", "png  fern.glb: frond", "~ is an estimate", "t.gltf: \\u001b[2J.png")
        .containsPattern("To save ~\\S+ of GPU memory with some loss: .*--textures bc");
    JsonNode report = space.json("report", space.assets, "--textures", "bc").exits(0).json();
    assertThat(report.at("/total/images").findValuesAsText("format"))
        .containsExactlyInAnyOrder("bc1", "bc1", "bc3", "missing");
  }

  @Test
  void reportPredictsThePackThatItsFlagsGive() throws IOException {
    space.sample("tree.glb");
    space.sample("worm.glb");
    Path page = space.folder.resolve("out/report.html");
    JsonNode report = space.json("report", space.assets, "--html", page).exits(0).json();
    assertThat(page).content().contains("worm.glb");
    assertThat(space.cache).doesNotExist();
    assertThat(report.get("savings")).hasSize(13);
    Path pack = space.folder.resolve("pack");
    for (JsonNode saving : report.get("savings")) {
      List<Object> args = new ArrayList<>(List.of("pack", space.assets, "--out", pack));
      args.addAll(List.of(saving.get("flags").asText().split(" ")));
      space.run(args.toArray()).exits(0);
      JsonNode packed = space.json("report", pack).exits(0).json();
      assertThat(packed.at("/total/storedBytes"))
          .as("%s", saving)
          .isEqualTo(saving.get("storedBytes"));
      assertThat(packed.at("/total/sourceBytes")).isEqualTo(report.at("/total/sourceBytes"));
    }
    assertThat(space.run("report", space.assets, "--top", 1).exits(0).out())
        .contains(
            "and 1 smaller",
            "POSITION",
            "every value kept: --compress all",
            "GPU: vertices, indices and textures");
    space.run("report", pack, "--narrow").exits(2);
  }
}
