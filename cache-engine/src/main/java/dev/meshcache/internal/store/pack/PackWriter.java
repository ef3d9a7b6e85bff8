package dev.meshcache.internal.store.pack;

import dev.meshcache.internal.bytes.Checksum;
import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.layout.CatalogHeader;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.Link;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.RecordData;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.SegmentTable.Fill;
import dev.meshcache.internal.store.layout.SegmentTable.Row;
import dev.meshcache.internal.store.layout.SegmentTable.State;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.internal.store.segment.Appender;
import dev.meshcache.internal.store.segment.Put;
import dev.meshcache.internal.store.segment.SegmentFactory;
import dev.meshcache.internal.store.segment.SegmentFile;
import dev.meshcache.internal.store.segment.SegmentShape;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes a store for shipping. Its segments go beside those of the old pack under another store ID,
 * so that one rename of the catalog replaces a whole pack with a whole pack. Runs under the lock.
 */
public final class PackWriter {
  private static final long SEGMENT_BYTES = 1L << 30;

  private final StoreDirectory directory;
  private final SegmentFactory segments;
  private final List<List<Put>> groups = new ArrayList<>();
  private final List<Room> rooms = new ArrayList<>();
  private long contentHash;
  private int entries;

  public PackWriter(StoreDirectory directory, SegmentFactory segments, Map<String, Entry> models) {
    this.directory = directory;
    this.segments = segments;
    // The two kinds lay equal assets out differently, so they must not share an ID.
    this.contentHash = segments.isPlain() ? 1 : 0;
    Map<Long, RecordData> present = new HashMap<>();
    for (Map.Entry<String, Entry> model : new TreeMap<>(models).entrySet()) {
      Put item = new Put(model.getKey(), model.getValue().toData());
      Room alone = item.room;
      try {
        segments.requireStorable(alone, CatalogHeader.UNLIMITED);
      } catch (StoreFailure failure) {
        throw failure.in(model.getKey());
      }
      if (groups.isEmpty() || rooms.get(rooms.size() - 1).bytes() + alone.bytes() > SEGMENT_BYTES) {
        groups.add(new ArrayList<>());
        rooms.add(Room.NONE);
        present.clear();
      }
      add(item, present);
    }
  }

  private void add(Put item, Map<Long, RecordData> present) {
    Room room = Room.ofValue(StoredEntry.size(item.key, item.data));
    for (RecordData record : item.data.records()) {
      RecordData twin = present.putIfAbsent(record.hash(), record);
      if (twin == null || !Slices.equal(twin.bytes(), record.bytes())) {
        room = room.plus(Room.ofValue(record.length()));
      }
    }
    int last = groups.size() - 1;
    groups.get(last).add(item);
    rooms.set(last, rooms.get(last).plus(room));
    ByteBuffer document = item.data.document();
    contentHash =
        ContentHash.combine(
            ContentHash.of(item.key, contentHash), Checksum.of(document, 0, document.limit()));
    for (Link link : item.data.links()) {
      contentHash = ContentHash.combine(contentHash, link.hash());
    }
    entries++;
  }

  /** Writes the segments, and returns the catalog that lists them. */
  public Catalog write(Catalog old) throws IOException {
    // In a new folder equal assets give equal files. In any other, a reader may still map a
    // segment of any earlier pack, whose name must not come back.
    long id = directory.hasHadSegments() ? Catalog.randomId() : contentHash;
    Catalog draft = Catalog.draft(id, entries, groups.size());
    draft.header.budget(CatalogHeader.UNLIMITED);
    draft.header.nextSegment(groups.size() + 1);
    try {
      for (int i = 0; i < groups.size(); i++) {
        writeSegment(draft, i + 1, groups.get(i), segments.exactly(rooms.get(i)));
      }
    } catch (IOException | RuntimeException e) {
      directory.deleteUnlisted(old.id, old.segments);
      throw e;
    }
    return draft;
  }

  private void writeSegment(Catalog draft, int number, List<Put> items, SegmentShape shape)
      throws IOException {
    Path path = directory.segment(draft.id, number);
    SegmentFile file = segments.create(path, shape);
    try {
      Appender appender = new Appender(file);
      for (Put item : items) {
        long location = Location.of(number, appender.append(item));
        int slot = draft.claim(Key.hash(item.key, draft.id));
        draft.publish(slot, location);
        if (item.data.texture()) {
          draft.markTexture(slot);
        }
      }
      Fill fill = file.sealForPack();
      draft.segments.put(new Row(number, Files.size(path), State.CLEAN, fill));
      file.force();
    } finally {
      file.close();
    }
  }
}
