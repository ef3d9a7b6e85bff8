package dev.meshcache.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that look at a filled cache, or drop from it. */
class StoreCommandsTest {
  private final Workspace space;
  private final Path triangle;

  StoreCommandsTest(@TempDir Path folder) throws IOException {
    space = new Workspace(folder);
    space.sample("rock.glb");
    triangle = space.triangle("props/t.gltf", "t", "");
    space.run("warm", space.assets).exits(0);
  }

  private List<String> keys() {
    return space.json("ls").exits(0).json().findValuesAsText("key");
  }

  @Test
  void lsListsKeysAndCounts() {
    assertThat(keys()).containsExactly("props/t.gltf", "rock.glb");
    assertThat(space.run("ls").out()).containsPattern("\\d+ B +1 +3 +0  props/t.gltf");
  }

  @Test
  void statsShowsTheStoresFigures() {
    try (ModelStore store = ModelStore.openReadOnly(space.cache)) {
      assertThat(space.json("stats").exits(0).numbers("models", "liveBytes", "diskBytes"))
          .containsExactly(2, (int) store.stats().liveBytes(), (int) store.stats().diskBytes());
    }
    assertThat(space.run("stats").out()).contains("4.0 GiB");
  }

  @Test
  void statsCountsEachKindOfSegment() {
    assertThat(space.json("stats").numbers("segments", "chronicleSegments", "plainSegments"))
        .containsExactly(1, 1, 0);
    try (ModelStore store = ModelStore.builder(space.cache).segments(SegmentKind.PLAIN).open()) {
      store.put("copy", store.require("rock.glb").toData());
    }

    assertThat(space.json("stats").numbers("segments", "chronicleSegments", "plainSegments"))
        .containsExactly(2, 1, 1);
    assertThat(space.run("stats").out()).contains("3 in 2 segments", "1 Chronicle, 1 plain");
  }

  @Test
  void verifyFindsDamageAndRepairDropsIt() throws IOException {
    assertThat(space.run("verify").exits(0).out()).contains("2 checked, 0 damaged");
    space.damage("rock.glb");
    assertThat(space.json("verify").exits(1).json().at("/damaged/0/key").asText())
        .isEqualTo("rock.glb");
    assertThat(space.json("ls").json().at("/damaged/0").asText()).isEqualTo("rock.glb");
    assertThat(space.json("report").exits(1).json().at("/failures/0/file").asText())
        .isEqualTo("rock.glb");
    assertThat(space.json("verify", "--repair").exits(0).numbers("dropped")).containsExactly(1);
    space.run("verify").exits(0);
    assertThat(keys()).containsExactly("props/t.gltf");
  }

  @Test
  void clearDropsEverything() {
    assertThat(space.json("clear").exits(0).numbers("dropped")).containsExactly(2);
    assertThat(keys()).isEmpty();
  }

  @Test
  void pruneDropsOnlyWhatLostItsSource() throws IOException {
    Files.delete(triangle);
    assertThat(space.json("prune").exits(0).json().get("keys")).hasToString("[\"props/t.gltf\"]");
    assertThat(keys()).containsExactly("rock.glb");
  }

  @Test
  void explainNamesACheckoutThatConvertsLineEnds() throws IOException {
    Files.writeString(triangle, Files.readString(triangle).replace("\n", "\r\n"));
    assertThat(space.run("explain", triangle).exits(0).out())
        .contains("miss", "from LF to CRLF", "core.autocrlf");
    assertThat(space.json("explain", triangle).json().get("reason").asText())
        .isEqualTo("source-changed");
  }

  @Test
  void explainSaysWhy() throws IOException {
    assertThat(space.run("explain", triangle).exits(0).out()).startsWith("props/t.gltf: hit");
    assertThat(space.json("explain", triangle, "--narrow").json().get("reason").asText())
        .isEqualTo("other-options");
    space.triangle("props/t.gltf", "edited", "");
    JsonNode edited = space.json("explain", triangle).exits(0).json();
    assertThat(edited.get("hit").asBoolean()).isFalse();
    assertThat(edited.get("reason").asText()).isEqualTo("source-changed");
  }
}
