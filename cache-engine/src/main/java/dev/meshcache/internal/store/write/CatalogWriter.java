package dev.meshcache.internal.store.write;

import dev.meshcache.internal.bytes.OwnedBuffer;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.CatalogHeader;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.SegmentTable.Fill;
import dev.meshcache.internal.store.layout.SegmentTable.Row;
import dev.meshcache.internal.store.layout.SegmentTable.State;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.Words;
import dev.meshcache.internal.store.segment.PlainSegmentFactory;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gives a writer the catalog under the write lock, and replaces one generation with the next.
 *
 * <p>A new generation is written whole and renamed into place. Nobody changes it until the old one
 * is emptied, so a reader of the old one never sees a stale entry. If the writer dies in between,
 * the flags in both headers make the next one finish the job.
 */
public final class CatalogWriter {
  public interface Change<R> {
    R apply(Catalog catalog) throws IOException;
  }

  private static final int WRITE_BYTES = 1 << 16;

  private final StoreDirectory directory;
  private final CurrentCatalog catalogs;
  private final WriteLock lock;
  private final long firstBudget;
  private @Nullable Catalog rowsChecked;
  private int comingEntries;

  /** {@code firstBudget} is for a catalog that has to be created, or 0 for the default. */
  public CatalogWriter(StoreDirectory directory, CurrentCatalog catalogs, long firstBudget) {
    this.firstBudget = firstBudget > 0 ? firstBudget : CatalogHeader.DEFAULT_BUDGET;
    this.directory = directory;
    this.catalogs = catalogs;
    this.lock = new WriteLock(directory);
  }

  /** Runs a change under the lock, on a catalog that is created or recovered first if need be. */
  <R> R locked(Change<R> change) throws IOException {
    lock.lock();
    // No draft outlives its change.
    ScratchJob scratch = ScratchJob.open();
    try (scratch) {
      CrashPoints.reach("locked");
      return change.apply(writableCatalog());
    } finally {
      try {
        endChange();
      } finally {
        lock.unlock();
      }
    }
  }

  /** Says how many entries a catalog that has to be created should take without growing. */
  void expect(int entries) {
    comingEntries = entries;
  }

  private void endChange() {
    Catalog catalog = catalogs.get();
    if (catalog != null && catalog.isWritable() && !catalog.header.moving()) {
      catalog.header.endChange();
    }
  }

  private Catalog writableCatalog() throws IOException {
    Catalog catalog = catalogs.checked();
    if (catalog == null) {
      StoreFailure problem = catalogs.problem();
      if (problem.reason() == StoreFailure.Reason.LATER_VERSION || problem.isOfMachine()) {
        throw problem;
      }
      return startAfresh(firstBudget);
    }
    if (!catalog.isWritable()) {
      throw new StoreFailure(
          StoreFailure.Reason.READ_ONLY,
          directory.catalog(catalog.generation) + " cannot be written");
    }
    if (catalog != rowsChecked) {
      relistAfterDamage(catalog);
      rowsChecked = catalog;
    }
    if (catalog.header.moving() || catalog.header.pending()) {
      settle(catalog);
    }
    return catalog.header.nextSegment() > Location.MAX_SEGMENT
        ? startAfresh(catalog.header.budget())
        : catalog;
  }

  /** A damaged row lists nothing, so its segment would be deleted with all its sound models. */
  private void relistAfterDamage(Catalog catalog) {
    if (catalog.segments.freeDamagedRows() == 0) {
      return;
    }
    for (int number : directory.segmentNumbers(catalog.id)) {
      File file = directory.segment(catalog.id, number).toFile();
      long bytes = file.length();
      if (number < catalog.header.nextSegment()
          && bytes <= Integer.MAX_VALUE
          && catalog.segments.find(number, -1) < 0
          && !catalog.segments.isFull()) {
        catalog.segments.put(
            new Row(number, bytes, State.ABANDONED, Fill.empty(PlainSegmentFactory.isPlain(file))));
      }
    }
  }

  /** A new ID keeps readers from taking the old segments for the new ones of the same number. */
  private Catalog startAfresh(long budget) throws IOException {
    // The names of lost catalogs are unknown, and may still be mapped. The clock is past them all.
    boolean first = !catalogs.everFound() && !directory.hasHadSegments();
    return install(
        Catalog.working(Catalog.randomId(), budget, comingEntries, 0),
        first ? 1 : TimeUnit.MILLISECONDS.toMicros(System.currentTimeMillis()));
  }

