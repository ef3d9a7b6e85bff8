package dev.meshcache.gdx;

import com.badlogic.gdx.utils.JsonValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A set of texture coordinates, and the {@code KHR_texture_transform} that it goes through. */
record UvMapping(
    int set, float offsetU, float offsetV, float rotation, float scaleU, float scaleV) {
  static UvMapping plain(int set) {
    return new UvMapping(set, 0, 0, 0, 1, 1);
  }

  static UvMapping of(int set, JsonValue extensions) {
    JsonValue transform = Json.member(extensions, "KHR_texture_transform");
    return new UvMapping(
        (int) Json.number(transform, "texCoord", set),
        Json.element(transform, "offset", 0, 0),
        Json.element(transform, "offset", 1, 0),
        Json.number(transform, "rotation", 0),
        Json.element(transform, "scale", 0, 1),
        Json.element(transform, "scale", 1, 1));
  }

  String attribute() {
    return "TEXCOORD_" + set;
  }

  /** Returns what the vertices must hold. The shader can shift and scale, but not rotate. */
  UvMapping baked() {
    return rotation == 0 ? plain(set) : this;
  }

  /** Transforms the pair at {@code first}, and those after it at this stride. */
  void apply(float[] values, int first, int stride) {
    if (equals(plain(set))) {
      return;
    }
    float cos = (float) Math.cos(rotation);
    float sin = (float) Math.sin(rotation);
    for (int at = first; at < values.length; at += stride) {
      float u = values[at] * scaleU;
      float v = values[at + 1] * scaleV;
      values[at] = offsetU + cos * u + sin * v;
      values[at + 1] = offsetV - sin * u + cos * v;
    }
  }

  // Written out, since linking a record's own costs a game's first load tens of milliseconds.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof UvMapping that
        && set == that.set
        && Arrays.equals(terms(), that.terms());
  }

  @Override
  public int hashCode() {
    return 31 * set + Arrays.hashCode(terms());
  }

  private float[] terms() {
    return new float[] {offsetU, offsetV, rotation, scaleU, scaleV};
  }
}
