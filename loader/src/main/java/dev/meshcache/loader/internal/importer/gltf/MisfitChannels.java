package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.MeshData;
import dev.meshcache.NodeData;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.util.ArrayList;
import java.util.List;

/**
 * Leaves out the animation channels that exporters are known to miscount: a spline that calls
 * itself linear, one without values, and weights for other morph targets than were written. Which
 * value is meant for which time cannot be told, but the rest of such a file is sound. Other faults
 * are left for the model's validation to name.
 */
final class MisfitChannels {
  private final List<NodeData> nodes;
  private final int[] morphTargets;

  private MisfitChannels(List<NodeData> nodes, List<MeshData> meshes) {
    this.nodes = nodes;
    this.morphTargets = meshes.stream().mapToInt(MisfitChannels::morphTargets).toArray();
  }

  static List<Animation> leaveOut(
      List<Animation> animations, List<NodeData> nodes, List<MeshData> meshes, SourceFiles source) {
    if (animations.isEmpty()) {
      return animations;
    }
    MisfitChannels misfits = new MisfitChannels(nodes, meshes);
    List<Animation> kept = new ArrayList<>();
    String first = "";
    int dropped = 0;
    for (Animation animation : animations) {
      List<Channel> channels = new ArrayList<>();
      for (int i = 0; i < animation.channels().size(); i++) {
        String problem = misfits.problem(animation.channels().get(i), animation.samplers());
        if (problem.isEmpty()) {
          channels.add(animation.channels().get(i));
        } else if (dropped++ == 0) {
          first = "animation " + kept.size() + ": channel " + i + problem;
        }
      }
      kept.add(new Animation(animation.metadata(), channels, animation.samplers()));
    }
    if (dropped > 0) {
      source.warn(first + ", so such channels were left out: " + dropped + " in all");
    }
    return kept;
  }

  private String problem(Channel channel, List<Keyframes> samplers) {
    if (channel.sampler() >= samplers.size()
        || channel.node() < 0
        || channel.node() >= nodes.size()) {
      return "";
    }
    Keyframes keys = samplers.get(channel.sampler());
    long needed =
        keys.input().count() * (keys.interpolation() == Interpolation.CUBICSPLINE ? 3L : 1L);
    long values = keys.output().count();
    boolean misfit =
        switch (channel.path()) {
          case "translation", "rotation", "scale" -> values > needed || (values == 0 && needed > 0);
          case "weights" -> {
            int mesh = nodes.get(channel.node()).mesh();
            int targets = mesh < 0 || mesh >= morphTargets.length ? 0 : morphTargets[mesh];
            if (targets == 0 && needed > 0 && values % needed == 0) {
              yield false;
            }
            needed *= targets;
            values *= keys.output().components();
            yield values != needed;
          }
          default -> false;
        };
    return misfit ? " has " + values + " values where " + needed + " are needed" : "";
  }

  private static int morphTargets(MeshData mesh) {
    return mesh.primitives().stream()
        .mapToInt(primitive -> primitive.geometry().morphTargets().size())
        .max()
        .orElse(0);
  }
}
