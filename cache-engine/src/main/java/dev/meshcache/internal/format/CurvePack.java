package dev.meshcache.internal.format;

import dev.meshcache.internal.bytes.Slices;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Packs the distinct small curves of one animation into one record per stride. A character has
 * thousands of curves of a few keyframes, and a record each would cost more than their data.
 */
final class CurvePack {
  private static final int OWN_RECORD_BYTES = 4096;
  private static final int TINY_BYTES = 256;

  private final DocumentWriter out;
  private final List<AttributeItem> curves = new ArrayList<>();
  private final Map<Long, Integer> byContent = new HashMap<>();

  private CurvePack(DocumentWriter out) {
    this.out = out;
  }

  /** Writes a list of the distinct curves, and returns where in it each given curve is. */
  static int[] write(DocumentWriter out, List<AttributeItem> curves) {
    CurvePack pack = new CurvePack(out);
    int[] indices = new int[curves.size()];
    for (int i = 0; i < indices.length; i++) {
      indices[i] = pack.add(curves.get(i));
    }
    pack.write();
    return indices;
  }

  private int add(AttributeItem curve) {
    Integer twin =
        byContent.putIfAbsent(curve.record().contentId() + curve.layout(), curves.size());
    if (twin != null) {
      AttributeItem other = curves.get(twin);
      if (other.name().equals(curve.name())
          && other.layout() == curve.layout()
          && Slices.equal(other.record().view(), curve.record().view())) {
        return twin;
      }
    }
    curves.add(curve);
    return curves.size() - 1;
  }

  private void write() {
    int[] recordOf = new int[curves.size()];
    int[] offsetOf = new int[curves.size()];
    Map<Integer, List<Integer>> byStride = new TreeMap<>();
    for (int i = 0; i < curves.size(); i++) {
      AttributeItem curve = curves.get(i);
      if (curve.record().length() >= OWN_RECORD_BYTES) {
        recordOf[i] = out.records().add(curve);
      } else {
        byStride.computeIfAbsent(curve.stride(), unused -> new ArrayList<>()).add(i);
      }
    }
    byStride.forEach((stride, members) -> pack(stride, members, recordOf, offsetOf));
    out.count(curves.size());
    for (int i = 0; i < curves.size(); i++) {
      curves.get(i).write(out, recordOf[i], offsetOf[i]);
    }
  }

  private void pack(int stride, List<Integer> members, int[] recordOf, int[] offsetOf) {
    int end = 0;
    for (int member : members) {
      int size = curves.get(member).record().length();
      int alignment = size < TINY_BYTES ? 16 : 64;
      // Whole elements of padding keep the record one stream of equal elements, which compresses.
      while (end % alignment != 0) {
        end += stride;
      }
      offsetOf[member] = end;
      end = Math.addExact(end, size);
    }
    ByteBuffer packed = out.scratch().allocate(end);
    for (int member : members) {
      RecordView curve = curves.get(member).record();
      curve.copyTo(0, curve.length(), packed, offsetOf[member]);
    }
    int record = out.records().addElements(RecordView.of(packed), stride);
    for (int member : members) {
      recordOf[member] = record;
    }
  }
}
