package dev.meshcache.internal.store.read;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.layout.StoreDirectory;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The segments that this process has mapped, and the retired ones that buffers still pin. */
public final class MappedSegments {
  /** The most descriptors that a store's readers hold. */
  private static final int MAX_DESCRIPTORS = 32;

  private final StoreDirectory directory;
  private final ConcurrentHashMap<Integer, MappedSegment> mapped = new ConcurrentHashMap<>();
  private final Queue<WeakReference<ByteBuffer>> retired = new ArrayDeque<>();

  public MappedSegments(StoreDirectory directory) {
    this.directory = directory;
  }

  /** Returns a segment's mapping. With {@code measure}, the file is known to be as long as it. */
  public MappedSegment get(long storeId, int number, boolean measure) {
    MappedSegment known = mapped.get(number);
    if (known != null && known.storeId == storeId && !(measure && known.wasCutShort())) {
      return known;
    }
    return map(storeId, number, known);
  }

  /** Like {@link #get} with {@code measure}, and cheaper for a segment that is asked for often. */
  MappedSegment intact(long storeId, int number) {
    MappedSegment known = mapped.get(number);
    return known != null && known.storeId == storeId && !known.hasLostPages()
        ? known
        : map(storeId, number, known);
  }

  private MappedSegment map(long storeId, int number, @Nullable MappedSegment known) {
    MappedSegment fresh =
        new MappedSegment(
            directory.segment(storeId, number), storeId, number, mapped.size() < MAX_DESCRIPTORS);
    if (known != null) {
      mapped.replace(number, known, fresh);
      known.close();
      return fresh;
    }
    MappedSegment first = mapped.putIfAbsent(number, fresh);
    return first != null && first.storeId == storeId ? first : fresh;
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

  /** Lets go of a mapping. It ends when the last buffer that points into it is collected. */
  synchronized void retire(MappedSegment segment) {
    if (mapped.remove(segment.number, segment)) {
      segment.close();
      retired.add(new WeakReference<>(segment.bytes));
    }
  }

  synchronized long pinnedBytes() {
    long total = 0;
    for (Iterator<WeakReference<ByteBuffer>> all = retired.iterator(); all.hasNext(); ) {
      ByteBuffer bytes = all.next().get();
      if (bytes == null) {
        all.remove();
      } else {
        total += bytes.capacity();
      }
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
      segment.close();
    }
    mapped.clear();
  }
}
