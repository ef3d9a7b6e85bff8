package dev.meshcache;

import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that each channel has as many values as its times, interpolation and target call for. */
final class KeyframeCounts {
  private final ModelData data;
  private final int[] morphTargets;

  /** Takes a model whose references have been checked. */
  KeyframeCounts(ModelData data) {
    this.data = data;
    this.morphTargets = new int[data.animations().isEmpty() ? 0 : data.meshes().size()];
    for (int i = 0; i < morphTargets.length; i++) {
      for (PrimitiveData primitive : data.meshes().get(i).primitives()) {
        morphTargets[i] = Math.max(morphTargets[i], primitive.geometry().morphTargets().size());
      }
    }
  }

  /** Throws for the first channel that does not fit, unless it is one of those excused. */
  void check(Set<Channel> excused) {
    for (int i = 0; i < data.animations().size(); i++) {
      Animation animation = data.animations().get(i);
      for (int j = 0; j < animation.channels().size(); j++) {
        Channel channel = animation.channels().get(j);
        String problem = problem(channel, animation.samplers().get(channel.sampler()));
        if (problem != null && !excused.contains(channel)) {
          String name = animation.name().isEmpty() ? "" : " (" + animation.name() + ")";
          String place = "animation " + i + name + ": channel " + j + " (" + channel.path() + ")";
          throw new IllegalArgumentException(place + ": sampler " + channel.sampler() + problem);
        }
      }
    }
  }

  /** Returns the very objects, which outlast the renaming or quantising of their animations. */
  Set<Channel> misfits() {
    Set<Channel> misfits = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Animation animation : data.animations()) {
      for (Channel channel : animation.channels()) {
        if (problem(channel, animation.samplers().get(channel.sampler())) != null) {
          misfits.add(channel);
        }
      }
    }
    return misfits;
  }

  private @Nullable String problem(Channel channel, Keyframes keys) {
    Attribute output = keys.output();
    if (keys.input().components() != 1) {
      return " has times of " + keys.input().components() + " components, not 1";
    }
    long rows = keys.input().count() * (keys.interpolation() == Interpolation.CUBICSPLINE ? 3L : 1);
    int components =
        switch (channel.path()) {
          case "translation", "scale" -> 3;
          case "rotation" -> 4;
          default -> 0;
        };
    if (components > 0 && channel.node() >= 0) {
      if (output.components() != components) {
        return " has values of " + output.components() + " components, not " + components;
      }
      return output.count() == rows ? null : counts(keys, output.count(), " need " + rows);
    }
    int mesh = channel.node() < 0 ? -1 : data.nodes().get(channel.node()).mesh();
    int targets = mesh >= 0 && channel.path().equals("weights") ? morphTargets[mesh] : 0;
    if (targets > 0) {
      long weights = (long) output.count() * output.components();
      return weights == rows * targets
          ? null
          : counts(keys, weights, " of " + targets + " morph targets need " + rows * targets);
    }
    // An extension's target may be an array, and weights without morph targets drive nothing.
    boolean whole = rows == 0 ? output.count() == 0 : output.count() % rows == 0;
    return whole ? null : counts(keys, output.count(), " need a multiple of " + rows);
  }

  private static String counts(Keyframes keys, long values, String need) {
    return " has "
        + values
        + " values, but "
        + keys.input().count()
        + " "
        + keys.interpolation()
        + " keyframes"
        + need;
  }
}
