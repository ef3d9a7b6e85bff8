package dev.meshcache.internal.store;

import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.StoreException;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.segment.ChronicleRuntime;
import dev.meshcache.testing.Kinds;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.Textures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * A child that reads, writes and removes at random until it is killed. It prints what it is about
 * to do and then that it is done, so that {@link Ledger} knows what the store must hold.
 */
final class Workload {
  static final int KEYS = 48;

  private Workload() {}

  static String key(int worker, int index) {
    return "w" + worker + "-" + index;
  }

  /** Arguments: the directory, this worker, the number of workers, and a seed. */
  public static void main(String[] args) throws IOException {
    Path directory = Path.of(args[0]);
    int worker = Integer.parseInt(args[1]);
    int workers = Integer.parseInt(args[2]);
    long seed = Long.parseLong(args[3]);
    SplittableRandom random = new SplittableRandom(seed);
    CurrentCatalog catalogs = new CurrentCatalog(new StoreDirectory(directory), false);
    if (Kinds.current() == SegmentKind.CHRONICLE) {
      ChronicleRuntime.warmUp();
    }
    try (ModelStore store = ModelStore.open(directory)) {
      for (long version = seed << 24; ; version++) {
        String own = key(worker, random.nextInt(KEYS));
        int choice = version == seed << 24 ? 0 : random.nextInt(10);
        try {
          if (choice < 4) {
            System.out.println("put " + own + " " + version);
            Labelled.version(
                own, store.put(own, Labelled.model(own, version, 3 + random.nextInt(3000))));
            System.out.println("done " + segmentOf(catalogs, own));
          } else if (choice < 5) {
            System.out.println("remove " + own);
            store.remove(own);
            System.out.println("done 0");
          } else if (choice < 6) {
            store.put(
                "shared",
                Textures.model("shared", version, 64, random.nextInt(4), random.nextInt(400)));
          } else {
            String other =
                choice < 7 ? "shared" : key(random.nextInt(workers), random.nextInt(KEYS));
            Labelled.version(other, store.get(other));
          }
        } catch (StoreException e) {
          // An overloaded machine may stall the lock's holder; nothing else may fail.
          if (e.reason() != StoreException.Reason.LOCKED) {
            throw e;
          }
          System.out.println("refused");
        }
        // The parent asks for full speed just before a kill, and the rest leaves it the processor.
        if (System.in.available() == 0) {
          LockSupport.parkNanos(20_000_000);
        }
      }
    }
  }

  private static int segmentOf(CurrentCatalog catalogs, String key) {
    Catalog catalog = catalogs.live();
    int slot = catalog.find(Key.hash(Key.encode(key), catalog.id));
    return slot < 0 ? 0 : Location.segment(catalog.location(slot));
  }
}
