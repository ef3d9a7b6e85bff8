package dev.meshcache.query;

/** Rotations that lie in a float array as x, y, z and w. */
final class Quaternions {
  private static final float NEGLIGIBLE = 0x1p-24f;

  /** 1 / (n (2n + 1)). Each term of the series is at most half of the one before. */
  private static final float[] SERIES = new float[25];

  static {
    for (int n = 1; n < SERIES.length; n++) {
      SERIES[n] = 1f / (n * (2 * n + 1));
    }
  }

  private Quaternions() {}

  /**
   * Turns a rotation {@code part} of the way to another, along the shorter arc and at a constant
   * speed, and normalises it.
   *
   * <p>The weights are sin(t a) / sin(a) for t = part and 1 - part. As a power series in cos(a) - 1
   * that needs no trigonometry, has no pole at a = 0, and reaches a float's precision in two or
   * three terms between the keys of real clips.
   */
  static void slerp(float[] q, int at, float x, float y, float z, float w, float part) {
    float cosine = q[at] * x + q[at + 1] * y + q[at + 2] * z + q[at + 3] * w;
    float distance = Math.abs(cosine) - 1;
    float rest = 1 - part;
    float from = rest;
    float to = part;
    float fromTerm = rest;
    float toTerm = part;
    for (int n = 1; n < SERIES.length && (fromTerm + toTerm) * distance < -NEGLIGIBLE; n++) {
      float factor = distance * SERIES[n];
      fromTerm *= (rest * rest - n * n) * factor;
      toTerm *= (part * part - n * n) * factor;
      from += fromTerm;
      to += toTerm;
    }
    to = cosine < 0 ? -to : to;
    setUnit(
        q,
        at,
        from * q[at] + to * x,
        from * q[at + 1] + to * y,
        from * q[at + 2] + to * z,
        from * q[at + 3] + to * w);
  }

  static void normalize(float[] q, int at) {
    setUnit(q, at, q[at], q[at + 1], q[at + 2], q[at + 3]);
  }

  /** Writes no rotation for a quaternion without length, through which a spline can pass. */
  static void setUnit(float[] q, int at, float x, float y, float z, float w) {
    float square = x * x + y * y + z * z + w * w;
    float scale = square > 0 ? 1 / (float) Math.sqrt(square) : 0;
    q[at] = x * scale;
    q[at + 1] = y * scale;
    q[at + 2] = z * scale;
    q[at + 3] = square > 0 ? w * scale : 1;
  }
}
