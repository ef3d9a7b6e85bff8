package dev.meshcache.internal.access;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.internal.format.AttributeItem;
import dev.meshcache.internal.format.RecordView;
import java.nio.ByteBuffer;

/**
 * Reads a stored model's attribute in place, many numbers at a time. {@link Attribute#getFloat}
 * finds the record's bytes anew for each. Immutable.
 */
public final class Elements {
  private final Attribute attribute;
  private final RecordView record;
  private final int start;
  private final int stride;
  private final int count;
  private final int componentBytes;
  private final boolean floats;
  private final boolean unitShorts;

  public Elements(Attribute attribute) {
    AttributeItem item = ModelAccess.BRIDGE.item(attribute);
    this.attribute = attribute;
    this.record = item.record();
    this.start = record.start() + item.offset();
    this.stride = attribute.stride();
    this.count = attribute.count();
    this.componentBytes = attribute.componentType().bytes();
    this.floats = attribute.componentType() == ComponentType.FLOAT;
    this.unitShorts = attribute.componentType() == ComponentType.SHORT && attribute.normalized();
  }

  public int count() {
    return count;
  }

  /** Returns the bytes, for reads near an element. They last until this thread reads others. */
  public ByteBuffer data(int element) {
    return record.data(start + element * stride);
  }

  /** Returns whether {@link #data} of either serves for both. */
  @SuppressWarnings("ReferenceEquality") // An animation's curves have one view of a record.
  public boolean sharesData(Elements other) {
    return record == other.record;
  }

  /** Like {@link Attribute#getFloat}, for an element and a component that are known to exist. */
  public float get(ByteBuffer data, int element, int component) {
    int at = start + element * stride;
    if (floats) {
      return data.getFloat(at + component * Float.BYTES);
    }
    // Quantised rotations are common enough for a short cut.
    return unitShorts
        ? Math.max(data.getShort(at + component * Short.BYTES), -Short.MAX_VALUE)
            / (float) Short.MAX_VALUE
        : ModelAccess.BRIDGE.read(attribute, data, at + component * componentBytes);
  }
}
