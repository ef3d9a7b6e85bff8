package dev.meshcache.internal.codec;

import dev.meshcache.internal.bytes.Arena;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.Slices;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The smallest record for a stream. Each candidate is decoded and compared before it is chosen, and
 * the choice depends on the stream alone, so that equal streams give equal records.
 *
 * @param codec how the record holds the stream
 * @param record little-endian, from 0 to the capacity
 */
public record SmallestRecord(Codec codec, ByteBuffer record) {
  // No encoding of a shorter stream is smaller.
  private static final int MIN_BYTES = 12;
  private static final int MAX_INDICES = Scratch.MAX_BYTES / Integer.BYTES;

  /** Returns null if the plain indices are smallest. */
  public static @Nullable SmallestRecord ofIndices(ByteBuffer plain, int width, Scratch memory) {
    int count = plain.limit() / width;
    if (plain.limit() < MIN_BYTES || count > MAX_INDICES) {
      return null;
    }
    try (Arena arena = new Arena()) {
      IntBuffer indices = arena.ints(count);
      for (int i = 0; i < count; ) {
        for (int end = Slices.end(i, count); i < end; i++) {
          indices.put(i, width == Short.BYTES ? plain.getChar(i * width) : plain.getInt(i * width));
        }
      }
      Map<Codec, ByteBuffer> candidates = new EnumMap<>(Codec.class);
      IndexCodec.encode(indices, arena, candidates);
      return smallest(candidates, plain, width, arena, memory);
    }
  }

  /** Returns null if the plain elements are smallest. */
  public static @Nullable SmallestRecord ofElements(ByteBuffer plain, int stride, Scratch memory) {
    if (plain.limit() < MIN_BYTES) {
      return null;
    }
    try (Arena arena = new Arena()) {
      Map<Codec, ByteBuffer> candidates = new EnumMap<>(Codec.class);
      VertexCodec.encode(arena.copyOf(plain), stride, arena, candidates);
      return smallest(candidates, plain, stride, arena, memory);
    }
  }

  /** Returns null if a texture's plain levels are smallest. */
  public static @Nullable SmallestRecord ofLevels(ByteBuffer plain, Scratch memory) {
    try (Arena arena = new Arena()) {
      return smallest(
          Map.of(Codec.ZSTANDARD, ByteCodec.encode(plain, arena)), plain, 1, arena, memory);
    }
  }

  /** Returns null if an attachment's plain bytes are smallest. */
  public static @Nullable SmallestRecord ofAttachment(ByteBuffer plain, Scratch memory) {
    if (plain.limit() < MIN_BYTES) {
      return null;
    }
    try (Arena arena = new Arena()) {
      return smallest(
          Map.of(Codec.ZSTANDARD, ByteCodec.encodePadded(plain, arena)), plain, 1, arena, memory);
    }
  }

  private static @Nullable SmallestRecord smallest(
      Map<Codec, ByteBuffer> candidates,
      ByteBuffer plain,
      int elementBytes,
      Arena arena,
      Scratch memory) {
    List<Map.Entry<Codec, ByteBuffer>> bySize = new ArrayList<>(candidates.entrySet());
    bySize.sort(Comparator.comparingInt(candidate -> candidate.getValue().limit()));
    ByteBuffer decoded = arena.allocate(plain.limit());
    for (Map.Entry<Codec, ByteBuffer> candidate : bySize) {
      ByteBuffer record = candidate.getValue();
      int size = record.limit();
      if (size > 0
          && size < plain.limit()
          && new EncodedBytes(candidate.getKey(), record, 0, size, plain.limit() / elementBytes)
              .tryDecode(decoded, 0, elementBytes)
          && Slices.equal(decoded, plain)) {
        return new SmallestRecord(
            candidate.getKey(), Slices.copy(record, 0, memory.allocate(size), 0, size));
      }
    }
    return null;
  }
}
