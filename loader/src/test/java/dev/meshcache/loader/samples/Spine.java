package dev.meshcache.loader.samples;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.SceneData;
import dev.meshcache.Skin;
import dev.meshcache.Transform;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.List;

/** Three named joints up the y axis, this far apart. */
record Spine(float spacing, String bottom, String middle, String top) {
  /** Binds each point of a surface to the joints below and above it. */
  Geometry.Builder weigh(Surface surface, Geometry.Builder geometry) {
    ByteBuffer joints = ByteBuffer.allocate(4 * surface.points().size());
    FloatBuffer weights = FloatBuffer.allocate(4 * surface.points().size());
    for (float[] point : surface.points()) {
      float along = Math.min(point[1] / spacing, 2);
      int joint = (int) along;
      float share = along - joint;
      joints.put(new byte[] {(byte) joint, (byte) (share == 0 ? 0 : joint + 1), 0, 0});
      weights.put(new float[] {1 - share, share, 0, 0});
    }
    return geometry
        .attribute(Attribute.of("JOINTS_0", ComponentType.UNSIGNED_BYTE, 4, false, joints.flip()))
        .attribute(Attribute.ofFloats("WEIGHTS_0", 4, weights.array()));
  }

  /** Gives a model of one mesh its nodes and its skin. */
  ModelData.Builder rig(String name, ModelData.Builder model) {
    float[] matrices = new float[48];
    for (int joint = 0; joint < 3; joint++) {
      Transform.translation(0, -spacing * joint, 0).copyMatrixTo(matrices, 16 * joint);
    }
    Transform up = Transform.translation(0, spacing, 0);
    return model
        .nodes(
            List.of(
                new NodeData(
                    Metadata.named(name),
                    Transform.IDENTITY,
                    0,
                    0,
                    -1,
                    List.of(),
                    List.of(),
                    List.of()),
                NodeData.of(bottom, Transform.IDENTITY, -1, 2),
                NodeData.of(middle, up, -1, 3),
                NodeData.of(top, up, -1)))
        .scenes(List.of(new SceneData(Metadata.NONE, List.of(0, 1))))
        .skins(
            List.of(
                new Skin(
                    Metadata.named("spine"),
                    List.of(1, 2, 3),
                    1,
                    Attribute.ofFloats("inverseBindMatrices", 16, matrices))));
  }

  /** Returns a loop that turns the upper joints to and fro, by up to twice this many radians. */
  static Animation sway(double halfAngle) {
    return new Animation(
        Metadata.named("sway"),
        List.of(rotation(0, 2), rotation(1, 3)),
        List.of(swing(halfAngle, 0), swing(halfAngle, 1)));
  }

  private static Channel rotation(int sampler, int node) {
    return new Channel(Metadata.NONE, sampler, node, "rotation", Metadata.NONE);
  }

  private static Keyframes swing(double halfAngle, double phase) {
    float[] times = new float[17];
    float[] rotations = new float[4 * times.length];
    for (int key = 0; key < times.length; key++) {
      double half = halfAngle * StrictMath.sin(Math.PI * key / 8 - phase);
      times[key] = key / 8f;
      rotations[4 * key + 2] = (float) StrictMath.sin(half);
      rotations[4 * key + 3] = (float) StrictMath.cos(half);
    }
    return new Keyframes(
        Metadata.NONE,
        Attribute.ofFloats("input", 1, times),
        Attribute.ofFloats("output", 4, rotations),
        Interpolation.LINEAR);
  }
}
