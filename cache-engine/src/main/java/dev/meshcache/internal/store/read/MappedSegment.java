package dev.meshcache.internal.store.read;

import dev.meshcache.internal.bytes.Mappings;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.SegmentTable;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A reader's view of a segment file. It never goes through Chronicle, and is never unmapped. */
public final class MappedSegment {
  final long storeId;
  final int number;
  final ByteBuffer bytes;

  private final File file;
  // Only a hint, so races are harmless.
  private int row = -1;

  MappedSegment(Path path, long storeId, int number) {
    this.storeId = storeId;
    this.number = number;
    this.file = path.toFile();
    try {
      this.bytes = Mappings.map(path, false);
    } catch (NoSuchFileException e) {
      throw StoreFailure.damaged(path + ": the segment is missing");
    } catch (IOException e) {
      throw StoreFailure.io(path, e);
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

  /** Returns the entry at a location, with its head checked, and all of it if {@code whole}. */
  public StoredEntry entry(long location, long keyHash, boolean whole) {
    try {
      StoredEntry entry = new StoredEntry(bytes, Location.offset(location), location, keyHash);
      if (whole) {
        entry.checkAll();
      }
      return entry;
    } catch (StoreFailure failure) {
      throw failure.in(file);
    }
  }
}
