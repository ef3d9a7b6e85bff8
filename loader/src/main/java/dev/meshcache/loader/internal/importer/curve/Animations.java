package dev.meshcache.loader.internal.importer.curve;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Metadata;
import dev.meshcache.Transform;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Builds a model's animations from functions of time.
 *
 * <pre>{@code
 * Animations.Clip clip = animations.clip("walk", start, end);
 * KeyTimes times = clip.keyTimes();
 * times.add(...);
 * clip.transform(node, rest, metresPerUnit, times, motion);
 * model.animations(animations.build());
 * }</pre>
 *
 * <p>A straight span between two keys costs three evaluations. {@link Track} has the errors.
 */
public final class Animations {
  /** What a channel's objects take on the heap. */
  private static final int CHANNEL_BYTES = 1 << 10;

  /** Longer than any clip, and short enough that its keys stay finite as floats. */
  private static final double MAX_SECONDS = 1e30;

  private final SourceFiles source;
  private final ParserBudget budget;
  private final List<Clip> clips = new ArrayList<>();
  private final Set<Target> moved = new HashSet<>();
  private final Samples[] samples = {new Samples(), new Samples(), new Samples()};
  private long channels;

  private record Target(int node, Track.Path path) {}

  private record Curve(Target target, Keyframes keys) {}

  /** Takes the budget that pays for every key time and evaluation, which bounds time too. */
  public Animations(SourceFiles source, ParserBudget budget) {
    this.source = source;
    this.budget = budget;
  }

  /** Begins a clip between two of the file's times. In the model it starts at zero. */
  public Clip clip(String name, double start, double end) {
    if (!(Math.abs(start) < MAX_SECONDS && Math.abs(end) < MAX_SECONDS)) {
      throw new IllegalArgumentException(
          "the animation \"" + name + "\" starts or ends at a time that is out of range");
    }
    LimitChecks.count(source, clips.size() + 1L, "animations");
    Clip clip = new Clip(name, start, Math.max(start, end));
    clips.add(clip);
    return clip;
  }

  /**
   * Returns the clips that were given a motion. A property that stays at rest has a channel only if
   * another clip moves it, so that a player that goes from that clip to this one puts it back.
   */
  public List<Animation> build() {
    List<Animation> animations = new ArrayList<>();
    for (Clip clip : clips) {
      if (!clip.curves.isEmpty()) {
        animations.add(clip.build());
      }
    }
    return animations;
  }

  /** One animation. Each node may be given one transform and one set of weights. */
  public final class Clip {
    private final String name;
    private final double start;
    private final double end;
    private final List<Curve> curves = new ArrayList<>();

    private Clip(String name, double start, double end) {
      this.name = name;
      this.start = start;
      this.end = end;
    }

    /** Returns a new set of times, which holds only the clip's start and end. */
    public KeyTimes keyTimes() {
      return new KeyTimes(source, budget, start, end);
    }

    /**
     * Moves a node.
     *
     * @param rest the node's own transform, which is no matrix
     * @param metresPerUnit how long a unit of its translation is in the scene
     */
    public void transform(
        int node, Transform rest, double metresPerUnit, KeyTimes times, Motion motion) {
      float[] trs = new float[Trs.SIZE];
      rest.copyTrsTo(trs, 0);
      double[] values = new double[Trs.SIZE];
      Arrays.setAll(values, i -> trs[i]);
      samples[0].reset(new Track(Track.Path.TRANSLATION, Trs.TRANSLATION, 3, metresPerUnit));
      samples[1].reset(new Track(Track.Path.ROTATION, Trs.ROTATION, 4, 1));
      samples[2].reset(new Track(Track.Path.SCALE, Trs.SCALE, 3, 1));
      add(node, values, samples, times, motion);
    }

    /** Morphs a node's mesh, which has these weights at rest. */
    public void weights(int node, List<Float> rest, KeyTimes times, Motion motion) {
      if (!rest.isEmpty()) {
        double[] values = new double[rest.size()];
        Arrays.setAll(values, rest::get);
        samples[0].reset(new Track(Track.Path.WEIGHTS, 0, values.length, 1));
        add(node, values, new Samples[] {samples[0]}, times, motion);
      }
    }

    private void add(int node, double[] rest, Samples[] tracks, KeyTimes times, Motion motion) {
      channels += tracks.length;
      LimitChecks.count(source, channels, "animation channels");
      budget.spend((double) tracks.length * CHANNEL_BYTES);
      new Subdivision(motion, rest.length, tracks, start, budget).sample(times);
      for (Samples track : tracks) {
        Reduction keys = new Reduction(track);
        Target target = new Target(node, track.track().path);
        if (!keys.staysAt(rest)) {
          moved.add(target);
        }
        curves.add(new Curve(target, keys.keyframes(source, start)));
      }
    }

    private Animation build() {
      List<Curve> needed = new ArrayList<>(curves);
      needed.removeIf(curve -> !moved.contains(curve.target()));
      List<Channel> bound = new ArrayList<>();
      List<Keyframes> samplers = new ArrayList<>();
      int longest = 0;
      for (Curve curve : needed.isEmpty() ? curves.subList(0, 1) : needed) {
        String path = curve.target().path().name().toLowerCase(Locale.ROOT);
        bound.add(
            new Channel(Metadata.NONE, bound.size(), curve.target().node(), path, Metadata.NONE));
        samplers.add(curve.keys());
        if (lastTime(curve.keys()) > lastTime(samplers.get(longest))) {
          longest = samplers.size() - 1;
        }
      }
      // A glTF clip ends with its last key.
      float length = (float) (end - start);
      if (lastTime(samplers.get(longest)) < Math.nextDown(length)) {
        samplers.set(longest, heldUntil(samplers.get(longest), length));
      }
      return new Animation(Metadata.named(name), bound, samplers);
    }
  }

  private static float lastTime(Keyframes keys) {
    return keys.input().getFloat(keys.input().count() - 1, 0);
  }

  private Keyframes heldUntil(Keyframes keys, float time) {
    ByteBuffer times = source.allocate(keys.input().byteSize() + (long) Float.BYTES);
    Slices.append(keys.input().bytes(), times).putFloat(time);
    int size = keys.output().byteSize();
    int row = size / keys.input().count();
    ByteBuffer values = source.allocate((long) size + row);
    Slices.append(keys.output().bytes(), values).put(keys.output().bytes().slice(size - row, row));
    int components = keys.output().components();
    return new Keyframes(
        Metadata.NONE,
        Attribute.of("input", ComponentType.FLOAT, 1, false, times.flip()),
        Attribute.of("output", ComponentType.FLOAT, components, false, values.flip()),
        keys.interpolation());
  }
}
