package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.g3d.model.Animation;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodeAnimation;
import com.badlogic.gdx.graphics.g3d.model.NodeKeyframe;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Model;
import dev.meshcache.query.Pose;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Converts a model's animations. One that moves no node is left out, as an instance would. */
final class Clips {
  private final Model model;
  private final Pose pose;
  private final SceneGraph graph;

  Clips(Model model, Pose pose, SceneGraph graph) {
    this.model = model;
    this.pose = pose;
    this.graph = graph;
  }

  static boolean movesNode(Channel channel) {
    return channel.node() >= 0
        && switch (channel.path()) {
          case "translation", "rotation", "scale" -> true;
          default -> false;
        };
  }

  void addTo(Array<Animation> animations) {
    Ids ids = new Ids("animation", model.animations());
    for (int clip = 0; clip < model.animations().size(); clip++) {
      Animation animation = new Animation();
      animation.id = ids.of(clip);
      animation.duration = pose.duration(clip);
      tracks(clip).values().forEach(animation.nodeAnimations::add);
      if (animation.nodeAnimations.notEmpty()) {
        animations.add(animation);
      }
    }
  }

  private Map<Node, NodeAnimation> tracks(int clip) {
    dev.meshcache.Animation source = model.animations().get(clip);
    Map<Node, NodeAnimation> tracks = new LinkedHashMap<>();
    // By sampler, since any number of channels may share one.
    Map<Integer, Array<NodeKeyframe<Vector3>>> vectors = new HashMap<>();
    Map<Integer, Array<NodeKeyframe<Quaternion>>> rotations = new HashMap<>();
    for (Channel channel : source.channels()) {
      Node node = movesNode(channel) ? graph.find(channel.node()) : null;
      Keyframes keyframes = source.samplers().get(channel.sampler());
      if (node == null || keyframes.input().count() == 0) {
        continue;
      }
      NodeAnimation track = tracks.computeIfAbsent(node, key -> new NodeAnimation());
      track.node = node;
      Curve curve = new Curve(pose, clip, channel, keyframes);
      switch (channel.path()) {
        case "rotation" ->
            track.rotation = rotations.computeIfAbsent(channel.sampler(), key -> curve.rotations());
        case "scale" ->
            track.scaling = vectors.computeIfAbsent(channel.sampler(), key -> curve.vectors());
        default ->
            track.translation = vectors.computeIfAbsent(channel.sampler(), key -> curve.vectors());
      }
    }
    return tracks;
  }
}
