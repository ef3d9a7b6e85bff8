package dev.meshcache.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WarmTest {
  private static final String OBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

  private final Workspace space;

  WarmTest(@TempDir Path folder) {
    space = new Workspace(folder);
  }

  private static List<Integer> counts(Run run) {
    return run.numbers("imported", "restored", "failed");
  }

  @Test
  void importsOnceAndThenRestores() throws IOException {
    space.sample("crate.glb");
    space.sample("rock.glb");
    space.write("notes.txt", "no model");
    assertThat(counts(space.json("warm", space.assets).exits(0))).containsExactly(2, 0, 0);
    Run again = space.run("warm", space.assets).exits(0);
    assertThat(again.out()).matches("0 imported, 2 restored, 0 failed in \\d+ ms\\R");
    assertThat(again.err()).isEmpty();
  }

  @Test
  void globsLeaveOutWhatWouldFail() throws IOException {
    space.sample("rock.glb");
    space.write("props/a.obj", OBJ);
    space.write("lfs/big.glb", "version https://git-lfs.example/spec/v1");
    Path pack = space.folder.resolve("pack");
    space.run("pack", space.assets, "--out", pack).exits(1);
    assertThat(
            space
                .json("pack", space.assets, "--out", pack, "--exclude", "lfs", "--exclude", "*.obj")
                .exits(0)
                .numbers("models"))
        .containsExactly(1);
    assertThat(counts(space.json("warm", space.assets, "--include", "/*.{glb,obj}").exits(0)))
        .containsExactly(0, 1, 0);
    assertThat(
            space.json("report", space.assets, "--include", "rock.*").exits(0).json().get("models"))
        .hasSize(1);
    assertThat(space.run("warm", space.assets, "--exclude", "[").exits(2).err())
        .contains("malformed");
    assertThat(space.run("pack", space.assets, "--out", pack, "--include", "x").exits(1).err())
        .contains("no model file");
  }

  @Test
  void countsTheModelsThatNoImporterReads() throws IOException {
    space.sample("rock.glb");
    for (String name : List.of("a.blend", "b.blend", "c.usdz")) {
      space.write(name, "x");
    }
    Run run = space.run("warm", space.assets).exits(0);
    assertThat(run.out().strip()).endsWith("; skipped 2 .blend, 1 .usdz");
    assertThat(run.err().strip()).endsWith("--unchecked-formats blend");
    Run pack = space.json("pack", space.assets, "--out", space.folder.resolve("pack")).exits(0);
    assertThat(pack.json().get("skipped")).hasToString("{\"blend\":2,\"usdz\":1}");
    space.run("warm", space.assets, "--unchecked-formats", "usdz").exits(2);
  }

  @Test
  void goesOnPastBadFilesAndNamesThem() throws IOException {
    Path bad = space.write("bad.glb", "not a model");
    space.sample("rock.glb");
    Run run = space.json("warm", space.assets, space.assets.resolve("absent.glb")).exits(1);
    assertThat(counts(run)).containsExactly(1, 0, 2);
    assertThat(run.json().at("/failures/1/file").asText()).isEqualTo(bad.toString());
    assertThat(space.run("warm", space.assets).exits(1).err()).startsWith("error: " + bad + ": ");
  }

  @Test
  void showsWarningsOnRestoresToo() throws IOException {
    Path model = space.withMissingTexture("t.gltf");
    assertThat(space.run("warm", model).exits(0).err()).contains("gone.png");
    Run again = space.json("warm", model).exits(0);
    assertThat(counts(again)).containsExactly(0, 1, 0);
    assertThat(again.json().at("/warnings/0/problem").asText()).contains("gone.png");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--compress indices|compress=indices",
        "--compress ALL|compress=all",
        "--narrow|narrow",
        "--optimize|optimize",
        "--quantize|quantize",
        "--lods 0.25,0.5|lods=0.5,0.25",
        "--split-16|split-16",
        "--tangents|tangents",
        "--float-triangles|float-triangles",
        "--attributes NORMAL|attributes=NORMAL,POSITION",
        "--geometry-only|geometry-only"
      })
  void passesEachOptionOn(String flags, String suffix) throws IOException {
    List<Object> args = new ArrayList<>(List.of("warm", space.sample("rock.glb")));
    args.addAll(List.of(flags.split(" ")));
    JsonNode errors = space.json(args.toArray()).exits(0).json().get("quantizationErrors");
    assertThat(errors.has("position")).isEqualTo(suffix.equals("quantize"));
    assertThat(space.json("ls").json().at("/models/0/key").asText())
        .isEqualTo("rock.glb?" + suffix);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--max-file-size", "--max-decoded-size", "--max-json-depth", "--max-objects"})
  void passesEachLimitOn(String flag) throws IOException {
    Path tree = space.sample("tree.glb");
    assertThat(counts(space.json("warm", tree, flag, 1).exits(1))).containsExactly(0, 0, 1);
  }

  @Test
  void remembersTheBudget() throws IOException {
    Path rock = space.sample("rock.glb");
    space.run("warm", rock, "--max-size", "64MiB").exits(0);
    space.run("warm", space.sample("crate.glb")).exits(0);
    assertThat(space.json("stats").numbers("maxBytes")).containsExactly(64 << 20);
    space.run("warm", rock, "--max-size", "unlimited").exits(0);
    assertThat(space.json("stats").json().get("maxBytes").isNull()).isTrue();
  }

  @Test
  void failsIfAModelCouldNotBeStored() throws IOException {
    Run run = space.json("warm", space.sample("meadow.glb"), "--max-size", "200KiB").exits(1);
    assertThat(run.numbers("imported", "failed", "uncached")).containsExactly(1, 0, 1);
  }

  @Test
  void countsThisRunsHitsAndMisses() throws IOException {
    space.sample("rock.glb");
    space.triangle("t.gltf", "before", "");
    space.run("warm", space.assets).exits(0);
    space.triangle("t.gltf", "after", "");
    JsonNode document = space.json("warm", space.assets, "--stats").exits(0).json();
    assertThat(document.at("/counters/hits").asInt()).isOne();
    assertThat(document.at("/counters/staleMisses").asInt()).isOne();
    assertThat(document.at("/store/deadBytes").asInt()).isPositive();
  }

  @Test
  void runsAssimpInAChildUnlessToldNotTo() throws IOException {
    Path obj = space.write("t.obj", OBJ);
    StringBuilder slow = new StringBuilder();
    for (int i = 1; i < 100_000; i++) {
      slow.append("v ").append(i).append(" 0 0\nv 0 1 0\nv 0 0 1\nf -1 -2 -3\n");
    }
    Run late =
        space
            .json("warm", space.write("slow.obj", slow.toString()), "--time-limit", "1ms")
            .exits(1);
    assertThat(late.json().at("/failures/0/problem").asText()).contains("limit");
    assertThat(counts(space.json("warm", obj, "--no-isolation").exits(0))).containsExactly(1, 0, 0);
    assertThat(counts(space.json("warm", obj).exits(0))).containsExactly(0, 1, 0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void watchesAFolderOrAFile(boolean folder) throws Exception {
    Path model = space.triangle("t.gltf", "before", "");
    try (BackgroundWatch watching = new BackgroundWatch(space, folder ? space.assets : model)) {
      space.write("t.gltf", "{");
      assertThat(watching.event("failed").get("file").asText()).isEqualTo(model.toString());
      space.triangle("t.gltf", "after", "");
      assertThat(watching.event("reloaded").get("file").asText()).isEqualTo(model.toString());
    }
    assertThat(counts(space.json("warm", model))).containsExactly(0, 1, 0);
  }
}
