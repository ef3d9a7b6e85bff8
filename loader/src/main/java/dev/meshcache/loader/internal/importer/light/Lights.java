package dev.meshcache.loader.internal.importer.light;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A model's lights as {@code KHR_lights_punctual}, with numbers in the ranges that it allows. */
public final class Lights {
  private static final String EXTENSION = "KHR_lights_punctual";
  private static final MathContext DIGITS = new MathContext(7);

  /** A right angle, rounded down to the digits that are written. */
  private static final double WIDEST_CONE = 1.570796;

  private static final double NARROWEST_CONE = 1e-4;

  /** The inner cone must be narrower than the outer one, even for a hard edge. */
  private static final double HARD_EDGE = 0.999;

  private static final double LEAST = 1e-30;
  private static final double MOST = 1e30;

  private final SourceFiles source;
  private final List<String> lights = new ArrayList<>();

  public Lights(SourceFiles source) {
    this.source = source;
  }

  /** Returns the {@link Metadata#extensions} of a node that holds the light, or of several. */
  public String add(Light light) {
    LimitChecks.count(source, lights.size() + 1L, "lights");
    StringBuilder json = new StringBuilder("{");
    if (!light.name().isEmpty()) {
      json.append("\"name\":\"");
      json.append(JsonStringEncoder.getInstance().quoteAsString(light.name())).append("\",");
    }
    json.append("\"type\":\"").append(light.type().name().toLowerCase(Locale.ROOT));
    double peak = 1;
    boolean darkens = light.intensity() < 0;
    for (double channel : light.color()) {
      peak = Math.max(peak, within(channel, 0, MOST));
      darkens |= channel < 0;
    }
    if (darkens) {
      source.warn("the light \"" + light.name() + "\" is negative, which glTF cannot hold");
    }
    for (int i = 0; i < 3; i++) {
      json.append(i == 0 ? "\",\"color\":[" : ",").append(number(light.color().get(i) / peak, 1));
    }
    json.append("],\"intensity\":").append(number(light.intensity() * peak, MOST));
    if (light.type() != Light.Type.DIRECTIONAL && light.range() > LEAST && light.range() < MOST) {
      json.append(",\"range\":").append(number(light.range(), MOST));
    }
    if (light.type() == Light.Type.SPOT) {
      double outer = within(light.outerCone(), NARROWEST_CONE, WIDEST_CONE);
      json.append(",\"spot\":{\"innerConeAngle\":");
      json.append(number(light.innerCone(), outer * HARD_EDGE));
      json.append(",\"outerConeAngle\":").append(number(outer, outer)).append('}');
    }
    lights.add(json.append('}').toString());
    return "{\"" + EXTENSION + "\":{\"light\":" + (lights.size() - 1) + "}}";
  }

  /** Returns the model with its lights. It must have no extension of its own at the top yet. */
  public ModelData addTo(ModelData model) {
    if (lights.isEmpty()) {
      return model;
    }
    List<String> used = new ArrayList<>(model.extensionsUsed());
    used.add(EXTENSION);
    String json = "{\"" + EXTENSION + "\":{\"lights\":[" + String.join(",", lights) + "]}}";
    return model.toBuilder()
        .metadata(new Metadata(model.name(), json, model.extras()))
        .extensionsUsed(used)
        .build();
  }

  /** Spells a number alike on every JDK, which {@code Double.toString} does not. */
  private static String number(double value, double most) {
    double held = value < LEAST ? 0 : within(value, 0, most);
    return new BigDecimal(held, DIGITS).stripTrailingZeros().toPlainString();
  }

  private static double within(double value, double least, double most) {
    return value > least ? Math.min(value, most) : least;
  }
}
