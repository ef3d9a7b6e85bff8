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

  Clips(Model model, SceneGraph graph) {
    this.model = model;
    this.pose = new Pose(model);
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
      for (NodeAnimation track : tracks(clip).values()) {
        animation.nodeAnimations.add(track);
      }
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
      NodeAnimation track = tracks.get(node);
      if (track == null) {
        track = new NodeAnimation();
        track.node = node;
        tracks.put(node, track);
      }
      Curve curve = new Curve(pose, clip, channel, keyframes);
      int sampler = channel.sampler();
      if (channel.path().equals("rotation")) {
        if (!rotations.containsKey(sampler)) {
          rotations.put(sampler, curve.rotations());
        }
        track.rotation = rotations.get(sampler);
        continue;
      }
      if (!vectors.containsKey(sampler)) {
        vectors.put(sampler, curve.vectors());
      }
      if (channel.path().equals("scale")) {
        track.scaling = vectors.get(sampler);
      } else {
        track.translation = vectors.get(sampler);
      }
    }
    return tracks;
  }
}
