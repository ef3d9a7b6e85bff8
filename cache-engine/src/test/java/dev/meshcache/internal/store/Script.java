package dev.meshcache.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.ModelStore;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.MappedFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;

/** A fixed run through put, replace, catalog growth, remove, adoption, eviction and clear. */
final class Script {
  static final long BUDGET = 512 << 10;

  /** A put, or a remove if the version is -1; with no key, {@code phase} names the call. */
  record Op(String phase, String key, long version, int vertices) {}

  static final List<Op> OPS = ops();

  private Script() {}

  private static List<Op> ops() {
    List<Op> ops = new ArrayList<>();
    ops.add(new Op("put", "hot", 1, 30));
    ops.add(new Op("put", "a", 1, 30));
    ops.add(new Op("replace", "a", 2, 40));
    for (int i = 0; i < 48; i++) {
      ops.add(new Op("growth", "small" + i, 1, 3));
    }
    ops.add(new Op("remove", "a", -1, 0));
    ops.add(new Op("reopen", null, 0, 0));
    ops.add(new Op("adoption", "b", 1, 30));
    for (int i = 0; i < 24; i++) {
      ops.add(new Op("eviction", "large" + i, 1, 1500));
    }
    ops.add(new Op("clear", null, 0, 0));
    ops.add(new Op("after clear", "a", 3, 30));
    return ops;
  }

  /** Runs the script, telling the observer the operation and the name of each step. */
  static void run(Path directory, BiConsumer<Integer, String> observer) {
    ModelStore store = ModelStore.builder(directory).maxBytes(BUDGET).open();
    try {
      for (int i = 0; i < OPS.size(); i++) {
        int index = i;
        Op op = OPS.get(i);
        CrashPoints.observer = step -> observer.accept(index, step);
        if (op.phase().equals("reopen")) {
          store.close();
          store = ModelStore.open(directory);
        } else if (op.phase().equals("clear")) {
          store.clear();
        } else if (op.version() < 0) {
          store.remove(op.key());
        } else {
          store.put(op.key(), Labelled.model(op.key(), op.version(), op.vertices()));
        }
        store.get("hot");
      }
    } finally {
      CrashPoints.observer = null;
      store.close();
    }
  }

  /** Checks a store whose writer died during this operation, and that it can be written again. */
  static void checkAfterCrash(Path directory, ModelStore store, int during) {
    Map<String, Long> before = stateAfter(during);
    Map<String, Long> after = stateAfter(during + 1);
    Catalog catalog = new CurrentCatalog(new StoreDirectory(directory), false).live();
    boolean evicting =
        OPS.get(during).phase().equals("eviction") || OPS.get(during).phase().equals("clear");
    // Eviction may have taken all but the newest half of the budget.
    int safeFrom = evicting && catalog.header.nextSegment() > 8 ? during - 8 : 0;
    for (int i = 0; i < OPS.size(); i++) {
      String key = OPS.get(i).key();
      long found = key == null ? -1 : Labelled.version(key, store.get(key));
      if (key != null && (found != -1 || i >= safeFrom)) {
        assertThat(found).as(key).isIn(before.getOrDefault(key, -1L), after.getOrDefault(key, -1L));
      }
    }
    assertThat(store.verify().damaged()).isEmpty();
    store.put("next", Labelled.model("next", 1, 30));
    try (ModelStore fresh = ModelStore.openReadOnly(directory)) {
      assertThat(Labelled.version("next", fresh.get("next"))).isEqualTo(1);
    }
    if (MappedFiles.canBeDeleted()) {
      assertThat(new StoreDirectory(directory).generations()).hasSize(1);
    }
  }

  private static Map<String, Long> stateAfter(int operations) {
    Map<String, Long> state = new HashMap<>();
    for (Op op : OPS.subList(0, operations)) {
      if (op.phase().equals("clear")) {
        state.clear();
      } else if (op.key() != null) {
        state.put(op.key(), op.version());
      }
    }
    return state;
  }

  /** Arguments: the directory, a phase and a step. There it prints its operation and waits. */
  public static void main(String[] args) {
    run(
        Path.of(args[0]),
        (index, step) -> {
          if (OPS.get(index).phase().equals(args[1]) && step.equals(args[2])) {
            System.out.println(index);
            while (true) {
              LockSupport.park();
            }
          }
        });
  }
}
