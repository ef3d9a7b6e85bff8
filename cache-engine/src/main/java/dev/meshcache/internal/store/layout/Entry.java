package dev.meshcache.internal.store.layout;

import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.bytes.SharedMapping;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is stored under a key, ready to read: a document and its records. Its buffers are direct,
 * read-only, little-endian and shared, so they are only read at absolute positions.
 */
public interface Entry {
  /** Returns the mapping that must be held while the buffers are read, if there is one. */
  @Nullable SharedMapping mapping();

  ByteBuffer documentBuffer();

  int documentOffset();

  int documentLength();

  int recordCount();

  ByteBuffer recordBuffer(int index);

  int recordOffset(int index);

  int recordLength(int index);

  /** Returns the CRC32C that the record had when it was written. */
  int recordCrc(int index);

  /** Returns whether this is a texture, which is no model and is found only through links. */
  boolean isTexture();

  /** Returns whether the document has the sections for attachments and ray trees. */
  boolean hasDerivedData();

  List<Link> links();

  /** Has a lease hold this entry and its textures. Returns false if one has been unmapped. */
  default boolean holdFor(Lease lease) {
    boolean held = lease.hold(mapping());
    for (int i = 0; held && i < links().size(); i++) {
      Entry target = links().get(i).target();
      held = target == null || lease.hold(target.mapping());
    }
    return held;
  }

  /** Returns the targets of the links by key, for an entry whose links have been looked up. */
  default Map<String, Entry> textures() {
    Map<String, Entry> textures = new LinkedHashMap<>();
    links().forEach(link -> textures.put(link.key(), Objects.requireNonNull(link.target())));
    return textures;
  }

  /** Returns the links as they are stored: no bytes if there is none. */
  default ByteBuffer linkBytes() {
    ByteBuffer bytes = ByteBuffer.allocate(LinkTable.size(links())).order(ByteOrder.LITTLE_ENDIAN);
    LinkTable.write(links(), bytes);
    return bytes.flip();
  }

  /** The document holds a hash of each record, so this covers the whole entry but its links. */
  default long documentHash() {
    return ContentHash.of(documentBuffer(), documentOffset(), documentLength());
  }

  /** Returns the same bytes, ready to be written elsewhere. Hashes every record. */
  default EntryData toData() {
    List<RecordData> records = new ArrayList<>(recordCount());
    for (int i = 0; i < recordCount(); i++) {
      ByteBuffer bytes =
          recordBuffer(i).slice(recordOffset(i), recordLength(i)).order(ByteOrder.LITTLE_ENDIAN);
      records.add(new RecordData(bytes, ContentHash.of(bytes, 0, bytes.capacity()), recordCrc(i)));
    }
    return new EntryData(
        documentBuffer().slice(documentOffset(), documentLength()),
        records,
        links(),
        isTexture(),
        hasDerivedData());
  }
}
