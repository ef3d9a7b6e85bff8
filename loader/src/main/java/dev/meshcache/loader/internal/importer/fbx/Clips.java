package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.Animation;
import dev.meshcache.Metadata;
import dev.meshcache.loader.internal.importer.curve.Animations;
import dev.meshcache.loader.internal.importer.curve.KeyTimes;
import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.motion.LocalTransform;
import dev.meshcache.loader.internal.importer.fbx.motion.Take;
import dev.meshcache.loader.internal.importer.fbx.motion.Varying;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Turns each take into an animation, whose time 0 is the take's start. */
final class Clips {
  /** A model in small units may be tiny, so a path strays by a hundredth of a unit at most. */
  private static final double LEAST_METRES_PER_UNIT = 0.1;

  /** About six days, after which a float's step is a sixteenth of a second. */
  private static final double LONGEST_SECONDS = 1 << 19;

  private static final double SAME = 1e-6;

  /** Keys on every frame stay within this angle either way, and so do turns about one axis. */
  private static final double STRAY_RADIANS = Math.toRadians(1);

  private record Property(FbxObject owner, String name) {}

  private final FbxDocument document;
  private final Hierarchy hierarchy;
  private final Losses losses;
  private final Animations animations;
  private final List<Clip> clips = new ArrayList<>();
  private final Set<FbxObject> blinking = new HashSet<>();
  private final boolean[] moving;

  Clips(FbxDocument document, Hierarchy hierarchy, Map<FbxObject, Take> takes, Losses losses) {
    this.document = document;
    this.hierarchy = hierarchy;
    this.losses = losses;
    animations = new Animations(document.source(), document.budget());
    moving = new boolean[hierarchy.nodes.size()];
    takes.forEach((stack, take) -> clips.add(new Clip(stack, take)));
  }

  void addTransforms(Transforms transforms) {
    for (Clip clip : clips) {
      transforms.animate(clip.take, clip);
      clip.moved.entrySet().removeIf(each -> each.getValue().restsLike(each.getKey()));
      clip.moved.forEach(clip::sample);
      clip.moved.clear();
      if (clip.take.stop() - clip.take.start() > LONGEST_SECONDS) {
        losses.add("a take is so long that floats cannot tell its frames apart", clip.stack);
      }
      for (FbxObject object : clip.take.objects()) {
        SceneNode node = hierarchy.find(object);
        if (node == null) {
          continue;
        }
        for (String property : clip.take.properties(object)) {
          boolean places = LocalTransform.PROPERTIES.contains(property);
          moving[node.order] |= places && !clip.take.vector(object, property, 0).isConstant();
          if (property.equals("Lcl Rotation")
              && object.properties().integer("QuaternionInterpolate", 0) != 0
              && straysFromArcs(clip.take, object)) {
            losses.add("rotations follow their angles between keys, and not quaternions", object);
          }
          if (property.equals("Visibility") && changes(clip.take, object, property)) {
            blinking.add(object);
          }
        }
      }
    }
    for (SceneNode node : hierarchy.nodes) {
      moving[node.order] |= node.parent != null && moving[node.parent.order];
    }
  }

  /** Returns whether a take moves a node, or one above it. */
  boolean moves(SceneNode node) {
    return moving[node.order];
  }

  /** Returns whether a take shows or hides a model. */
  boolean blinks(FbxObject model) {
    return blinking.contains(model);
  }

  /** Adds the weights of these nodes' shapes, and notes all other keys as lost. */
  void addWeights(Map<BlendShapes, List<DraftNode>> morphed) {
    Map<Property, List<BlendShapes>> drivenBy = new HashMap<>();
    for (BlendShapes shapes : morphed.keySet()) {
      for (BlendShapes.Channel channel : shapes.channels) {
        drivenBy
            .computeIfAbsent(
                new Property(channel.owner(), channel.property()), added -> new ArrayList<>())
            .add(shapes);
      }
    }
    for (Clip clip : clips) {
      Set<BlendShapes> driven = new LinkedHashSet<>();
      for (FbxObject object : clip.take.objects()) {
        for (String property : clip.take.properties(object)) {
          List<BlendShapes> shapes =
              drivenBy.getOrDefault(new Property(object, property), List.of());
          document.budget().spend((double) Long.BYTES * shapes.size());
          driven.addAll(shapes);
          if (shapes.isEmpty() && isLost(clip.take, object, property)) {
            losses.add("properties that glTF has no keys for stay as they are", property, object);
          }
        }
      }
      for (BlendShapes shapes : driven) {
        Varying<double[]> weights = shapes.weights(clip.take);
        if (weights.isKeyed() || !Arrays.equals(weights.at(0), shapes.weights(Take.REST).at(0))) {
          for (DraftNode node : morphed.getOrDefault(shapes, List.of())) {
            clip.sample(node, shapes.atRest(), weights);
          }
        }
      }
    }
  }

