package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Metadata;
import dev.meshcache.internal.natives.assimp.AssimpAnimation;
import dev.meshcache.loader.internal.importer.assimp.NodeTree.DraftNode;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.joml.Quaterniond;

/** Converts one animation: times in seconds, from zero up and rising; unit rotations. */
final class AnimationConverter {
  private static final double DEFAULT_TICKS_PER_SECOND = 25;

  private final SourceScene scene;
  private final NodeTree tree;
  private final Map<Target, NavigableMap<Double, float[]>> curves = new LinkedHashMap<>();

  private record Target(int node, String path) {}

  private AnimationConverter(SourceScene scene, NodeTree tree) {
    this.scene = scene;
    this.tree = tree;
  }

  static List<Animation> convert(SourceScene scene, List<AssimpAnimation> sources, NodeTree tree) {
    LimitChecks.count(scene.source, sources.size(), "animations");
    List<Animation> animations = new ArrayList<>();
    for (AssimpAnimation source : sources) {
      double rate =
          source.ticksPerSecond() > 0 ? source.ticksPerSecond() : DEFAULT_TICKS_PER_SECOND;
      AnimationConverter one = new AnimationConverter(scene, tree);
      source.motions().forEach(one::addMotion);
      source.morphs().forEach(one::addMorph);
      animations.add(one.build(source.name(), rate));
    }
    animations.removeIf(animation -> animation.channels().isEmpty());
    return animations;
  }

  private void addMotion(AssimpAnimation.Motion motion) {
    DraftNode node = tree.find(motion.node());
    if (node == null) {
      return;
    }
    node.animated = true;
    add(node, "translation", vectors(motion.positions()));
    add(node, "rotation", rotations(motion.rotations()));
    add(node, "scale", vectors(motion.scales()));
  }

  private static NavigableMap<Double, float[]> vectors(AssimpAnimation.Keys keys) {
    NavigableMap<Double, float[]> curve = new TreeMap<>();
    for (int i = 0; i < keys.count(); i++) {

      put(curve, keys.time(i), keys.x(i), keys.y(i), keys.z(i));
    }
    return curve;
  }

  private static NavigableMap<Double, float[]> rotations(AssimpAnimation.Keys keys) {
    NavigableMap<Double, float[]> curve = new TreeMap<>();
    Quaterniond before = new Quaterniond();
    for (int i = 0; i < keys.count(); i++) {

      Quaterniond q = new Quaterniond(keys.x(i), keys.y(i), keys.z(i), keys.w(i)).normalize();
      // The same half of the sphere as the key before, so that a plain blend takes the short way.
      before = q.mul(q.dot(before) < 0 ? -1 : 1);
      put(curve, keys.time(i), (float) q.x, (float) q.y, (float) q.z, (float) q.w);
    }
    return curve;
  }

  private void addMorph(AssimpAnimation.Morph morph) {
    DraftNode node = tree.find(morph.node());
    if (node == null || morph.keys().isEmpty()) {
      return;
    }
    // A key holds only the targets that change then, but glTF wants all of them at every key.
    Map<Integer, NavigableMap<Double, float[]>> byTarget = new HashMap<>();

    for (AssimpAnimation.MorphKey key : morph.keys()) {
      for (int i = 0; i < key.targets().limit(); i++) {
        NavigableMap<Double, float[]> curve =
            byTarget.computeIfAbsent(key.targets().get(i), target -> new TreeMap<>());
        put(curve, key.time(), (float) key.weights().get(i));
      }
    }
    node.morphed.forEach((holder, rest) -> addWeights(holder, rest, byTarget));
  }

  private void addWeights(
      DraftNode holder, List<Float> rest, Map<Integer, NavigableMap<Double, float[]>> byTarget) {
    Set<Double> times = new TreeSet<>();
    byTarget.values().forEach(curve -> times.addAll(curve.keySet()));
    LimitChecks.decodedBytes(scene.source, (long) times.size() * rest.size() * Float.BYTES);
    NavigableMap<Double, float[]> all = new TreeMap<>();
    for (double time : times) {
      float[] weights = new float[rest.size()];
      for (int i = 0; i < weights.length; i++) {
        NavigableMap<Double, float[]> curve = byTarget.get(i);
        weights[i] = curve == null || curve.isEmpty() ? rest.get(i) : sample(curve, time);
      }
      all.put(time, weights);
    }
    add(holder, "weights", all);
  }

  private static float sample(NavigableMap<Double, float[]> curve, double time) {
    Map.Entry<Double, float[]> from =
        Objects.requireNonNullElse(curve.floorEntry(time), curve.firstEntry());
    Map.Entry<Double, float[]> to =
        Objects.requireNonNullElse(curve.ceilingEntry(time), curve.lastEntry());
    double span = to.getKey() - from.getKey();
    double part = span == 0 ? 0 : (time - from.getKey()) / span;
    return (float) (from.getValue()[0] * (1 - part) + to.getValue()[0] * part);
  }

  private static void put(NavigableMap<Double, float[]> curve, double time, float... value) {
    boolean finite = Float.isFinite((float) time);
    for (float component : value) {
      finite &= Float.isFinite(component);
    }
    if (finite) {
      curve.put(time, value);
    }
  }

  private void add(DraftNode node, String path, NavigableMap<Double, float[]> curve) {
    if (!curve.isEmpty()) {
      curves.putIfAbsent(new Target(node.index, path), curve);
    }
  }

  private Animation build(String name, double rate) {
    double start =
        Math.min(0, curves.values().stream().mapToDouble(NavigableMap::firstKey).min().orElse(0));
    List<Channel> channels = new ArrayList<>();
    List<Keyframes> samplers = new ArrayList<>();
    curves.forEach(
        (target, curve) -> {
          channels.add(
              new Channel(
                  Metadata.NONE, samplers.size(), target.node(), target.path(), Metadata.NONE));
          samplers.add(keyframes(curve, start, rate, target.path().equals("weights")));
        });
    return new Animation(Metadata.named(name), channels, samplers);
  }

  private Keyframes keyframes(
      NavigableMap<Double, float[]> curve, double start, double rate, boolean scalar) {
    int width = curve.firstEntry().getValue().length;
    ByteBuffer times = scene.source.allocate((long) curve.size() * Float.BYTES);
    ByteBuffer values = scene.source.allocate((long) curve.size() * width * Float.BYTES);
    float before = -1;
    for (Map.Entry<Double, float[]> key : curve.entrySet()) {
      // Keys that differ only as doubles make a step, which must still take some time.
      before = Math.max((float) ((key.getKey() - start) / rate) + 0f, Math.nextUp(before));
      times.putFloat(before);
      for (float component : key.getValue()) {
        values.putFloat(component);
      }
    }
    return new Keyframes(
        Metadata.NONE,
        Attribute.of("input", ComponentType.FLOAT, 1, false, times.flip()),
        Attribute.of("output", ComponentType.FLOAT, scalar ? 1 : width, false, values.flip()),
        Interpolation.LINEAR);
  }
}
