package dev.meshcache.internal.natives.assimp;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.List;

/**
 * An animation, whose times are in ticks.
 *
 * @param ticksPerSecond 0 if the file does not say
 */
public record AssimpAnimation(
    String name, double ticksPerSecond, List<Motion> motions, List<Morph> morphs) {
  /** The curves of a node's transform. */
  public record Motion(String node, Keys positions, Keys rotations, Keys scales) {}

  /** The weights of a node's morph targets over time. */
  public record Morph(String node, List<MorphKey> keys) {}

  /** The targets whose weights change at one time, and as many weights. */
  public record MorphKey(double time, IntBuffer targets, DoubleBuffer weights) {}

  /**
   * The keys of a vector or of a quaternion.
   *
   * <pre>
   * key: time f64 | w f32, for a quaternion | x, y, z f32 | padding up to the stride
   * </pre>
   */
  public record Keys(ByteBuffer bytes, int stride, int offsetOfX) {
    public int count() {
      return bytes.limit() / stride;
    }

    public double time(int key) {
      return bytes.getDouble(key * stride);
    }

    public float x(int key) {
      return component(key, 0);
    }

    public float y(int key) {
      return component(key, 1);
    }

    public float z(int key) {
      return component(key, 2);
    }

    public float w(int key) {
      return component(key, -1);
    }

    private float component(int key, int afterX) {
      return bytes.getFloat(key * stride + offsetOfX + afterX * Float.BYTES);
    }
  }
}
