package dev.meshcache.internal.format;

import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.store.layout.FormatVersion;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The fixed start of a geometry, before its {@link GeometryItem}.
 *
 * <pre>
 *  0  u8   format version
 *  1  u8   flags: 1 = 32-bit indices, 2 = indexed
 *  2  u8   primitive mode, as in glTF
 *  3  u8   zero
 *  4  u32  vertex count
 *  8  u32  index count
 * 12  u32  the record that holds the indices; 0 without any
 * 16  u64  content ID
 * </pre>
 */
public record GeometryHeader(
    int flags, int mode, int vertexCount, int indexCount, RecordView indices) {
  public static final int WIDE_INDICES = 1;
  public static final int INDEXED = 2;
  static final int BYTES = 24;

  private static final int FLAGS_OFFSET = 1;
  private static final int MODE_OFFSET = 2;
  private static final int VERTEX_COUNT_OFFSET = 4;
  private static final int INDEX_COUNT_OFFSET = 8;
  private static final int INDEX_RECORD_OFFSET = 12;
  private static final int CONTENT_ID_OFFSET = 16;

  /** Writes the header and the item after it, and returns the geometry's position. */
  public int write(DocumentWriter out, GeometryItem item) {
    int position = out.position();
    int record = (flags & INDEXED) == 0 ? 0 : out.records().addIndices(indices, indexBytes(flags));
    out.u8(FormatVersion.CURRENT).u8(flags).u8(mode).u8(0);
    out.i32(vertexCount)
        .i32(indexCount)
        .i32(record)
        .i64(contentId(item.attributes(), item.morphTargets()));
    item.write(out);
    return position;
  }

  /** Reads the header, having checked the version: before version 4 it held no index width. */
  public static GeometryHeader read(Document document, int position) {
    ByteBuffer bytes = document.bytes();
    int at = document.offsetOf(position);
    if (bytes.get(at) != FormatVersion.CURRENT) {
      throw new IllegalArgumentException("geometry header of version " + bytes.get(at));
    }
    int flags = bytes.get(at + FLAGS_OFFSET);
    int indexCount = bytes.getInt(at + INDEX_COUNT_OFFSET);
    RecordView indices =
        (flags & INDEXED) == 0
            ? RecordView.EMPTY
            : document.record(bytes.getInt(at + INDEX_RECORD_OFFSET));
    if ((long) indexCount * indexBytes(flags) != indices.length()) {
      throw new IllegalArgumentException(
          indexCount
              + " UINT"
              + indexBytes(flags) * Byte.SIZE
              + " indices do not fill "
              + indices.length()
              + " bytes");
    }
    return new GeometryHeader(
        flags,
        bytes.get(at + MODE_OFFSET),
        bytes.getInt(at + VERTEX_COUNT_OFFSET),
        indexCount,
        indices);
  }

  public static long readContentId(Document document, int position) {
    return document.bytes().getLong(document.offsetOf(position) + CONTENT_ID_OFFSET);
  }

  /** Hashes what a geometry with this header draws, however its streams are stored. */
  public long contentId(List<AttributeItem> attributes, List<List<AttributeItem>> morphTargets) {
    long id = ContentHash.combine(ContentHash.combine(flags, mode), indices.contentId());
    id = ContentHash.combine(id, AttributeItem.contentId(attributes));
    for (List<AttributeItem> target : morphTargets) {
      id = ContentHash.combine(id, AttributeItem.contentId(target));
    }
    return id;
  }

  private static int indexBytes(int flags) {
    return (flags & WIDE_INDICES) != 0 ? Integer.BYTES : Short.BYTES;
  }
}
