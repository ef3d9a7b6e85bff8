package dev.meshcache.loader.internal.importer.collada.motion;

import dev.meshcache.Transform;
import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.curve.KeyTimes;
import dev.meshcache.loader.internal.importer.curve.Motion;
import dev.meshcache.loader.internal.importer.curve.Trs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** A stage's transform while some channels play. */
final class StageMotion implements Motion {
  /** A cosine between two axes beyond which leaving the shear out would show. */
  private static final double VISIBLE_SHEAR = 0.01;

  /** The cosine down to which the series of a sine is off by less than a thousandth of a degree. */
  private static final double SHORT_ARC = 0.98;

  private final Document document;
  private final List<Part> parts = new ArrayList<>();
  private final Vector3d translation = new Vector3d();
  private final Quaterniond rotation = new Quaterniond();
  private final Vector3d scale = new Vector3d();
  private final Vector3d shift = new Vector3d();
  private final Quaterniond turn = new Quaterniond();
  private int cost;

  StageMotion(Document document, Stage stage, Map<Element, List<Channel>> playing) {
    this.document = document;
    for (Step step : stage.steps) {
      List<Channel> channels = playing.getOrDefault(step.element, List.of());
      parts.add(new Part(step, channels));
      cost += 1 + channels.size();
    }
  }

  Transform rest() {
    double[] trs = new double[Trs.SIZE];
    valueAt(0, trs);
    return Trs.toTransform(trs);
  }

  void addKeys(KeyTimes times) {
    parts.forEach(part -> part.channels.forEach(channel -> channel.curve().addKeys(times)));
  }

  /** Joins the steps without a matrix, which would lose a turn at a scale of zero. */
  @Override
  public void valueAt(double seconds, double[] trs) {
    document.budget.spend((double) cost * Double.BYTES);
    translation.zero();
    rotation.identity();
    scale.set(1);
    for (Part part : parts) {
      double[] v = part.at(seconds);
      translation.add(shift.set(v[0], v[1], v[2]).mul(scale).rotate(rotation));
      rotation.mul(quaternion(v, turn));
      scale.mul(v[Trs.SCALE], v[Trs.SCALE + 1], v[Trs.SCALE + 2]);
    }
    for (int i = 0; i < 3; i++) {
      trs[Trs.TRANSLATION + i] = translation.get(i);
      trs[Trs.SCALE + i] = scale.get(i);
    }
    Trs.setRotation(rotation, trs);
  }

  private static Quaterniond quaternion(double[] trs, Quaterniond into) {
    int at = Trs.ROTATION;
    return into.set(trs[at], trs[at + 1], trs[at + 2], trs[at + 3]);
  }

  private static boolean hasSize(double[] trs) {
    return trs[Trs.SCALE] != 0 || trs[Trs.SCALE + 1] != 0 || trs[Trs.SCALE + 2] != 0;
  }

  /** Returns a quaternion's weight along an arc, up to a factor. Most arcs suit the series. */
  private static double arcShare(double share, double cosine) {
    return cosine > SHORT_ARC
        ? share * (1 - share * share * (1 - cosine) / 3)
        : StrictMath.sin(StrictMath.acos(cosine) * share);
  }

  /** One step with its channels. */
  private final class Part {
    private final Step step;
    private final List<Channel> channels;
    private final double[] values;
    private final double[] trs = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
    private final int mirrored;

    /** The curve of whole matrices, if that is all that drives the step. */
    private final @Nullable Curve matrices;

    /** Two neighbouring keys of that curve, taken apart, by whether their number is odd. */
    private final double[][] keys = new double[2][Trs.SIZE];

    private final int[] keyNumbers = {-1, -1};

    Part(Step step, List<Channel> channels) {
      this.step = step;
      this.channels = channels;
      values = step.rest.clone();
      convert(0);
      Channel last = channels.isEmpty() ? null : channels.get(channels.size() - 1);
      boolean whole = last != null && last.first() == 0 && last.curve().width >= values.length;
      matrices = last != null && whole && step.element.is("matrix") ? last.curve() : null;
      // All keys must mirror the same axis, which the first one picks if the node at rest has none.
      if (Trs.mirrored(trs) == 0 && !channels.isEmpty()) {
        channels.forEach(channel -> channel.apply(channel.curve().start(), values));
        convert(0);
      }
      mirrored = Trs.mirrored(trs);
    }

    double[] at(double seconds) {
      double blend = matrices == null ? -1 : matrices.blendAt(seconds);
      if (matrices != null && blend >= 0) {
        blend(matrices, (int) blend, blend - (int) blend);
      } else if (!channels.isEmpty()) {
        for (Channel channel : channels) {
          channel.apply(seconds, values);
        }
        convert(mirrored);
      }
      return trs;
    }

    private void convert(int signs) {
      switch (step.element.tag()) {
        case "translate" -> System.arraycopy(values, 0, trs, Trs.TRANSLATION, 3);
        case "rotate" -> Trs.setRotation(Step.rotation(values), trs);
        case "scale" -> System.arraycopy(values, 0, trs, Trs.SCALE, 3);
        default -> decompose(signs, trs);
      }
    }

    /** Exporters bake poses into matrices. Blended number by number, a turn would shrink. */
    private void blend(Curve curve, int key, double share) {
      double[] from = key(curve, key);
      double[] to = share == 0 ? from : key(curve, key + 1);
      for (int i = 0; i < Trs.SIZE; i++) {
        trs[i] = from[i] + share * (to[i] - from[i]);
      }
      // A matrix of no size has no rotation of its own.
      from = hasSize(from) ? from : to;
      to = hasSize(to) ? to : from;
      double cosine = quaternion(from, turn).dot(quaternion(to, new Quaterniond()));
      double fromShare = arcShare(1 - share, Math.abs(cosine));
      double toShare = arcShare(share, Math.abs(cosine));
      for (int i = Trs.ROTATION; i < Trs.SCALE; i++) {
        trs[i] = fromShare * from[i] + (cosine < 0 ? -toShare : toShare) * to[i];
      }
      Trs.setRotation(quaternion(trs, turn).normalize(), trs);
    }

    private double[] key(Curve curve, int key) {
      if (keyNumbers[key & 1] != key) {
        keyNumbers[key & 1] = key;
        Arrays.setAll(values, i -> curve.value(key, i));
        decompose(mirrored, keys[key & 1]);
      }
      return keys[key & 1];
    }

    private void decompose(int signs, double[] into) {
      Matrix4d matrix = step.matrix(values);
      Trs.decompose(matrix, signs, into);
      if (Trs.shear(matrix) > VISIBLE_SHEAR) {
        String node = step.element.parent().name();
        document.warnings.once(
            "shear", () -> "animated shear is left out, as on node \"" + node + '"');
      }
    }
  }
}
