package dev.meshcache.loader.internal.importer.fbx.motion;

import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.FbxRecord;
import dev.meshcache.loader.internal.importer.fbx.document.Properties;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** One animation: the values that its layers give to properties between two times. */
public final class Take {
  /** The scene without animation. */
  public static final Take REST = new Take();

  private static final double PERCENT = 100;

  /** One layer's share in a property. */
  private record Part(AnimationLayer layer, Varying<Double> percent, CurveNode values) {}

  private final Map<FbxObject, Map<String, List<Part>>> parts = new LinkedHashMap<>();
  private double start;
  private double stop;

  Take() {}

  /** Adds a part above those that the property has. */
  void add(
      FbxObject object,
      String property,
      AnimationLayer layer,
      Varying<Double> percent,
      CurveNode values) {
    parts
        .computeIfAbsent(object, added -> new LinkedHashMap<>(4))
        .computeIfAbsent(property, added -> new ArrayList<>(1))
        .add(new Part(layer, percent, values));
  }

  void span(double from, double to) {
    start = from;
    stop = to;
  }

  public double start() {
    return start;
  }

  public double stop() {
    return stop;
  }

  /** Returns the objects that it gives values to. */
  public Set<FbxObject> objects() {
    return parts.keySet();
  }

  public Set<String> properties(FbxObject object) {
    return parts.getOrDefault(object, Map.of()).keySet();
  }

  public boolean moves(FbxObject model) {
    return !Collections.disjoint(properties(model), LocalTransform.PROPERTIES);
  }

  public Varying<Double> number(FbxObject object, String property, double rest) {
    return blend(object, property, new Vector3d(rest, 0, 0)).map(value -> value.x);
  }

  /** Takes the value of each component for an object that lacks the property. */
  public Varying<Vector3d> vector(FbxObject object, String property, double absent) {
    return blend(object, property, object.properties().vector(property, absent));
  }

  private Varying<Vector3d> blend(FbxObject object, String property, Vector3d rest) {
    List<Part> layers = parts.getOrDefault(object, Map.of()).get(property);
    if (layers == null) {
      return Varying.fixed(rest);
    }
    List<Curve> curves = new ArrayList<>();
    for (Part part : layers) {
      curves.addAll(part.values.curves);
      curves.addAll(part.percent.curves());
    }
    Euler order = LocalTransform.order(object.properties());
    int muted = mutedAxes(object.properties().find(property));
    return Varying.of(
        curves,
        layers.size(),
        time -> {
          Vector3d result = new Vector3d(rest);
          for (Part part : layers) {
            Vector3d value = new Vector3d();
            for (int axis = 0; axis < 3; axis++) {
              double neutral = part.layer.neutral(property, rest.get(axis));
              boolean heard = (muted >> axis & 1) == 0;
              value.setComponent(axis, heard ? part.values.value(axis, time, neutral) : neutral);
            }
            double weight = Math.max(0, Math.min(1, part.percent.at(time) / PERCENT));
            part.layer.blend(property, order, result, value, weight);
          }
          return result;
        });
  }

  /** In a property's flags, M is followed by a hexadecimal digit with a bit for each component. */
  private static int mutedAxes(@Nullable FbxRecord property) {
    String flags = property == null ? "" : property.text(Properties.FLAGS);
    int digit = flags.indexOf('M') + 1;
    return digit == 0 || digit == flags.length()
        ? 0
        : Math.max(0, Character.digit(flags.charAt(digit), 16));
  }
}
