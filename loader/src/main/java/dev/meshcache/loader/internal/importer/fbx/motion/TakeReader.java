package dev.meshcache.loader.internal.importer.fbx.motion;

import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject.Link;
import dev.meshcache.loader.internal.importer.fbx.document.FbxRecord;
import dev.meshcache.loader.internal.importer.fbx.document.Properties;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows the connections from a stack to its layers, their curve nodes and those ones' curves. */
public final class TakeReader {
  private static final int PART_BYTES = 256;

  /** By the setting TimeMode, with 0 for a custom rate. */
  private static final double[] FRAME_RATES = {
    30, 120, 100, 60, 50, 48, 30, 30, 29.97, 29.97, 25, 24, 1000, 23.976, 0, 96, 72, 59.94, 119.88
  };

  private record Target(FbxObject object, String property) {}

  private final FbxDocument document;
  private final Map<FbxObject, Optional<Curve>> curves = new HashMap<>();
  private final Map<FbxObject, CurveNode> curveNodes = new HashMap<>();
  private final Map<FbxObject, Map<Target, CurveNode>> layers = new HashMap<>();
  private final Map<String, FbxRecord> summaries = new HashMap<>();

  /** The properties that take their value from another. */
  private final Map<Target, List<Target>> followers = new HashMap<>();

  private boolean warned;

  private TakeReader(FbxDocument document) {
    this.document = document;
    for (FbxRecord take : document.takes()) {
      if (take.name().equals("Take")) {
        summaries.put(take.text(0), take);
      }
    }
    for (String type : List.of("Model", "Deformer", "Geometry")) {
      for (FbxObject object : document.objects(type)) {
        for (Link link : object.inputs()) {
          if (!link.property().isEmpty() && !link.otherProperty().isEmpty()) {
            followers
                .computeIfAbsent(
                    new Target(link.other(), link.otherProperty()), added -> new ArrayList<>())
                .add(new Target(object, link.property()));
          }
        }
      }
    }
  }

  /** Returns the takes by their stacks, in the file's order. */
  public static Map<FbxObject, Take> read(FbxDocument document) {
    TakeReader reader = new TakeReader(document);
    Map<FbxObject, Take> takes = new LinkedHashMap<>();
    for (FbxObject stack : document.objects("AnimationStack")) {
      takes.put(stack, reader.take(stack));
    }
    return takes;
  }

  private Take take(FbxObject stack) {
    List<FbxObject> all = stack.parts("AnimationLayer");
    boolean solo = all.stream().anyMatch(layer -> is(layer, "Solo"));
    Take take = new Take();
    Set<Curve> used = new LinkedHashSet<>();
    for (FbxObject layer : all) {
      boolean base = layer == all.get(0);
      if (is(layer, "Mute") || (solo && !base && !is(layer, "Solo"))) {
        continue;
      }
      AnimationLayer blending = new AnimationLayer(layer.properties(), base);
      Map<Target, CurveNode> targets = layers.computeIfAbsent(layer, this::targets);
      document.budget().spend((double) PART_BYTES * targets.size());
      Varying<Double> percent = percent(layer, targets.get(new Target(layer, "Weight")));
      for (Map.Entry<Target, CurveNode> each : targets.entrySet()) {
        Target target = each.getKey();
        take.add(target.object, target.property, blending, percent, each.getValue());
        used.addAll(each.getValue().curves);
      }
    }
    if (!used.isEmpty()) {
      span(stack, take, used);
    }
    return take;
  }