  List<Animation> finish() {
    Iterator<Animation> built = animations.build().iterator();
    List<Animation> named = new ArrayList<>();
    for (Clip clip : clips) {
      if (!clip.empty) {
        Animation plain = built.next();
        Metadata metadata =
            new Metadata(plain.name(), null, Extras.of(document, clip.stack).json());
        named.add(new Animation(metadata, plain.channels(), plain.samplers()));
      }
    }
    return named;
  }

  /** Returns whether a model leaves the shortest way from one key's rotation to the next. */
  private boolean straysFromArcs(Take take, FbxObject model) {
    Varying<Quaterniond> rotation = LocalTransform.of(model, take).rotation();
    double least = StrictMath.cos(STRAY_RADIANS / 2);
    double[] before = {Double.POSITIVE_INFINITY};
    boolean[] strays = {false};
    rotation.forEachKey(
        document,
        take,
        (time, mayJump) -> {
          if (time > before[0] && !mayJump && !strays[0]) {
            document.budget().spend(Double.BYTES * rotation.cost());
            Quaterniond halfway =
                new Quaterniond(rotation.at(before[0])).nlerp(rotation.at(time), 0.5);
            strays[0] = Math.abs(halfway.dot(rotation.at((before[0] + time) / 2))) < least;
          }
          before[0] = time;
        });
    return strays[0];
  }

  private boolean isLost(Take take, FbxObject object, String property) {
    boolean used =
        switch (object.type()) {
          case "Model" ->
              hierarchy.find(object) == null || LocalTransform.PROPERTIES.contains(property);
          case "NodeAttribute", "Material", "Texture" -> false;
          default -> true;
        };
    return !used && changes(take, object, property);
  }

  /** Returns whether keys take a property away from its value at rest. */
  private boolean changes(Take take, FbxObject object, String property) {
    boolean shown = property.equals("Visibility");
    Varying<Vector3d> value = take.vector(object, property, shown ? 1 : 0);
    if (!value.isKeyed()) {
      return false;
    }
    Vector3d rest = object.properties().vector(property, shown ? 1 : 0);
    boolean[] changes = {false};
    value.probe(
        document,
        take,
        now -> {
          // Layers add up their visibility, and keys are only floats.
          boolean same =
              shown ? now.x > 0 == rest.x > 0 : now.equals(rest, SAME * (1 + rest.length()));
          changes[0] |= !same;
        });
    return changes[0];
  }

  /** A node's transform in one take. */
  private static final class Moved {
    Varying<Vector3d> translation;
    Varying<Quaterniond> rotation;
    Varying<Vector3d> scale;

    Moved(DraftNode node) {
      translation = Varying.fixed(node.translation);
      rotation = Varying.fixed(node.rotation);
      scale = Varying.fixed(node.scale);
    }

    boolean restsLike(DraftNode node) {
      return !(translation.isKeyed() || rotation.isKeyed() || scale.isKeyed())
          && translation.at(0).equals(node.translation, SAME * node.translation.length())
          && rotation.at(0).equals(node.rotation, SAME)
          && scale.at(0).equals(node.scale, SAME * node.scale.length());
    }
  }

  /** One take's channels. */
  private final class Clip implements Placement.Sink {
    final FbxObject stack;
    final Take take;
    final Animations.Clip keys;
    final Map<DraftNode, Moved> moved = new LinkedHashMap<>();
    boolean empty = true;

    Clip(FbxObject stack, Take take) {
      this.stack = stack;
      this.take = take;
      keys = animations.clip(stack.name(), take.start(), take.stop());
    }

    @Override
    public void translation(DraftNode node, Varying<Vector3d> value) {
      moved.computeIfAbsent(node, Moved::new).translation = value;
    }

    @Override
    public void rotation(DraftNode node, Varying<Quaterniond> value) {
      moved.computeIfAbsent(node, Moved::new).rotation = value;
    }

    @Override
    public void scale(DraftNode node, Varying<Vector3d> value) {
      moved.computeIfAbsent(node, Moved::new).scale = value;
    }

    void sample(DraftNode node, Moved parts) {
      node.animated = true;
      Varying<?> all =
          Varying.from(List.of(parts.translation, parts.rotation, parts.scale), time -> time);
      keys.transform(
          node.index,
          node.transform(),
          Math.max(node.metresPerUnit, LEAST_METRES_PER_UNIT),
          times(all),
          (time, trs) -> {
            document.budget().spend(all.cost());
            DraftNode.write(
                parts.translation.at(time), parts.rotation.at(time), parts.scale.at(time), trs);
          });
    }

    void sample(DraftNode node, List<Float> rest, Varying<double[]> weights) {
      keys.weights(
          node.index,
          rest,
          times(weights),
          (time, values) -> {
            document.budget().spend(weights.cost());
            System.arraycopy(weights.at(time), 0, values, 0, rest.size());
          });
    }

    private KeyTimes times(Varying<?> value) {
      empty = false;
      KeyTimes times = keys.keyTimes();
      value.forEachKey(
          document,
          take,
          (time, mayJump) -> {
            if (mayJump) {
              times.addJump(time);
            } else {
              times.add(time);
            }
          });
      return times;
    }
  }
}
