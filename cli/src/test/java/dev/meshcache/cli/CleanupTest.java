package dev.meshcache.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.MappedFiles;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A command leaves no file that it no longer needs, also where a mapped one cannot be deleted. */
class CleanupTest {
  private final Workspace space;
  private final Path pack;

  CleanupTest(@TempDir Path folder) throws IOException {
    space = new Workspace(folder);
    pack = folder.resolve("dist/pack");
    space.sample("rock.glb");
  }

  private static List<Path> catalogs(Path store) {
    return Folders.files(store).stream()
        .filter(file -> file.getFileName().toString().startsWith("catalog"))
        .toList();
  }

  private static List<Path> segments(Path store) {
    return Folders.files(store.resolve("segments"));
  }

  /** Adds models of 192 KiB that share no bytes. */
  private void addClouds(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      ByteBuffer points = ByteBuffer.allocate(196_608).order(ByteOrder.LITTLE_ENDIAN);
      space.write(i + ".bin", points.putFloat(0, i).array());
      space.write(
          i + ".gltf",
          """
          {"asset":{"version":"2.0"},
           "meshes":[{"primitives":[{"mode":0,"attributes":{"POSITION":0}}]}],
           "accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":16384}],
           "bufferViews":[{"buffer":0,"byteLength":196608}],
           "buffers":[{"byteLength":196608,"uri":"%d.bin"}]}
          """
              .formatted(i));
    }
  }

  @Test
  void warmEndsWithinItsBudget() throws IOException {
    addClouds(60);
    Run warm = space.json("warm", space.assets, "--max-size", "2MiB", "--stats").exits(0);
    assertThat(warm.json().at("/counters/evictions").asInt()).isPositive();
    assertThat(segments(space.cache).stream().mapToLong(file -> file.toFile().length()).sum())
        .isLessThanOrEqualTo(2 << 20);
    assertThat(catalogs(space.cache)).hasSize(1);
  }

  @Test
  void clearLeavesOneCatalogAndNoSegment() {
    space.run("warm", space.assets).exits(0);
    space.run("clear").exits(0);
    assertThat(catalogs(space.cache)).hasSize(1);
    assertThat(segments(space.cache)).isEmpty();
  }

  @Test
  void repairLeavesOneCatalog() throws IOException {
    space.run("warm", space.assets).exits(0);
    space.damage("rock.glb");
    space.run("verify", "--repair").exits(0);
    assertThat(catalogs(space.cache)).hasSize(1);
  }

  @Test
  void onlyACommandThatMayWriteDeletesWhatAnEarlierOneLeft() throws IOException {
    space.run("warm", space.assets).exits(0);
    Path left = Files.writeString(space.cache.resolve("segments/0123456789abcdef-1.cmap"), "old");
    for (String command : List.of("ls", "stats", "verify", "report")) {
      space.run(command).exits(0);
    }
    assertThat(left).exists();
    assertThat(space.json("warm", space.assets).exits(0).numbers("imported")).containsExactly(0);
    assertThat(left).doesNotExist();
  }

  /** With the small budget the cloud cannot be cached, and waits in a store beside the pack. */
  @ParameterizedTest
  @ValueSource(strings = {"1GiB", "128KiB"})
  void packLeavesOnlyThePack(String budget) throws IOException {
    addClouds(1);
    for (String limit : List.of("1GiB", "1KiB", "1GiB")) {
      space
          .run("pack", space.assets, "--out", pack, "--fail-over", limit, "--max-size", budget)
          .exits(limit.equals("1KiB") ? 1 : 0);
      assertThat(pack.getParent().toFile().list()).containsExactly("pack");
      assertThat(catalogs(pack)).hasSize(1);
      assertThat(segments(pack)).hasSize(1);
    }
  }

  @Test
  void packNamesTheOldFilesThatAProgramKeepsAndDoesNotCountThem() {
    assumeFalse(MappedFiles.canBeDeleted(), "here the old files can be deleted");
    List<Integer> size = space.json("pack", space.assets, "--out", pack).numbers("diskBytes");
    Path old = segments(pack).get(0);
    try (ModelStore game = ModelStore.openReadOnly(pack)) {
      Model held = game.require("rock.glb");
      assertThat(space.run("pack", space.assets, "--out", pack).exits(0).err())
          .contains(old + " belongs to the old pack");
      assertThat(space.json("pack", space.assets, "--out", pack).numbers("diskBytes"))
          .isEqualTo(size);
      Reference.reachabilityFence(held);
    }
  }
}
