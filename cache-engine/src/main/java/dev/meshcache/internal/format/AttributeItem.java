package dev.meshcache.internal.format;

import dev.meshcache.internal.bytes.ContentHash;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stream of equal elements, each padded with zeros to a multiple of 4 bytes.
 *
 * <pre>
 * name
 * u8     layout: bits 0-2 component type, bit 3 normalised, bits 4-7 components - 1
 * count  elements
 * count  the record that holds them
 * count  the offset in that record, which is 0 except in a {@link CurvePack}
 * </pre>
 */
public record AttributeItem(
    String name,
    int componentType,
    int components,
    boolean normalized,
    int count,
    RecordView record,
    int offset) {
  private static final int TYPE_MASK = 7;
  private static final int NORMALIZED = 8;
  private static final int COMPONENTS_SHIFT = 4;

  // By component type: i8, u8, i16, u16, u32 and f32, in the order of the public ComponentType.
  private static final int[] COMPONENT_BYTES = {1, 1, 2, 2, 4, 4};

  /** Returns the stride at which elements of this size are stored. */
  public static int strideOf(int elementBytes) {
    return (elementBytes + 3) & ~3;
  }

  public int stride() {
    return strideOf(components * COMPONENT_BYTES[componentType]);
  }

  int layout() {
    return componentType | (normalized ? NORMALIZED : 0) | (components - 1) << COMPONENTS_SHIFT;
  }

  /** Writes attributes that each fill their record. */
  static void writeAll(DocumentWriter out, List<AttributeItem> attributes) {
    out.count(attributes.size());
    for (AttributeItem attribute : attributes) {
      attribute.write(out, out.records().add(attribute), 0);
    }
  }

  void write(DocumentWriter out, int recordIndex, int recordOffset) {
    out.name(name).u8(layout()).count(count).count(recordIndex).count(recordOffset);
  }

  static List<AttributeItem> readAll(DocumentReader in) {
    return readAll(in, null);
  }

  /** Reads a {@link CurvePack}, whose curves get the same view where they share a record. */
  static List<AttributeItem> readCurves(DocumentReader in) {
    return readAll(in, new HashMap<>());
  }

  private static List<AttributeItem> readAll(
      DocumentReader in, @Nullable Map<Integer, RecordView> shared) {
    AttributeItem[] attributes = new AttributeItem[in.size()];
    for (int i = 0; i < attributes.length; i++) {
      String name = in.name();
      int layout = in.u8();
      attributes[i] =
          new AttributeItem(
              name,
              layout & TYPE_MASK,
              (layout >>> COMPONENTS_SHIFT) + 1,
              (layout & NORMALIZED) != 0,
              in.count(),
              shared == null ? in.record() : in.record(shared),
              in.count());
    }
    return List.of(attributes);
  }

  /** Hashes what is drawn, whatever the order of the attributes. */
  static long contentId(List<AttributeItem> attributes) {
    long sum = 0;
    for (AttributeItem attribute : attributes) {
      long name = ContentHash.of(attribute.name.getBytes(StandardCharsets.UTF_8), 0);
      sum +=
          ContentHash.combine(
              ContentHash.combine(name, attribute.layout()), attribute.record.contentId());
    }
    return sum;
  }
}
