package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.meshcache.testing.CheckedStores;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.MappedFiles;
import dev.meshcache.testing.Mounts;
import dev.meshcache.testing.ProcessMemory;
import dev.meshcache.testing.Waiting;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When the disk space of evicted segments comes back. */
@EnabledOnOs(OS.LINUX)
class PinnedStoreTest {
  private static final long BUDGET = 4 << 20;
  private static final int VERTICES = 4000;

  @RegisterExtension final CheckedStores stores = new CheckedStores();
  @TempDir Path directory;

  /** About a megabyte. */
  private static Map<String, ModelData> batch(int round) {
    Map<String, ModelData> models = new HashMap<>();
    for (int i = 0; i < 20; i++) {
      String key = round + "/" + i;
      models.put(key, Labelled.model(key, round, VERTICES));
    }
    return models;
  }

  private static long deletedBytes() {
    return ProcessMemory.deletedMappedBytes(".cmap");
  }

  private long ownDeletedBytes() {
    return ProcessMemory.deletedMappedBytes(directory.resolve("segments").toString());
  }

  /** Stores, counts and verifies, but never takes a model. */
  static final class Server {
    public static void main(String[] args) {
      long most = 0;
      try (ModelStore store = ModelStore.builder(Path.of(args[0])).maxBytes(BUDGET).open()) {
        for (int round = 0; round < 30; round++) {
          store.putAll(batch(round));
          store.verify();
          store.keys();
          most = Math.max(most, Math.max(store.stats().pinnedBytes(), deletedBytes()));
        }
        store.clear();
        most = Math.max(most, deletedBytes());
        store.putAll(batch(0));
        store.verify();
      }
      System.out.print(
          most + " " + ProcessMemory.mappings(".cmap").size() + " " + ProcessMemory.collections());
    }
  }

  @Test
  @Tag("slow")
  void segmentsFromWhichNothingWasHandedOutNeedNoCollection() {
    String[] figures =
        ChildJvm.of(Server.class, directory)
            .flags(ProcessMemory.NO_COLLECTION)
            .output()
            .split(" ", -1);
    // One that is still being forced may be evicted already.
    assertThat(Long.parseLong(figures[0])).isLessThanOrEqualTo(BUDGET / 8);
    assertThat(figures[1]).as("mappings after closing").isEqualTo("0");
    assertThat(figures[2]).as("collections").isEqualTo("0");
  }

  /** Replaces its catalog more often than the bound on their mappings allows. */
  static final class Clears {
    public static void main(String[] args) {
      try (ModelStore store = ModelStore.open(Path.of(args[0]))) {
        store.putAll(batch(0));
        for (int i = 0; i < 4500; i++) {
          store.clear();
        }
        System.out.print(ProcessMemory.mappings("/catalog-").size());
      }
    }
  }

  @Test
  @Tag("long")
  void replacedCatalogsDoNotPileUpForEver() {
    MappedFiles.assumeDeletable();
    ChildJvm child = ChildJvm.of(Clears.class, directory).flags(ProcessMemory.NO_COLLECTION);
    assertThat(Integer.parseInt(child.flags("-Xmx2g").output())).isLessThan(4096);
  }

  @Test
  void whatAnotherStoreEvictsIsUnmappedUnlessAModelOfItWasHandedOut() {
    MappedFiles.assumeDeletable();
    ModelStore writer = stores.open(directory, it -> it.maxBytes(BUDGET));
    ModelStore reader = stores.open(directory);
    writer.putAll(batch(0));
    writer.putAll(batch(1));
    assertThat(reader.verify().checked()).isEqualTo(40);
    Model held = reader.require("0/7");

    writer.clear();

    Waiting.until(
        "one segment is left",
        () -> ownDeletedBytes() <= BUDGET / 8 && ownDeletedBytes() == reader.stats().pinnedBytes());
    assertThat(ownDeletedBytes()).isPositive();
    assertThat(Labelled.version("0/7", held)).isZero();
  }

  /** Puts ten budgets and keeps no model, beside old objects that make collections slow. */
  static final class Game {
    public static void main(String[] args) {
      List<String> options = List.of(args);
      ModelStore.Builder settings = ModelStore.builder(Path.of(args[0])).maxBytes(BUDGET);
      if (options.contains("bound")) {
        settings.collectWhenPinnedExceeds(BUDGET);
      }
      List<Object> world = new ArrayList<>();
      while (world.size() < 2_000_000) {
        world.add(new int[1]);
      }
      long most = 0;
      try (ModelStore store = settings.open()) {
        for (int round = 0; round < 40; round++) {
          batch(round).forEach(store::put);
          most = Math.max(most, options.contains("polling") ? store.stats().pinnedBytes() : 0);
          most = Math.max(most, deletedBytes());
        }
      }
      System.out.print(most / BUDGET + " " + ProcessMemory.collections());
      Reference.reachabilityFence(world);
    }
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(strings = {"quiet", "polling"})
  void collectionsKeepPinnedBytesNearTheirBound(String how) {
    String[] figures =
        ChildJvm.of(Game.class, directory, "bound", how)
            .flags(ProcessMemory.NO_COLLECTION)
            .output()
            .split(" ", -1);
    assertThat(Integer.parseInt(figures[0])).as("budgets pinned").isLessThanOrEqualTo(1);
    assertThat(Integer.parseInt(figures[1])).as("collections").isBetween(5, 20);
  }

  @Test
  @Tag("slow")
  void byDefaultNothingIsCollected() {
    assertThat(ChildJvm.of(Game.class, directory).flags(ProcessMemory.NO_COLLECTION).output())
        .endsWith(" 0");
  }

  @Test
  @Tag("slow")
  void aDiskThatEvictedSegmentsFillFailsNoPut() {
    assumeTrue(Mounts.canMount(directory), "mounting is not allowed");
    ChildJvm game = ChildJvm.of(Game.class, directory).flags(ProcessMemory.NO_COLLECTION);
    assertThat(Mounts.withDisk(game, directory, 12).output()).matches("[1-3] [1-9]\\d?");
  }

  /** Holds more than the bound, and lets go of it when nothing is written any more. */
  static final class Hoarder {
    public static void main(String[] args) {
      try (ModelStore store =
          ModelStore.builder(Path.of(args[0]))
              .maxBytes(BUDGET)
              .collectWhenPinnedExceeds(BUDGET / 2)
              .open()) {
        List<Model> held = new ArrayList<>();
        for (int round = 0; round < 10; round++) {
          batch(round).forEach((key, model) -> held.add(store.put(key, model)));
        }
        System.out.print(store.stats().pinnedBytes() > BUDGET);
        held.clear();
        Waiting.until("they are collected", () -> deletedBytes() <= BUDGET / 2);
      }
    }
  }

  @Test
  @Tag("slow")
  void whatOutlivedACollectionIsTriedAgain() {
    assertThat(ChildJvm.of(Hoarder.class, directory).flags(ProcessMemory.NO_COLLECTION).output())
        .isEqualTo("true");
  }
}
