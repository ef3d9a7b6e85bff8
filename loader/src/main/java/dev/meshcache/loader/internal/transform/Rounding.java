package dev.meshcache.loader.internal.transform;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.loader.internal.transform.QuantizationError.Quantity;
import java.nio.ByteBuffer;
import java.util.function.IntToDoubleFunction;

/** The ways to round a stream, and the errors that they have made so far. */
final class Rounding {
  /** Gives the number to store for one component. */
  interface ComponentSource {
    double of(int element, int component);
  }

  private final Scratch memory = Scratch.forJob();
  private final QuantizationError error = new QuantizationError();
  private final StreamBudget budget;

  Rounding(StreamBudget budget) {
    this.budget = budget;
  }

  /** Pays for a stream of the same shape in another type. */
  void spend(Attribute like, ComponentType type) {
    budget.spend((long) like.count() * like.components() * type.bytes());
  }

  QuantizationError error() {
    return error;
  }

  /** Returns the largest power of two that is at most {@code value}. */
  static double powerOfTwo(double value) {
    return Math.scalb(1.0, Math.getExponent(value));
  }

  /** Returns whether every component is in this range, which NaN never is. */
  static boolean within(Attribute stream, double min, double max) {
    for (int element = 0; element < stream.count(); element++) {
      for (int component = 0; component < stream.components(); component++) {
        float value = stream.getFloat(element, component);
        if (!(value >= min && value <= max)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the length of the vector in an element's first components. */
  static double length(Attribute stream, int element, int components) {
    double sum = 0;
    for (int component = 0; component < components; component++) {
      double value = stream.getFloat(element, component);
      sum += value * value;
    }
    return Math.sqrt(sum);
  }

  /** Returns floats that are multiples of each element's step, a power of two. */
  Attribute toGrid(Attribute stream, IntToDoubleFunction stepOf) {
    return build(
        stream,
        ComponentType.FLOAT,
        false,
        (element, component) -> {
          double value = stream.getFloat(element, component);
          double step = stepOf.applyAsDouble(element);
          // Adding zero turns -0 into 0, which welds and compresses with its equals.
          float rounded = (float) (Math.rint(value / step) * step) + 0f;
          return Float.isFinite(rounded) ? rounded : value;
        });
  }

  /** Returns normalised integers that are multiples of {@code step}, or the ends of their range. */
  Attribute toNormalized(Attribute stream, ComponentType type, int step) {
    boolean signed = type == ComponentType.BYTE || type == ComponentType.SHORT;
    int one = (1 << (type.bytes() * Byte.SIZE - (signed ? 1 : 0))) - 1;
    return build(
        stream,
        type,
        true,
        (element, component) -> {
          double units = (double) stream.getFloat(element, component) * one;
          return Math.max(signed ? -one : 0, Math.min(one, Math.rint(units / step) * step));
        });
  }

  /**
   * Returns a stream of the same name and shape with other numbers, of at most 16 bits or float.
   */
  Attribute build(Attribute like, ComponentType type, boolean normalized, ComponentSource values) {
    spend(like, type);
    ByteBuffer bytes = memory.allocate(like.count() * like.components() * type.bytes());
    for (int element = 0; element < like.count(); element++) {
      for (int component = 0; component < like.components(); component++) {
        double value = values.of(element, component);
        if (type == ComponentType.FLOAT) {
          bytes.putFloat((float) value);
        } else if (type.bytes() == Short.BYTES) {
          bytes.putShort((short) (int) value);
        } else {
          bytes.put((byte) (int) value);
        }
      }
    }
    return Attribute.of(like.name(), type, like.components(), normalized, bytes.flip());
  }

  /** Notes how far components have moved, in each element's unit, and returns {@code after}. */
  Attribute measure(
      Quantity quantity, Attribute before, Attribute after, IntToDoubleFunction unitOf) {
    for (int element = 0; element < before.count(); element++) {
      double unit = unitOf.applyAsDouble(element);
      for (int component = 0; component < before.components(); component++) {
        double was = before.getFloat(element, component);
        error.note(quantity, Math.abs(after.getFloat(element, component) - was) / unit);
      }
    }
    return after;
  }

  /**
   * Notes how far vectors, or for a rotation quaternions, have turned, and returns {@code after}.
   */
  Attribute measureAngles(Quantity quantity, Attribute before, Attribute after) {
    int components = quantity == Quantity.ROTATION ? 4 : 3;
    double lowestCosine = 1;
    for (int element = 0; element < before.count(); element++) {
      double dot = 0;
      for (int component = 0; component < components; component++) {
        dot += (double) before.getFloat(element, component) * after.getFloat(element, component);
      }
      double lengths = length(before, element, components) * length(after, element, components);
      if (lengths > 0) {
        lowestCosine = Math.min(lowestCosine, dot / lengths);
      }
    }
    // A rotation turns twice as far as its quaternion.
    error.note(quantity, Math.toDegrees(StrictMath.acos(lowestCosine)) * (components - 2));
    return after;
  }
}
