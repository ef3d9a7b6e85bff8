package dev.meshcache.loader.internal.report;

import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.format.RecordInfo;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Adds up records as a pack holds them: equal ones once. Thread-safe. */
public final class Tally {
  /** The bytes of one kind of record. */
  public record Sum(long stored, long shared, long decoded) {
    private Sum plus(Sum other) {
      return new Sum(stored + other.stored, shared + other.shared, decoded + other.decoded);
    }
  }

  private final Set<Long> seen = new HashSet<>();
  private final Map<String, Sum> total = new TreeMap<>();

  /** Adds one model's records, and returns their sums by kind. */
  public synchronized Map<String, Sum> add(List<RecordInfo> records) {
    Map<String, Sum> sums = new TreeMap<>();
    for (RecordInfo record : records) {
      int bytes = record.storedBytes();
      boolean first =
          record.kind().equals(RecordInfo.DESCRIPTION)
              || seen.add(ContentHash.combine(record.contentId(), bytes));
      Sum sum = new Sum(first ? bytes : 0, first ? 0 : bytes, record.decodedBytes());
      sums.merge(record.kind(), sum, Sum::plus);
      total.merge(record.kind(), sum, Sum::plus);
    }
    return sums;
  }

  public synchronized Map<String, Sum> byKind() {
    return new TreeMap<>(total);
  }

  public static Sum sum(Map<String, Sum> byKind) {
    return byKind.values().stream().reduce(new Sum(0, 0, 0), Sum::plus);
  }
}
