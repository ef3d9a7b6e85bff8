package dev.meshcache.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.MorphTarget;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Small animated models, and ways to read their poses. */
final class Rigs {
  record Track(int node, String path, Keyframes keys) {}

  private Rigs() {}

  static float[] floats(double... values) {
    float[] floats = new float[values.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) values[i];
    }
    return floats;
  }

  static float[] aboutZ(double degrees) {
    double half = Math.toRadians(degrees) / 2;
    return floats(0, 0, Math.sin(half), Math.cos(half));
  }

  static Track track(int node, String path, Interpolation kind, float[] times, float[]... rows) {
    float[] values = new float[Arrays.stream(rows).mapToInt(row -> row.length).sum()];
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(rows[i], 0, values, i * rows[i].length, rows[i].length);
    }
    int components = path.equals("weights") || rows.length == 0 ? 1 : rows[0].length;
    return track(node, path, kind, times, Attribute.ofFloats("output", components, values));
  }

  static Track track(int node, String path, Interpolation kind, float[] times, Attribute output) {
    Attribute input = Attribute.ofFloats("input", 1, times);
    return new Track(node, path, new Keyframes(Metadata.NONE, input, output, kind));
  }

  static Track held(int node, String path, float[] value) {
    return track(node, path, Interpolation.LINEAR, floats(0), value);
  }

  static Animation clip(Track... tracks) {
    List<Channel> channels = new ArrayList<>();
    for (Track track : tracks) {
      channels.add(
          new Channel(Metadata.NONE, channels.size(), track.node, track.path, Metadata.NONE));
    }
    return new Animation(
        Metadata.named("walk"), channels, Arrays.stream(tracks).map(Track::keys).toList());
  }

  /** Has a mesh with two morph targets, whose default weights are 0.25 and 0.5. */
  static ModelData.Builder model(List<NodeData> nodes, Animation... clips) {
    Geometry point = Geometry.builder().positions(0, 0, 0).build();
    MorphTarget target = new MorphTarget(point.attributes());
    Geometry morphed = point.toBuilder().morphTargets(Collections.nCopies(2, target)).build();
    List<PrimitiveData> parts =
        List.of(new PrimitiveData(point, -1), new PrimitiveData(morphed, -1));
    return ModelData.builder()
        .meshes(List.of(new MeshData(Metadata.NONE, parts, List.of(0.25f, 0.5f))))
        .nodes(nodes)
        .animations(List.of(clips));
  }

  /** Node 0 has the mesh, and is 1 along x from its parent, which is 2 along y. */
  static ModelData.Builder arm(Animation... clips) {
    return model(
        List.of(
            NodeData.of("hand", Transform.translation(1, 0, 0), 0),
            NodeData.of("arm", Transform.translation(0, 2, 0), -1, 0)),
        clips);
  }

  static Pose pose(ModelData.Builder model) {
    return new Pose(model.build().toModel());
  }

  static float[] trs(Pose pose, int node, int from, int to) {
    float[] trs = new float[11];
    pose.localTrs(node, trs, 1);
    return Arrays.copyOfRange(trs, 1 + from, 1 + to);
  }

  static float[] world(Pose pose, int node) {
    float[] matrix = new float[17];
    pose.worldTransform(node, matrix, 1);
    return Arrays.copyOfRange(matrix, 1, 17);
  }

  static float[] position(Pose pose, int node) {
    return Arrays.copyOfRange(world(pose, node), 12, 15);
  }

  static float[] weights(Pose pose, int node) {
    float[] weights = new float[9];
    return Arrays.copyOfRange(weights, 1, 1 + pose.morphWeights(node, weights, 1));
  }

  static void assertNear(float[] actual, float[] expected) {
    assertThat(actual).containsExactly(expected, within(2e-6f));
  }
}
