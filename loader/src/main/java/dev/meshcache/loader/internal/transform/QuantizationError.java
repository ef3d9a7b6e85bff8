package dev.meshcache.loader.internal.transform;

import dev.meshcache.loader.internal.json.JsonMembers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The largest errors that quantising a model made. They are kept in its asset JSON, as the member
 * {@code meshcacheQuantization}, and are rounded up to three digits there.
 */
public final class QuantizationError {
  /** What was rounded. Each error is that of one component, or an angle. */
  public enum Quantity {
    /** A share of the mesh's longest side; morph targets included. */
    POSITION("position"),
    /** Normals and tangents, in degrees. */
    NORMAL("normalDegrees"),
    /** In texture widths. */
    TEXCOORD("texCoord"),
    /** A share of full intensity. */
    COLOR("color"),
    /** Skin weights and animated morph weights. */
    WEIGHT("weight"),
    /** Animated rotations, in degrees. */
    ROTATION("rotationDegrees"),
    /** Animated translations and scales, as a share of the keyframe's largest component. */
    MOTION("translationAndScale");

    private final String key;

    Quantity(String key) {
      this.key = key;
    }

    /** Returns the name of the JSON member. */
    public String key() {
      return key;
    }
  }

  private static final String MEMBER = "meshcacheQuantization";
  private static final MathContext DIGITS = new MathContext(3, RoundingMode.UP);

  private final double[] largest = new double[Quantity.values().length];

  QuantizationError() {}

  /** Reads the errors from {@code Model.asset()}; returns null if the model was not quantised. */
  public static @Nullable QuantizationError read(String asset) {
    String text = JsonMembers.readOrEmpty(asset).get(MEMBER);
    if (text == null) {
      return null;
    }
    Map<String, String> members = JsonMembers.readOrEmpty(text);
    QuantizationError error = new QuantizationError();
    try {
      for (Quantity quantity : Quantity.values()) {
        error.note(quantity, Double.parseDouble(members.getOrDefault(quantity.key(), "0")));
      }
    } catch (NumberFormatException notOurs) {
      return null;
    }
    return error;
  }

  /** Returns the largest error of this kind: 0 if nothing of it was rounded. */
  public double of(Quantity quantity) {
    return largest[quantity.ordinal()];
  }

  void note(Quantity quantity, double error) {
    if (error > of(quantity) && Double.isFinite(error)) {
      largest[quantity.ordinal()] = error;
    }
  }

  /** Returns the asset JSON with these errors in it. */
  String addTo(String asset) {
    Map<String, String> errors = new LinkedHashMap<>();
    for (Quantity quantity : Quantity.values()) {
      if (of(quantity) > 0) {
        errors.put(quantity.key(), new BigDecimal(of(quantity)).round(DIGITS).toString());
      }
    }
    Map<String, String> members = JsonMembers.readOrEmpty(asset);
    members.put(MEMBER, JsonMembers.write(errors));
    return JsonMembers.write(members);
  }
}
