package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.g3d.model.NodeKeyframe;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import dev.meshcache.query.Pose;

/**
 * Finds the keyframes with which libGDX follows one channel.
 *
 * <p>libGDX only draws straight lines between keys, and outside them it extends the first line. So
 * a curve gets keys at both ends of its clip, a step gets one just before it, and a span is halved
 * until the line is close. Rotations need that even if linear, as libGDX does not normalise them.
 */
final class Curve {
  private static final float TOLERANCE = 1e-3f;
  private static final int MAX_HALVINGS = 6;

  private final Pose pose;
  private final int clip;
  private final Channel channel;
  private final Keyframes keyframes;
  private final float[] trs = new float[10];
  private final int place;
  private final int width;

  Curve(Pose pose, int clip, Channel channel, Keyframes keyframes) {
    this.pose = pose;
    this.clip = clip;
    this.channel = channel;
    this.keyframes = keyframes;
    this.width = channel.path().equals("rotation") ? 4 : 3;
    this.place = width == 4 ? 3 : channel.path().equals("scale") ? 7 : 0;
  }

  Array<NodeKeyframe<Vector3>> vectors() {
    return new Keys<Vector3>() {
      @Override
      Vector3 sampled() {
        return new Vector3(trs[place], trs[place + 1], trs[place + 2]);
      }

      @Override
      boolean isSurelyStraight(Vector3 from, Vector3 to) {
        return true;
      }

      @Override
      boolean isClose(Vector3 from, Vector3 to, float fraction, Vector3 right) {
        float size = Math.max(from.dst(to), Math.max(from.dst(right), TOLERANCE * from.len()));
        return from.cpy().lerp(to, fraction).dst(right) <= TOLERANCE * size;
      }
    }.find();
  }

  Array<NodeKeyframe<Quaternion>> rotations() {
    return new Keys<Quaternion>() {
      @Override
      Quaternion sampled() {
        return new Quaternion(trs[3], trs[4], trs[5], trs[6]).nor();
      }

      @Override
      boolean isSurelyStraight(Quaternion from, Quaternion to) {
        return Math.abs(from.dot(to)) > 1 - 4 * TOLERANCE;
      }

      @Override
      boolean isClose(Quaternion from, Quaternion to, float fraction, Quaternion right) {
        Quaternion played = from.cpy().slerp(to, fraction);
        return played.mul(played.dot(right) < 0 ? 1f : -1f).add(right).len() <= TOLERANCE;
      }
    }.find();
  }

  /** The search, for one type of value. */
  private abstract class Keys<T> {
    private final Array<NodeKeyframe<T>> keys = new Array<>();

    abstract T sampled();

    /** Returns whether libGDX follows a linear span closely enough, without sampling it. */
    abstract boolean isSurelyStraight(T from, T to);

    abstract boolean isClose(T from, T to, float fraction, T right);

    Array<NodeKeyframe<T>> find() {
      Attribute times = keyframes.input();
      Attribute output = keyframes.output();
      boolean plain =
          keyframes.interpolation() == Interpolation.LINEAR
              && output.components() == width
              && output.count() == times.count();
      keys.add(keyAt(0));
      for (int i = 0; i < times.count(); i++) {
        float time = times.getFloat(i, 0);
        boolean jumps =
            keyframes.interpolation() == Interpolation.STEP
                || (i + 1 < times.count() && times.getFloat(i + 1, 0) == time);
        if (jumps) {
          reach(Math.nextDown(time));
        } else if (plain && time > keys.peek().keytime) {
          span(stored(output, i, time), MAX_HALVINGS);
        }
        reach(time);
      }
      reach(pose.duration(clip));
      keys.shrink();
      return keys;
    }

    private void reach(float time) {
      if (time > keys.peek().keytime) {
        span(keyAt(time), MAX_HALVINGS);
      }
    }

    private void span(NodeKeyframe<T> to, int halvings) {
      NodeKeyframe<T> from = keys.peek();
      float middle = (from.keytime + to.keytime) / 2;
      if (halvings > 0 && middle > from.keytime && middle < to.keytime && !isStraight(from, to)) {
        span(keyAt(middle), halvings - 1);
        span(to, halvings - 1);
      } else if (keys.size > 1
          && from.value.equals(to.value)
          && from.value.equals(keys.get(keys.size - 2).value)) {
        // Exporters key every joint in every frame, though most stand still.
        from.keytime = to.keytime;
      } else {
        keys.add(to);
      }
    }

    private boolean isStraight(NodeKeyframe<T> from, NodeKeyframe<T> to) {
      if (keyframes.interpolation() != Interpolation.CUBICSPLINE
          && isSurelyStraight(from.value, to.value)) {
        return true;
      }
      // The middle alone would miss an S.
      for (int quarter = 1; quarter < 4; quarter++) {
        float fraction = quarter / 4f;
        T right = keyAt(from.keytime + fraction * (to.keytime - from.keytime)).value;
        if (!isClose(from.value, to.value, fraction, right)) {
          return false;
        }
      }
      return true;
    }

    /** Spares the pose its search, and the node's other curves. */
    private NodeKeyframe<T> stored(Attribute output, int key, float time) {
      for (int i = 0; i < width; i++) {
        trs[place + i] = output.getFloat(key, i);
      }
      return new NodeKeyframe<>(time, sampled());
    }

    private NodeKeyframe<T> keyAt(float time) {
      pose.sampleNode(clip, time, channel.node());
      pose.localTrs(channel.node(), trs, 0);
      return new NodeKeyframe<>(time, sampled());
    }
  }
}
