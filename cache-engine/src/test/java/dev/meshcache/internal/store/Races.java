package dev.meshcache.internal.store;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.internal.store.read.MappedSegments;
import dev.meshcache.internal.store.read.Resident;
import dev.meshcache.internal.store.read.StoreReader;
import dev.meshcache.internal.store.write.CatalogWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** jcstress cases for the catalog's publication and the resident table. Unlisted outcomes fail. */
public final class Races {
  private static final int KEYS = 1 << 17;
  private static final AtomicInteger NEXT = new AtomicInteger();
  private static final StoreDirectory DIRECTORY = new StoreDirectory(temporary());
  private static final CurrentCatalog CURRENT = new CurrentCatalog(DIRECTORY, true);
  private static final Catalog CATALOG = install();
  private static final ByteBuffer ENTRY =
      StoredEntry.encode(new byte[0], new EntryData(ByteBuffer.allocate(0), List.of()), new int[0]);

  private Races() {}

  private static Path temporary() {
    try {
      return Files.createTempDirectory(Path.of("."), "races");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Catalog install() {
    try {
      return new CatalogWriter(DIRECTORY, CURRENT, 0).install(Catalog.draft(1, KEYS, 0));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One slot of a real mapped catalog, and three locations that it has never held. */
  static class Fixture {
    final int number = NEXT.incrementAndGet() & Location.MAX_SEGMENT;
    final long hash = number % KEYS + 1;
    final int slot = claim(hash);
    final long first = Location.of(number, 64);
    final long second = Location.of(number, 128);
    final long third = Location.of(number, 192);

    private static synchronized int claim(long hash) {
      return CATALOG.claim(hash);
    }

    StoredEntry entry(long location) {
      return new StoredEntry(ENTRY, 0, location, hash);
    }

    static StoreReader<int[]> reader() {
      return new StoreReader<>(
          CURRENT,
          new MappedSegments(DIRECTORY),
          (entry, old) -> new int[] {Location.offset(((StoredEntry) entry).location)},
          false,
          1 << 20);
    }
  }

  @JCStressTest
  @State
  @Outcome(
      id = {"0, 0", "0, 1", "1, 1"},
      expect = ACCEPTABLE,
      desc = "Whoever sees the slot sees the record.")
  public static class Publication extends Fixture {
    int record;

    @Actor
    public void writer() {
      record = 1;
      CATALOG.publish(slot, first);
    }

    @Actor
    public void reader(II_Result result) {
      result.r1 = CATALOG.location(CATALOG.find(hash)) == first ? 1 : 0;
      result.r2 = record;
    }
  }

  @JCStressTest
  @State
  @Outcome(
      id = {"false, true", "false, false", "true, false"},
      expect = ACCEPTABLE,
      desc = "A replaced entry does not pass for a relocated one.")
  public static class ReplaceAfterRelocation extends Fixture {
    public ReplaceAfterRelocation() {
      CATALOG.publish(slot, first);
    }

    @Actor
    public void writer() {
      CATALOG.relocate(slot, second);
      CATALOG.publish(slot, third);
    }

    @Actor
    public void reader(ZZ_Result result) {
      result.r1 = CATALOG.location(slot) == third;
      result.r2 = CATALOG.holds(slot, first);
    }
  }

  @JCStressTest
  @State
  @Outcome(
      id = "true, true",
      expect = ACCEPTABLE,
      desc = "Both threads get the one resident value.")
  public static class RestoreTwice extends Fixture {
    final StoreReader<int[]> table = reader();
    int[] one;
    int[] other;

    public RestoreTwice() {
      CATALOG.publish(slot, first);
    }

    @Actor
    public void one() {
      one = table.accept("k", CATALOG, slot, entry(first), Lease.FOREVER);
    }

    @Actor
    public void other() {
      other = table.accept("k", CATALOG, slot, entry(first), Lease.FOREVER);
    }

    @Arbiter
    public void afterwards(ZZ_Result result) {
      result.r1 = one == other;
      result.r2 = one == table.resident("k", Lease.FOREVER);
    }
  }

  @JCStressTest
  @State
  @Outcome(
      id = {"64, 128", "128, 128", "0, 128"},
      expect = ACCEPTABLE,
      desc = "A slow restore does not push out a newer value.")
  public static class RestoreAgainstReplace extends Fixture {
    final StoreReader<int[]> table = reader();

    public RestoreAgainstReplace() {
      CATALOG.publish(slot, first);
    }

    @Actor
    public void restore(II_Result result) {
      table.accept("k", CATALOG, slot, entry(first), Lease.FOREVER);
      result.r1 = resident();
    }

    @Actor
    public void replace() {
      CATALOG.publish(slot, second);
      table.accept("k", CATALOG, slot, entry(second), Lease.FOREVER);
    }

    @Arbiter
    public void afterwards(II_Result result) {
      result.r2 = resident();
    }

    private int resident() {
      int[] value = table.hit("k", null);
      return value == null ? 0 : value[0];
    }
  }

  @JCStressTest
  @State
  @Outcome(
      id = {"true, false", "false, false"},
      expect = ACCEPTABLE,
      desc = "A confirmation that raced with a replacement does not outlive it.")
  public static class ConfirmAgainstReplace extends Fixture {
    // The change count has one writer, so this case needs a catalog of its own.
    final Catalog own = Catalog.draft(1, 0, 0);
    final int ownSlot = own.claim(hash);
    final Resident<String> resident;

    public ConfirmAgainstReplace() {
      own.publish(ownSlot, first);
      resident = new Resident<>("old", own, entry(first), ownSlot);
    }

    @Actor
    public void confirm(ZZ_Result result) {
      result.r1 = resident.confirm(own);
    }

    @Actor
    public void replace() {
      own.publish(ownSlot, second);
      own.header.endChange();
    }

    @Arbiter
    public void afterwards(ZZ_Result result) {
      result.r2 = resident.isConfirmed(own);
    }
  }
}
