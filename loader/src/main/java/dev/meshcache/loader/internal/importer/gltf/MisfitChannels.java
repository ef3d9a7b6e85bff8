package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import dev.meshcache.MeshData;
import dev.meshcache.NodeData;
import dev.meshcache.loader.internal.importer.gltf.buffer.DecodedBytesBudget;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Mends the animation channels that a model's validation would refuse, since the rest of such a
 * file is sound. One with surplus values keeps the first, and any other is left out.
 */
final class MisfitChannels {
  private static final int WHOLE = -1;
  private static final int NONE = 0;

  /** How many of a channel's values stay, and why not all. */
  private record Fit(int kept, String problem) {
    static final Fit SOUND = new Fit(WHOLE, "");
  }

  private record Cut<T>(T source, int kept) {}

  /** One warning for all channels that are mended in the same way. */
  private static final class Tally {
    private String first = "";
    private int count;

    void add(int animation, int channel, String problem) {
      if (count++ == 0) {
        first = "animation " + animation + ": channel " + channel + " has " + problem;
      }
    }

    void warn(SourceFiles source, String remedy) {
      if (count > 0) {
        source.warn(first + ", so such channels were " + remedy + ": " + count + " in all");
      }
    }
  }

  private final List<NodeData> nodes;
  private final int[] morphTargets;
  private final DecodedBytesBudget budget;
  private final Map<Cut<Attribute>, Attribute> outputs = new HashMap<>();
  private final Tally trimmed = new Tally();
  private final Tally leftOut = new Tally();

  MisfitChannels(List<NodeData> nodes, List<MeshData> meshes, DecodedBytesBudget budget) {
    this.nodes = nodes;
    this.morphTargets = meshes.stream().mapToInt(MisfitChannels::morphTargets).toArray();
    this.budget = budget;
  }

  List<Animation> mend(List<Animation> animations, SourceFiles source) {
    List<Animation> mended = new ArrayList<>();
    for (Animation animation : animations) {
      mended.add(mend(animation, mended.size()));
    }
    trimmed.warn(source, "trimmed");
    leftOut.warn(source, "left out");
    return mended;
  }

  private Animation mend(Animation animation, int position) {
    List<Fit> fits = new ArrayList<>();
    // A sampler is trimmed in its place, unless another channel needs it at another length.
    Set<Integer> taken = new HashSet<>();
    for (Channel channel : animation.channels()) {
      Fit fit = fit(channel, animation.samplers());
      fits.add(fit);
      if (fit.kept == WHOLE) {
        taken.add(channel.sampler());
      }
    }
    List<Channel> channels = new ArrayList<>();
    List<Keyframes> samplers = new ArrayList<>(animation.samplers());
    Map<Cut<Integer>, Integer> places = new HashMap<>();
    for (int i = 0; i < fits.size(); i++) {
      Channel channel = animation.channels().get(i);
      Fit fit = fits.get(i);
      if (fit.kept == WHOLE) {
        channels.add(channel);
      } else if (fit.kept == NONE) {
        leftOut.add(position, i, fit.problem);
      } else {
        trimmed.add(position, i, fit.problem);
        int sampler =
            places.computeIfAbsent(
                new Cut<>(channel.sampler(), fit.kept),
                cut -> {
                  Keyframes keys = trim(animation.samplers().get(cut.source), cut.kept);
                  if (taken.add(cut.source)) {
                    samplers.set(cut.source, keys);
                    return cut.source;
                  }
                  samplers.add(keys);
                  return samplers.size() - 1;
                });
        channels.add(
            new Channel(
                channel.metadata(),
                sampler,
                channel.node(),
                channel.path(),
                channel.targetMetadata()));
      }
    }
    return new Animation(animation.metadata(), channels, samplers);
  }

  private Keyframes trim(Keyframes keys, int kept) {
    Attribute output = outputs.computeIfAbsent(new Cut<>(keys.output(), kept), this::trim);
    return new Keyframes(keys.metadata(), keys.input(), output, keys.interpolation());
  }

  private Attribute trim(Cut<Attribute> cut) {
    Attribute all = cut.source;
    // The store writes each length apart.
    budget.spend((long) cut.kept * all.components() * all.componentType().bytes());
    return Attribute.of(
        all.name(),
        all.componentType(),
        all.components(),
        all.normalized(),
        all.bytes(),
        cut.kept,
        all.stride());
  }

  private Fit fit(Channel channel, List<Keyframes> samplers) {
    if (channel.sampler() >= samplers.size() || channel.node() >= nodes.size()) {
      // The validation names these.
      return Fit.SOUND;
    }
    Keyframes keys = samplers.get(channel.sampler());
    Attribute output = keys.output();
    if (keys.input().components() != 1) {
      return new Fit(NONE, "times of " + keys.input().components() + " components, not 1");
    }
    long rows = keys.input().count() * (keys.interpolation() == Interpolation.CUBICSPLINE ? 3L : 1);
    int width = width(channel);
    if (width == 0) {
      boolean whole = rows == 0 ? output.count() == 0 : output.count() % rows == 0;
      return whole
          ? Fit.SOUND
          : new Fit(NONE, output.count() + " values where a multiple of " + rows + " is needed");
    }
    int components = output.components();
    boolean weights = channel.path().equals("weights");
    if (!weights && components != width) {
      return new Fit(NONE, "values of " + components + " components, not " + width);
    }
    long numbers = (long) output.count() * components;
    long needed = rows * width;
    if (numbers == needed) {
      return Fit.SOUND;
    }
    int unit = weights ? 1 : width;
    return new Fit(
        numbers > needed && needed % components == 0 ? (int) (needed / components) : NONE,
        numbers / unit + " values where " + needed / unit + " are needed");
  }

  /** Returns how many numbers a channel drives: 0 if none, or if only an extension knows. */
  private int width(Channel channel) {
    if (channel.node() < 0) {
      return 0;
    }
    int mesh = nodes.get(channel.node()).mesh();
    return switch (channel.path()) {
      case "translation", "scale" -> 3;
      case "rotation" -> 4;
      case "weights" -> mesh < 0 || mesh >= morphTargets.length ? 0 : morphTargets[mesh];
      default -> 0;
    };
  }

  private static int morphTargets(MeshData mesh) {
    return mesh.primitives().stream()
        .mapToInt(primitive -> primitive.geometry().morphTargets().size())
        .max()
        .orElse(0);
  }
}
