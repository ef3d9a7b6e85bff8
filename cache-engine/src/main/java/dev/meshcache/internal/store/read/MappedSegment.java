package dev.meshcache.internal.store.read;

import dev.meshcache.internal.bytes.SharedMapping;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.SegmentTable;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A reader's view of a segment file. It never goes through Chronicle. */
public final class MappedSegment {
  /** Windows refuses to cut a mapped file short. */
  private static final boolean WINDOWS = File.separatorChar == '\\';

  /** One cold restore may be all that a program wants. Two suggest a level. */
  private static final int COLD_RESTORES_FOR_READ_AHEAD = 2;

  /** A first touch that takes longer has waited for a disk. */
  private static final long DISK_NANOS = 150_000;

  final long storeId;
  final int number;
  final SharedMapping mapping;

  private final ByteBuffer bytes;
  private final File file;
  private final CheckedRecords checked = new CheckedRecords();
  private volatile @Nullable RandomAccessFile descriptor;
  private volatile boolean mayOpen;
  // Only hints, so races are harmless.
  private int row = -1;
  private long restores;
  private long nextProbe;
  private int coldRestores;

  @SuppressWarnings("UnusedVariable")
  private byte touched;

  /** With {@code mayOpen}, it may hold a descriptor of the file until it is closed. */
  static MappedSegment of(Path path, long storeId, int number, boolean mayOpen) {
    return new MappedSegment(path, map(path, true), storeId, number, mayOpen);
  }

  static MappedSegment neverHandedOut(Path path, long storeId, int number) {
    return new MappedSegment(path, map(path, false), storeId, number, false);
  }

  private MappedSegment(
      Path path, SharedMapping mapping, long storeId, int number, boolean mayOpen) {
    this.mayOpen = mayOpen;
    this.storeId = storeId;
    this.number = number;
    this.file = path.toFile();
    this.mapping = mapping;
    this.bytes = mapping.bytes;
  }

  private static SharedMapping map(Path path, boolean forUsers) {
    try {
      return forUsers ? SharedMapping.of(path) : SharedMapping.neverHandedOut(path);
    } catch (NoSuchFileException e) {
      throw StoreFailure.damaged(path + ": the segment is missing");
    } catch (IOException e) {
      throw StoreFailure.of(path, e);
    }
  }

  boolean isListed(Catalog catalog) {
    return catalog.id == storeId && findRow(catalog) >= 0;
  }

  boolean isClean(Catalog catalog) {
    int found = findRow(catalog);
    return found >= 0 && catalog.segments.stateAt(found) == SegmentTable.State.CLEAN;
  }

  private int findRow(Catalog catalog) {
    int hint = row;
    int found = catalog.segments.find(number, hint);
    if (found != hint) {
      row = found;
    }
    return found;
  }

  /** A checksum over pages that the file no longer has would kill the JVM. One system call. */
  boolean wasCutShort() {
    return file.length() < bytes.capacity() && file.isFile() && file.length() < bytes.capacity();
  }

  /** Like {@link #wasCutShort}, but asks a descriptor, which spares the walk along the path. */
  boolean hasLostPages() {
    if (WINDOWS) {
      return false;
    }
    RandomAccessFile open = descriptor;
    try {
      open = open == null && mayOpen ? open() : open;
      return open == null ? wasCutShort() : open.length() < bytes.capacity();
    } catch (IOException closedOrDeleted) {
      return wasCutShort();
    }
  }

  private synchronized @Nullable RandomAccessFile open() throws IOException {
    if (mayOpen) {
      mayOpen = false;
      descriptor = new RandomAccessFile(file, "r");
    }
    return descriptor;
  }

  /** Gives up the descriptor. The mapping stays usable. */
  synchronized void close() {
    mayOpen = false;
    RandomAccessFile open = descriptor;
    descriptor = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException ignored) {
      // Nothing was written through it.
    }
  }

  /**
   * Returns an entry for a restore: as {@link #entry} does, but a shared record is checked once,
   * and a segment that is not in memory is read ahead.
   */
  StoredEntry restore(Catalog catalog, long location, long keyHash, boolean whole) {
    int at = Location.offset(location);
    if (coldRestores < COLD_RESTORES_FOR_READ_AHEAD && restores++ >= nextProbe) {
      readAheadIfCold(catalog, at);
    }
    try {
      StoredEntry entry = new StoredEntry(mapping, at, location, keyHash);
      if (whole) {
        entry.checkBody();
        checked.check(entry, at);
      }
      return entry;
    } catch (StoreFailure failure) {
      forgetChecks();
      throw failure.in(file);
    }
  }

  private void readAheadIfCold(Catalog catalog, int at) {
    boolean cold = at < bytes.capacity() && !isInMemory(at);
    // Asking is a system call, so a segment that seems to be in memory is asked ever more rarely.
    nextProbe = cold ? restores : restores * 4;
    if (cold && ++coldRestores == COLD_RESTORES_FOR_READ_AHEAD) {
      int found = findRow(catalog);
      SegmentTable.Row listed = found < 0 ? null : catalog.segments.get(found);
      if (listed != null) {
        ReadAhead.start(file.toPath(), bytes.capacity() - listed.fill().freeBytes());
      }
    }
  }

  /**
   * Linux tells only those who may write to a file, which rules out an installed pack, and Windows
   * tells nobody.
   */
  private boolean isInMemory(int at) {
    if (WINDOWS || !file.canWrite()) {
      long start = System.nanoTime();
      // The result is kept so that the compiler keeps the read.
      touched = bytes.get(at);
      return System.nanoTime() - start < DISK_NANOS;
    }
    try {
      return ((MappedByteBuffer) bytes).slice(at, 1).isLoaded();
    } catch (Exception cannotTell) {
      // Where the system call is missing, the JDK throws an IOException that it does not declare.
      return true;
    }
  }

  /** Has restores read every record again, because damage was found. */
  void forgetChecks() {
    checked.clear();
  }

  /** Returns the entry at a location, with its head checked, and all of it if {@code whole}. */
  public StoredEntry entry(long location, long keyHash, boolean whole) {
    try {
      StoredEntry entry = new StoredEntry(mapping, Location.offset(location), location, keyHash);
      if (whole) {
        entry.checkAll();
      }
      return entry;
    } catch (StoreFailure failure) {
      throw failure.in(file);
    }
  }
}
