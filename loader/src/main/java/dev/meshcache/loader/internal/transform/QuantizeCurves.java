package dev.meshcache.loader.internal.transform;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.loader.internal.transform.QuantizationError.Quantity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Rounds the values of keyframes: rotations to 12 bits and a sign, translations and scales to 16,
 * and morph weights to 8. Every channel, keyframe and time stays.
 */
final class QuantizeCurves {
  private static final int ROTATION_STEP = 8;
  private static final int MOTION_STEPS = 1 << 15;
  private static final double UNIT_TOLERANCE = 1e-3;

  private record CurveKey(Attribute values, String path, boolean spline) {}

  private final Rounding rounding;
  private final Map<CurveKey, Attribute> done = new HashMap<>();

  QuantizeCurves(Rounding rounding) {
    this.rounding = rounding;
  }

  Animation round(Animation animation) {
    Map<Integer, String> paths = new HashMap<>();
    for (Animation.Channel channel : animation.channels()) {
      paths.merge(channel.sampler(), channel.path(), (one, other) -> one.equals(other) ? one : "");
    }
    List<Keyframes> samplers = new ArrayList<>();
    for (Keyframes keys : animation.samplers()) {
      boolean spline = keys.interpolation() == Interpolation.CUBICSPLINE;
      CurveKey use = new CurveKey(keys.output(), paths.getOrDefault(samplers.size(), ""), spline);
      Attribute values = done.computeIfAbsent(use, this::round);
      samplers.add(new Keyframes(keys.metadata(), keys.input(), values, keys.interpolation()));
    }
    return new Animation(animation.metadata(), animation.channels(), samplers);
  }

  private Attribute round(CurveKey use) {
    Attribute values = use.values();
    if (values.componentType() != ComponentType.FLOAT) {
      return values;
    }
    // A spline's tangents have no fixed range, so they stay floats.
    return switch (use.path()) {
      case "translation", "scale" -> toSharedExponent(values);
      case "rotation" -> use.spline() ? toSharedExponent(values) : rotations(values);
      case "weights" -> use.spline() ? toSharedExponent(values) : weights(values);
      default -> values;
    };
  }

  private Attribute rotations(Attribute values) {
    boolean units =
        values.components() == 4
            && IntStream.range(0, values.count())
                .allMatch(key -> Math.abs(Rounding.length(values, key, 4) - 1) < UNIT_TOLERANCE);
    if (!units) {
      return toSharedExponent(values);
    }
    Attribute shorts = rounding.toNormalized(values, ComponentType.SHORT, ROTATION_STEP);
    return rounding.measureAngles(Quantity.ROTATION, values, shorts);
  }

  // A byte would be padded to the size of a float, so the weights stay floats and compress.
  private Attribute weights(Attribute values) {
    return rounding.measure(
        Quantity.WEIGHT, values, rounding.toGrid(values, key -> 0x1p-8), key -> 1);
  }

  private Attribute toSharedExponent(Attribute values) {
    Attribute rounded =
        rounding.toGrid(values, key -> Rounding.powerOfTwo(largest(values, key) / MOTION_STEPS));
    return rounding.measure(Quantity.MOTION, values, rounded, key -> largest(values, key));
  }

  private static double largest(Attribute values, int key) {
    double largest = Float.MIN_NORMAL;
    for (int component = 0; component < values.components(); component++) {
      largest = Math.max(largest, Math.abs(values.getFloat(key, component)));
    }
    return largest;
  }
}
