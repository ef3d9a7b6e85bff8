package dev.meshcache.jme;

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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a model's animations into clips. */
final class Clips {
  private static final List<String> TRANSFORM_PATHS = List.of("translation", "rotation", "scale");

  private Clips() {}

  static List<AnimClip> of(Model model, Targets targets) {
    List<AnimClip> clips = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Animation animation : model.animations()) {
      String name = animation.name().isEmpty() ? "anim_" + clips.size() : animation.name();
      while (!names.add(name)) {
        name += "_" + clips.size();
      }
      AnimClip clip = new AnimClip(name);
      try {
        clip.setTracks(tracks(animation, targets).toArray(new AnimTrack<?>[0]));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("animation " + name + ": " + e.getMessage(), e);
      }
      clips.add(clip);
    }
    return clips;
  }

  private static List<AnimTrack<?>> tracks(Animation animation, Targets targets) {
    Map<Integer, Map<String, KeyframeCurve>> moves = new HashMap<>();
    List<AnimTrack<?>> tracks = new ArrayList<>();
    for (Animation.Channel channel : animation.channels()) {
      Keyframes keyframes = animation.samplers().get(channel.sampler());
      if (channel.path().equals("weights")) {
        for (Geometry geometry : targets.morphed().getOrDefault(channel.node(), List.of())) {
          tracks.add(morphTrack(geometry, keyframes));
        }
      } else if (TRANSFORM_PATHS.contains(channel.path())) {
        boolean rotation = channel.path().equals("rotation");
        moves
            .computeIfAbsent(channel.node(), node -> new HashMap<>())
            .put(channel.path(), new KeyframeCurve(keyframes, rotation ? 4 : 3, rotation));
      }
    }
    boolean posesJoints = moves.keySet().stream().anyMatch(targets::isJoint);
    targets
        .moved()
        .forEach(
            (node, all) -> {
              Map<String, KeyframeCurve> curves = moves.get(node);
              for (HasLocalTransform target : all) {
                if (curves != null) {
                  tracks.add(transformTrack(target, curves));
                } else if (posesJoints && targets.isJoint(node)) {
                  tracks.add(restTrack(target));
                }
              }
            });
    return tracks;
  }

  private static TransformTrack transformTrack(
      HasLocalTransform target, Map<String, KeyframeCurve> curves) {
    float[] times = KeyframeCurve.keyTimes(curves.values());
    KeyframeCurve rotation = curves.get("rotation");
    Quaternion[] rotations = null;
    if (rotation != null) {
      rotations = new Quaternion[times.length];
      Arrays.setAll(rotations, i -> KeyframeCurve.quaternion(rotation.at(times[i])));
    }
    return new TransformTrack(
        target,
        times,
        vectors(curves.get("translation"), times),
        rotations,
        vectors(curves.get("scale"), times));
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

  private static Vector3f @Nullable [] vectors(@Nullable KeyframeCurve curve, float[] times) {
    if (curve == null) {
      return null;
    }
    Vector3f[] vectors = new Vector3f[times.length];
    for (int i = 0; i < times.length; i++) {
      float[] v = curve.at(times[i]);
      vectors[i] = new Vector3f(v[0], v[1], v[2]);
    }
    return vectors;
  }

  private static MorphTrack morphTrack(Geometry geometry, Keyframes keyframes) {
    int width = geometry.getMesh().getMorphTargets().length;
    KeyframeCurve curve = new KeyframeCurve(keyframes, width, false);
    float[] times = KeyframeCurve.keyTimes(List.of(curve));
    float[] weights = new float[times.length * width];
    for (int i = 0; i < times.length; i++) {
      System.arraycopy(curve.at(times[i]), 0, weights, i * width, width);
    }
    return new MorphTrack(geometry, times, weights, width);
  }
}
