package dev.meshcache.internal.format;

import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.codec.SmallestRecord;
import dev.meshcache.internal.store.layout.RecordData;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Collects the distinct records of a model that is being encoded, and compresses those it should.
 */
final class RecordTable {
  private static final int PLAIN = 0;
  private static final int INDICES = 1;
  private static final int ELEMENTS = 2;
  private static final int LEVELS = 3;
  private static final int ATTACHMENT = 4;
  private static final AtomicBoolean WARNED = new AtomicBoolean();

  /** A record, what to compress it as, and the size of its elements unless that is PLAIN. */
  private record Pending(RecordView record, int kind, int elementBytes) {
    boolean storedLike(Pending other) {
      return kind == other.kind && elementBytes == other.elementBytes;
    }
  }

  private final boolean compressIndices;
  private final boolean compressElements;
  private final Scratch scratch;
  private final List<Pending> items = new ArrayList<>();
  private final Map<Long, Integer> byContent = new HashMap<>();
  private final IdentityHashMap<RecordView, Integer> byIdentity = new IdentityHashMap<>(8);

  RecordTable(boolean compressIndices, boolean compressElements, Scratch scratch) {
    this.compressIndices = compressIndices;
    this.compressElements = compressElements;
    this.scratch = scratch;
  }

  int addIndices(RecordView record, int indexBytes) {
    return compressIndices ? add(new Pending(record, INDICES, indexBytes)) : addPlain(record);
  }

  int add(AttributeItem attribute) {
    return addElements(attribute.record(), attribute.stride());
  }

  int addElements(RecordView record, int stride) {
    return compressElements ? add(new Pending(record, ELEMENTS, stride)) : addPlain(record);
  }

  int addLevels(RecordView record) {
    return compressElements ? add(new Pending(record, LEVELS, 1)) : addPlain(record);
  }

  int addAttachment(RecordView record) {
    return compressElements ? add(new Pending(record, ATTACHMENT, 1)) : addPlain(record);
  }

  /** Adds bytes that are never compressed. */
  int addPlain(RecordView record) {
    return add(new Pending(record, PLAIN, 0));
  }

  private int add(Pending item) {
    Integer known = byIdentity.get(item.record());
    if (known == null || !items.get(known).storedLike(item)) {
      known = addContent(item);
      byIdentity.put(item.record(), known);
    }
    return known;
  }

  private int addContent(Pending item) {
    long key =
        item.record().contentId() + (item.kind() == INDICES ? -1 : 1) * (long) item.elementBytes();
    Integer twin = byContent.putIfAbsent(key, items.size());
    if (twin != null
        && items.get(twin).storedLike(item)
        && Slices.equal(items.get(twin).record().view(), item.record().view())) {
      return twin;
    }
    items.add(item);
    return items.size() - 1;
  }

  /** Writes the record section, and returns the bytes that it describes. */
  List<RecordData> write(DocumentWriter out) {
    out.i32(items.size());
    List<RecordData> records = new ArrayList<>(items.size());
    for (Pending item : items) {
      RecordView record = item.record();
      SmallestRecord encoding = item.kind() == PLAIN ? null : encode(item);
      if (encoding == null) {
        Document.writeRecordItem(out, record, Document.RAW, 0);
        records.add(RecordData.of(record.view(), record.contentId()));
      } else {
        ByteBuffer encoded = encoding.record();
        Document.writeRecordItem(out, record, encoding.codec().ordinal(), item.elementBytes());
        records.add(RecordData.of(encoded, ContentHash.of(encoded, 0, encoded.capacity())));
      }
    }
    return records;
  }

  private @Nullable SmallestRecord encode(Pending item) {
    try {
      ByteBuffer plain = item.record().view();
      return switch (item.kind()) {
        case INDICES -> SmallestRecord.ofIndices(plain, item.elementBytes(), scratch);
        case ELEMENTS -> SmallestRecord.ofElements(plain, item.elementBytes(), scratch);
        case LEVELS -> SmallestRecord.ofLevels(plain, scratch);
        default -> SmallestRecord.ofAttachment(plain, scratch);
      };
    } catch (LinkageError missing) {
      if (!WARNED.getAndSet(true)) {
        System.getLogger("dev.meshcache")
            .log(
                System.Logger.Level.WARNING,
                "streams stay uncompressed, as "
                    + (item.elementBytes() == 1 ? "Zstandard" : "meshoptimizer")
                    + " could not be loaded: "
                    + missing);
      }
      return null;
    }
  }
}
