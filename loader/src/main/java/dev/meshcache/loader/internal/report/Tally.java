package dev.meshcache.loader.internal.report;

import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.format.RecordInfo;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Adds up models as a pack and a GPU hold them: equal data once. Thread-safe. */
public final class Tally {
  /**
   * The bytes of one kind of record.
   *
   * @param gpu as {@code stored}, without what an earlier model holds
   */
  public record Sum(long stored, long shared, long decoded, long gpu) {
    static final Sum NONE = new Sum(0, 0, 0, 0);

    public Sum plus(Sum other) {
      return new Sum(
          stored + other.stored, shared + other.shared, decoded + other.decoded, gpu + other.gpu);
    }
  }

  /** An engine reads these itself, as to work out what it uploads for each frame. */
  private static final Set<String> NOT_UPLOADED =
      Set.of(
          RecordInfo.DESCRIPTION,
          RecordInfo.ANIMATION,
          RecordInfo.SKIN,
          RecordInfo.INSTANCES,
          RecordInfo.ATTACHMENT,
          RecordInfo.TREE);

  private final Set<Long> stored = new HashSet<>();
  private final Set<Long> uploaded = new HashSet<>();
  private final Map<String, Sum> total = new TreeMap<>();
  private volatile boolean complete = true;

  /** Adds one model, and returns its sums by kind. */
  public synchronized Map<String, Sum> add(Contents model) {
    Map<String, Sum> sums = new TreeMap<>();
    for (RecordInfo record : model.records()) {
      int bytes = record.storedBytes();
      boolean first =
          record.kind().equals(RecordInfo.DESCRIPTION)
              || stored.add(ContentHash.combine(record.contentId(), bytes));
      boolean stream = !Contents.isImage(record) && !NOT_UPLOADED.contains(record.kind());
      long gpu = stream && uploaded.add(record.contentId()) ? record.decodedBytes() : 0;
      Sum sum = new Sum(first ? bytes : 0, first ? 0 : bytes, record.decodedBytes(), gpu);
      sums.merge(record.kind(), sum, Sum::plus);
    }
    for (MeasuredImage image : model.images()) {
      if (image.gpuBytes() > 0 && uploaded.add(image.contentId())) {
        sums.merge(RecordInfo.IMAGE, new Sum(0, 0, 0, image.gpuBytes()), Sum::plus);
      }
    }
    sums.forEach((kind, sum) -> total.merge(kind, sum, Sum::plus));
    return sums;
  }

  /** Notes a model that could not be made with this tally's options. */
  void markIncomplete() {
    complete = false;
  }

  public boolean isComplete() {
    return complete;
  }

  public synchronized Map<String, Sum> byKind() {
    return new TreeMap<>(total);
  }

  /** Returns the total with this sum in the place of its images. */
  public Sum withImages(Sum images) {
    Map<String, Sum> kinds = byKind();
    kinds.put(RecordInfo.IMAGE, images);
    return sum(kinds);
  }

  public static Sum sum(Map<String, Sum> byKind) {
    return byKind.values().stream().reduce(Sum.NONE, Sum::plus);
  }
}