  /** Makes a draft the store's catalog, and deletes the segments that it does not list. */
  public Catalog install(Catalog draft) throws IOException {
    return install(draft, 1);
  }

  private Catalog install(Catalog draft, long leastGeneration) throws IOException {
    List<Long> generations = directory.generations();
    long generation =
        Math.max(
            leastGeneration,
            generations.isEmpty() ? 1 : generations.get(generations.size() - 1) + 1);
    // A first catalog is empty, so a power cut that takes it takes nothing.
    boolean durable = !generations.isEmpty();
    try {
      write(draft.bytes(), directory.catalogDraft(), durable);
    } catch (IOException e) {
      Files.deleteIfExists(directory.catalogDraft());
      throw e;
    }
    CrashPoints.reach("catalog drafted");
    Catalog old = catalogs.get();
    if (old != null && old.isWritable()) {
      old.header.moving(true);
    }
    CrashPoints.reach("catalog moving");
    Files.move(
        directory.catalogDraft(), directory.catalog(generation), StandardCopyOption.ATOMIC_MOVE);
    if (durable) {
      forceDirectory();
    }
    CrashPoints.reach("catalog renamed");
    Catalog catalog = catalogs.refresh();
    if (catalog == null) {
      throw catalogs.problem();
    }
    settle(catalog);
    return catalog;
  }

  /** Uses no channel, which an interrupt would close. */
  private static void write(ByteBuffer bytes, Path file, boolean durable) throws IOException {
    // A dead writer may have left a draft, and a copy made with hard links may share it.
    Files.deleteIfExists(file);
    Files.createFile(file);
    try (FileOutputStream out = new FileOutputStream(file.toFile())) {
      byte[] piece = new byte[Math.min(WRITE_BYTES, bytes.capacity())];
      for (int done = 0; done < bytes.capacity(); done += piece.length) {
        int length = Math.min(piece.length, bytes.capacity() - done);
        bytes.get(done, piece, 0, length);
        out.write(piece, 0, length);
      }
    }
    if (durable) {
      force(file, StandardOpenOption.WRITE);
    }
  }

  private void forceDirectory() throws IOException {
    // Windows cannot open a directory, and journals a rename itself.
    if (File.separatorChar == '/') {
      force(directory.root, StandardOpenOption.READ);
    }
  }

  private static void force(Path path, StandardOpenOption access) throws IOException {
    Background.call(
        "force",
        () -> {
          try (FileChannel channel = FileChannel.open(path, access)) {
            channel.force(true);
            return true;
          }
        });
  }

  private void settle(Catalog newest) throws IOException {
    for (Path file : directory.catalogsBefore(newest.generation)) {
      retire(file);
    }
    directory.deleteUnlisted(newest.id, newest.segments);
    CrashPoints.reach("catalog swept");
    newest.header.moving(false);
    newest.header.pending(false);
  }

  /** Empties an old generation, sound or not, so that the processes that map it move on. */
  private static void retire(Path file) throws IOException {
    try (OwnedBuffer mapping = OwnedBuffer.map(file, true)) {
      empty(mapping.bytes());
    } catch (IOException e) {
      // One that an earlier change emptied may be deleted at any time.
      if (Files.exists(file)) {
        throw e;
      }
    }
    CrashPoints.reach("catalog emptied");
    // If this is refused, CurrentCatalog tries again.
    file.toFile().delete();
  }

  private static void empty(ByteBuffer bytes) {
    if (bytes.capacity() < CatalogHeader.BYTES) {
      return;
    }
    CatalogHeader header = new CatalogHeader(bytes);
    header.moving(true);
    // Should it outlive its successor, the next writer must start afresh, and repeat no number.
    header.nextSegment(Location.MAX_SEGMENT + 1);
    for (int at = CatalogHeader.BYTES; at <= bytes.capacity() - Long.BYTES; at += Long.BYTES) {
      if (bytes.getLong(at) != 0) {
        Words.release(bytes, at, 0);
      }
    }
  }

  void close() throws IOException {
    lock.close();
  }
}
