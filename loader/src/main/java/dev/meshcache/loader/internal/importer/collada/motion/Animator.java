package dev.meshcache.loader.internal.importer.collada.motion;

import dev.meshcache.Animation;
import dev.meshcache.Transform;
import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.collada.document.Sources;
import dev.meshcache.loader.internal.importer.curve.Animations;
import dev.meshcache.loader.internal.importer.curve.KeyTimes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Knows what moves in a file, and makes the animations once the nodes that show it are known. */
public final class Animator {
  private final Document document;
  private final List<Takes.Take> takes;
  private final Set<Element> driven = new HashSet<>();
  private final Map<Element, List<Stage>> stages = new HashMap<>();

  /** The model's nodes by each element that moves them. An instanced node has several. */
  private final Map<Element, List<Moved>> moved = new HashMap<>();

  private final Map<Element, List<Morphed>> morphed = new HashMap<>();

  private record Moved(int node, Stage stage, Transform rest, double metresPerUnit) {}

  private record Morphed(int node, List<Float> rest) {}

  public Animator(Document document, Sources sources) {
    this.document = document;
    takes = Takes.of(document, new Channels(document, sources));
    takes.forEach(take -> take.channels().forEach(channel -> driven.add(channel.target())));
  }

  /** Returns the stages of a {@code <node>}, outermost first. */
  public List<Stage> stages(Element node) {
    return stages.computeIfAbsent(node, added -> Stage.of(document, node, driven));
  }

  /** Says that a node of the model follows an animated stage, and returns its transform at rest. */
  public Transform move(int node, Stage stage, double metresPerUnit) {
    Transform rest = new StageMotion(document, stage, Map.of()).rest();
    Moved one = new Moved(node, stage, rest, metresPerUnit);
    for (Step step : stage.steps) {
      document.budget.spend(64);
      moved.computeIfAbsent(step.element, added -> new ArrayList<>()).add(one);
    }
    return rest;
  }

  /** Says that a node's mesh takes its weights from a source. */
  public void morph(int node, Element weights, List<Float> rest) {
    morphed.computeIfAbsent(weights, added -> new ArrayList<>()).add(new Morphed(node, rest));
  }

  public List<Animation> build() {
    Animations animations = new Animations(document.source, document.budget);
    for (Takes.Take take : takes) {
      Animations.Clip clip = animations.clip(take.name(), take.start(), take.end());
      Map<Element, List<Channel>> playing = new LinkedHashMap<>();
      for (Channel channel : take.channels()) {
        playing.computeIfAbsent(channel.target(), added -> new ArrayList<>()).add(channel);
      }
      Map<Integer, Moved> nodes = new TreeMap<>();
      for (Element target : playing.keySet()) {
        List<Moved> copies = moved.getOrDefault(target, List.of());
        document.budget.spend(64.0 * copies.size());
        copies.forEach(each -> nodes.put(each.node(), each));
      }
      for (Moved each : nodes.values()) {
        StageMotion motion = new StageMotion(document, each.stage(), playing);
        KeyTimes times = clip.keyTimes();
        motion.addKeys(times);
        clip.transform(each.node(), each.rest(), each.metresPerUnit(), times, motion);
      }
      playing.forEach(
          (target, channels) ->
              morphed.getOrDefault(target, List.of()).forEach(each -> add(clip, each, channels)));
    }
    return animations.build();
  }

  private void add(Animations.Clip clip, Morphed mesh, List<Channel> all) {
    List<Channel> channels =
        all.stream().filter(each -> each.first() < mesh.rest().size()).toList();
    if (channels.size() < all.size()) {
      document.warnings.once("the animation of a weight is left out: its morph has no such target");
    }
    KeyTimes times = clip.keyTimes();
    channels.forEach(channel -> channel.curve().addKeys(times));
    double cost = all.stream().mapToDouble(channel -> channel.curve().width).sum() * Double.BYTES;
    clip.weights(
        mesh.node(),
        mesh.rest(),
        times,
        (seconds, weights) -> {
          document.budget.spend(cost);
          Arrays.setAll(weights, mesh.rest()::get);
          channels.forEach(channel -> channel.apply(seconds, weights));
        });
  }
}
