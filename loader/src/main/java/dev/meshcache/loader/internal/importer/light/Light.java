package dev.meshcache.loader.internal.importer.light;

import java.util.List;

/**
 * A light at its node's origin, which shines down the node's -Z.
 *
 * @param color linear red, green and blue. What exceeds 1 goes into the intensity
 * @param intensity in lux for a directional light, and otherwise in candela
 * @param range in metres, or 0 for no limit
 * @param innerCone radians from a spot's axis to where it starts to fade
 * @param outerCone radians from a spot's axis to where it ends
 */
public record Light(
    String name,
    Type type,
    List<Double> color,
    double intensity,
    double range,
    double innerCone,
    double outerCone) {
  public enum Type {
    POINT,
    SPOT,
    DIRECTIONAL
  }
}