  /** A take lasts as long as its stack says, but ends once nothing moves any more. */
  private void span(FbxObject stack, Take take, Set<Curve> used) {
    double first = Double.POSITIVE_INFINITY;
    double last = Double.NEGATIVE_INFINITY;
    boolean comesMoving = false;
    boolean goesOn = false;
    for (Curve curve : used) {
      first = Math.min(first, curve.start());
      last = Math.max(last, curve.end());
      comesMoving |= curve.movesBeforeKeys();
      goesOn |= curve.movesAfterKeys();
    }
    if (!spanAsStated(stack, take)) {
      take.span(first, last);
    }
    double start = take.start();
    double stop = take.stop();
    // Several takes are meant to be cut from the keys, but one alone just has the time slider's.
    if (document.objects("AnimationStack").size() == 1
        && used.stream().anyMatch(curve -> curve.changesOutside(start, stop))) {
      document.source().warn("keys before the take's start or after its end are left out");
    }
    take.span(
        comesMoving && isWithinFirstFrames(start) ? 0 : start,
        goesOn ? stop : Math.max(start, Math.min(stop, last)));
  }

  /**
   * Frame 1 of another rate can lie between the file's own frames. The first frame to be shown is
   * then before the take's start, and the curves that are extrapolated have a value of their own.
   */
  private boolean isWithinFirstFrames(double seconds) {
    long mode = document.settings().integer("TimeMode", 0);
    double rate = mode >= 0 && mode < FRAME_RATES.length ? FRAME_RATES[(int) mode] : 0;
    double frame = seconds * (rate > 0 ? rate : document.settings().number("CustomFrameRate", 0));
    return frame > 0 && frame < 2 && Math.abs(frame - Math.rint(frame)) > 0.01;
  }

  private boolean spanAsStated(FbxObject stack, Take take) {
    Properties stated = stack.properties();
    FbxRecord summary = summaries.get(stack.name());
    FbxRecord times = summary == null ? null : summary.child("LocalTime");
    return span(take, stated.integer("LocalStart", 0), stated.integer("LocalStop", 0))
        || span(take, stated.integer("ReferenceStart", 0), stated.integer("ReferenceStop", 0))
        || (times != null && span(take, times.integer(0, 0), times.integer(1, 0)));
  }

  private boolean span(Take take, long startTick, long stopTick) {
    if (stopTick > startTick) {
      double rate = document.ticksPerSecond();
      take.span((double) startTick / rate, (double) stopTick / rate);
    }
    return stopTick > startTick;
  }

  private static boolean is(FbxObject layer, String flag) {
    return layer.properties().integer(flag, 0) != 0;
  }

  private static Varying<Double> percent(FbxObject layer, @Nullable CurveNode animated) {
    double rest = layer.properties().number("Weight", 100);
    return animated == null
        ? Varying.fixed(rest)
        : Varying.of(animated.curves, 1, time -> animated.value(0, time, rest));
  }

  private Map<Target, CurveNode> targets(FbxObject layer) {
    Map<Target, CurveNode> targets = new LinkedHashMap<>();
    List<Target> leaders = new ArrayList<>();
    for (FbxObject node : layer.parts("AnimationCurveNode")) {
      CurveNode values = curveNodes.computeIfAbsent(node, read -> new CurveNode(read, this::curve));
      document.budget().spend((double) PART_BYTES * node.outputs().size());
      for (Link link : node.outputs()) {
        Target target = new Target(link.other(), link.otherProperty());
        if (!target.property.isEmpty() && targets.putIfAbsent(target, values) == null) {
          leaders.add(target);
        }
      }
    }
    Set<Target> led = new HashSet<>();
    for (int i = 0; i < leaders.size() && !followers.isEmpty(); i++) {
      for (Target follower : followers.getOrDefault(leaders.get(i), List.of())) {
        document.budget().spend(PART_BYTES);
        if (led.add(follower)) {
          targets.put(follower, targets.get(leaders.get(i)));
          leaders.add(follower);
        }
      }
    }
    return targets;
  }

  private @Nullable Curve curve(FbxObject curve) {
    return curves.computeIfAbsent(curve, this::readCurve).orElse(null);
  }

  private Optional<Curve> readCurve(FbxObject curve) {
    Keys keys = new Keys(document, curve.record());
    if (keys.isDamaged() && !warned) {
      warned = true;
      document.source().warn("animation keys that go back in time or are not finite are left out");
    }
    return keys.count == 0
        ? Optional.empty()
        : Optional.of(new Curve(document, keys, curve.record()));
  }
}
