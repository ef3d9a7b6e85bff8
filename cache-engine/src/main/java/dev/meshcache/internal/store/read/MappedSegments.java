package dev.meshcache.internal.store.read;

import dev.meshcache.internal.bytes.Cleaners;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.bytes.SharedMapping;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.layout.StoreDirectory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The segments that this process has mapped, and the retired ones that buffers still pin. */
public final class MappedSegments {
  /** The most descriptors that a store's readers hold. */
  private static final int MAX_DESCRIPTORS = 32;

  private final StoreDirectory directory;
  private final ConcurrentHashMap<Integer, MappedSegment> mapped = new ConcurrentHashMap<>();
  private final List<SharedMapping.Watch> retired = new ArrayList<>();

  public MappedSegments(StoreDirectory directory) {
    this.directory = directory;
  }

  /** Returns a segment's mapping, held by the lease. */
  public MappedSegment get(long storeId, int number, Lease lease) {
    MappedSegment known = mapped.get(number);
    return known != null && known.storeId == storeId && lease.hold(known.mapping)
        ? known
        : map(storeId, number, known, lease);
  }

  /** Like {@link #get}, and the file is known to be as long as the mapping. */
  MappedSegment intact(long storeId, int number, Lease lease) {
    MappedSegment known = mapped.get(number);
    return known != null
            && known.storeId == storeId
            && !known.hasLostPages()
            && lease.hold(known.mapping)
        ? known
        : map(storeId, number, known, lease);
  }

  /** Like {@link #intact}, for a job that makes no model for a user or for the resident table. */
  public MappedSegment inspect(long storeId, int number, Lease lease) {
    MappedSegment known = mapped.get(number);
    if (known != null
        && known.storeId == storeId
        && !known.wasCutShort()
        && lease.hold(known.mapping)) {
      return known;
    }
    if (Cleaners.available()) {
      return map(storeId, number, known, lease);
    }
    MappedSegment own =
        MappedSegment.neverHandedOut(directory.segment(storeId, number), storeId, number);
    lease.hold(own.mapping);
    own.mapping.retire();
    return own;
  }

  private MappedSegment map(long storeId, int number, @Nullable MappedSegment known, Lease lease) {
    MappedSegment fresh =
        MappedSegment.of(
            directory.segment(storeId, number), storeId, number, mapped.size() < MAX_DESCRIPTORS);
    if (known != null) {
      retire(known);
    }
    try (Lease meanwhile = new Lease()) {
      meanwhile.hold(fresh.mapping);
      MappedSegment first = mapped.putIfAbsent(number, fresh);
      if (first != null) {
        fresh.close();
        fresh.mapping.retire();
        if (first.storeId == storeId && lease.hold(first.mapping)) {
          return first;
        }
      }
      lease.hold(fresh.mapping);
      return fresh;
    }
  }

  /** Returns the mappings whose segments the catalog no longer lists. */
  List<MappedSegment> unlisted(@Nullable Catalog catalog) {
    List<MappedSegment> unlisted = new ArrayList<>();
    for (MappedSegment segment : mapped.values()) {
      if (catalog == null || !segment.isListed(catalog)) {
        unlisted.add(segment);
      }
    }
    return unlisted;
  }

  /**
   * Lets go of a mapping. It ends with its last lease, or if it was handed out, when the last
   * buffer that points into it is collected.
   */
  void retire(MappedSegment segment) {
    if (mapped.remove(segment.number, segment)) {
      segment.close();
      segment.mapping.retire();
      add(segment.mapping.watch());
    }
  }

  private synchronized void add(SharedMapping.Watch mapping) {
    retired.add(mapping);
  }

  /** Returns the size of the retired mappings that wait for a collection. */
  synchronized long pinnedBytes() {
    long total = 0;
    retired.removeIf(SharedMapping.Watch::isUnmapped);
    for (SharedMapping.Watch mapping : retired) {
      total += mapping.pinnedBytes();
    }
    return total;
  }

  /** Also counts those that the next sweeps will retire. */
  long pinnedBytes(@Nullable Catalog catalog) {
    long total = pinnedBytes();
    for (MappedSegment segment : unlisted(catalog)) {
      total += segment.mapping.watch().pinnedBytes();
    }
    return total;
  }

  void forgetChecks() {
    for (MappedSegment segment : mapped.values()) {
      segment.forgetChecks();
    }
  }

  void close() {
    for (MappedSegment segment : mapped.values()) {
      retire(segment);
    }
  }
}
