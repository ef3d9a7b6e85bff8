package dev.meshcache.loader.internal.transform;

import dev.meshcache.Geometry;
import dev.meshcache.internal.bytes.ContentHash;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Equal for geometries that draw the same vertex numbers alike, whatever their streams. */
final class IndicesKey {
  private static final int HASHED_BYTES = 1024;

  private final List<Object> form;
  private final ByteBuffer indices;

  IndicesKey(Geometry geometry) {
    form =
        List.of(
            geometry.mode(), geometry.isIndexed(), geometry.indexType(), Topology.length(geometry));
    indices = geometry.indexBytes();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IndicesKey that
        && form.equals(that.form)
        && indices.equals(that.indices);
  }

  @Override
  public int hashCode() {
    long start = ContentHash.of(indices, 0, Math.min(indices.limit(), HASHED_BYTES));
    return 31 * form.hashCode() + Long.hashCode(start);
  }
}
