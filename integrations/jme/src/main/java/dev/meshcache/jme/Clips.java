package dev.meshcache.jme;

import static java.util.Objects.requireNonNull;

import com.jme3.anim.AnimClip;
import com.jme3.anim.AnimTrack;
import com.jme3.anim.MorphTrack;
import com.jme3.anim.TransformTrack;
import com.jme3.anim.util.HasLocalTransform;
import com.jme3.math.Quaternion;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import dev.meshcache.Animation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.query.Pose;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns a model's animations into clips. A {@link Pose} gives the keys, and the tracks are the
 * engine's own, so that it can blend, clone and save them.
 */
final class Clips {
  private static final List<String> TRANSFORM_PATHS = List.of("translation", "rotation", "scale");

  private final Model model;
  private final Pose pose;
  private final int animation;

  private Clips(Model model, Pose pose, int animation) {
    this.model = model;
    this.pose = pose;
    this.animation = animation;
  }

  static List<AnimClip> of(Model model, Targets targets) {
    Pose pose = new Pose(model);
    List<AnimClip> clips = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Animation animation : model.animations()) {
      String name = animation.name().isEmpty() ? "anim_" + clips.size() : animation.name();
      while (!names.add(name)) {
        name += "_" + clips.size();
      }
      AnimClip clip = new AnimClip(name);
      List<AnimTrack<?>> tracks = new Clips(model, pose, clips.size()).tracks(animation, targets);
      clip.setTracks(tracks.toArray(new AnimTrack<?>[0]));
      clips.add(clip);
    }
    return clips;
  }

  private List<AnimTrack<?>> tracks(Animation source, Targets targets) {
    Map<Integer, Map<String, Keyframes>> moves = new HashMap<>();
    List<AnimTrack<?>> tracks = new ArrayList<>();
    for (Animation.Channel channel : source.channels()) {
      Keyframes keyframes = source.samplers().get(channel.sampler());
      if (channel.path().equals("weights")) {
        List<Geometry> morphed = targets.morphed().getOrDefault(channel.node(), List.of());
        if (!morphed.isEmpty()) {
          tracks.addAll(morphTracks(channel.node(), morphed, keyframes));
        }
      } else if (TRANSFORM_PATHS.contains(channel.path())) {
        moves
            .computeIfAbsent(channel.node(), node -> new HashMap<>())
            .put(channel.path(), keyframes);
      }
    }
    boolean posesJoints = moves.keySet().stream().anyMatch(targets::isJoint);
    targets
        .moved()
        .forEach(
            (node, all) -> {
              Map<String, Keyframes> curves = moves.get(node);
              for (HasLocalTransform target : all) {
                if (curves != null) {
                  tracks.add(transformTrack(node, target, curves));
                } else if (posesJoints && targets.isJoint(node)) {
                  tracks.add(restTrack(target));
                }
              }
            });
    return tracks;
  }

  private TransformTrack transformTrack(
      int node, HasLocalTransform target, Map<String, Keyframes> curves) {
    float[] times = KeyTimes.of(curves.values());
    Vector3f[] translations = new Vector3f[times.length];
    Quaternion[] rotations = new Quaternion[times.length];
    Vector3f[] scales = new Vector3f[times.length];
    float[] trs = new float[10];
    for (int i = 0; i < times.length; i++) {
      pose.sampleNode(animation, times[i], node);
      pose.localTrs(node, trs, 0);
      translations[i] = new Vector3f(trs[0], trs[1], trs[2]);
      rotations[i] = new Quaternion(trs[3], trs[4], trs[5], trs[6]);
      scales[i] = new Vector3f(trs[7], trs[8], trs[9]);
    }
    // What the clip leaves out stays the game's to set.
    return new TransformTrack(
        target,
        times,
        curves.containsKey("translation") ? translations : null,
        curves.containsKey("rotation") ? rotations : null,
        curves.containsKey("scale") ? scales : null);
  }

  /** Without this, a joint that a clip leaves out would stay as the clip before left it. */
  private static TransformTrack restTrack(HasLocalTransform target) {
    Transform rest = target.getLocalTransform().clone();
    return new TransformTrack(
        target,
        new float[] {0},
        new Vector3f[] {rest.getTranslation()},
        new Quaternion[] {rest.getRotation()},
        new Vector3f[] {rest.getScale()});
  }

  private List<MorphTrack> morphTracks(int node, List<Geometry> morphed, Keyframes keyframes) {
    float[] times = KeyTimes.of(List.of(keyframes));
    int most = morphTargets(model.nodes().get(node));
    float[] all = new float[Math.multiplyExact(times.length, most)];
    for (int i = 0; i < times.length; i++) {
      pose.sampleNode(animation, times[i], node);
      pose.morphWeights(node, all, i * most);
    }
    List<MorphTrack> tracks = new ArrayList<>();
    for (Geometry geometry : morphed) {
      // Another primitive of the mesh may have more targets than this one.
      int width = geometry.getMesh().getMorphTargets().length;
      float[] weights = new float[times.length * width];
      for (int i = 0; i < times.length; i++) {
        System.arraycopy(all, i * most, weights, i * width, width);
      }
      tracks.add(new MorphTrack(geometry, times.clone(), weights, width));
    }
    return tracks;
  }

  private static int morphTargets(Node node) {
    return requireNonNull(node.mesh()).primitives().stream()
        .mapToInt(primitive -> primitive.geometry().morphTargets().size())
        .max()
        .orElse(0);
  }
}
