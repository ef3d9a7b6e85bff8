package dev.meshcache.query;

import dev.meshcache.Model;
import dev.meshcache.Skin;
import dev.meshcache.internal.access.ModelAccess;
import java.util.Objects;

/**
 * A model's nodes and morph weights at one moment of its animations, by glTF's rules.
 *
 * <pre>{@code
 * Pose pose = new Pose(model);
 * pose.sample(walk, seconds % pose.duration(walk));
 * pose.worldTransform(hand, matrix, 0);
 * }</pre>
 *
 * <p>A pose reads the curves where they are stored, and holds only the transforms and weights that
 * some animation changes. It is for one thread at a time, also for reading; any number of poses may
 * share a model. Its methods allocate nothing, unless a {@link dev.meshcache.Compression
 * compressed} curve has to be decoded.
 *
 * <p>Animations and nodes are given by their positions in {@link Model#animations()} and {@link
 * Model#nodes()}. A position that is not there, or a target that is too short, throws {@link
 * IndexOutOfBoundsException} before anything is changed.
 */
public final class Pose {
  private static final int MATRIX = Trs.MATRIX_FLOATS;

  private final PoseLayout layout;
  private final float[] values;
  private final float[] world;
  private final float[] local = new float[MATRIX];
  private boolean worldIsCurrent;

  /**
   * Makes a pose at rest. A model's first one indexes its nodes and animations for all that follow:
   * not for a frame thread.
   */
  public Pose(Model model) {
    layout = ModelAccess.derived(model, PoseLayout.class, PoseLayout::new);
    values = layout.rest.clone();
    // Long enough for blend, which borrows it.
    world = new float[Math.max(Math.multiplyExact(layout.moving.length, MATRIX), values.length)];
  }

  /** Returns the time of an animation's last keyframe, in seconds. */
  public float duration(int animation) {
    return layout.clip(animation).duration();
  }

  /**
   * Sets this pose to a moment of an animation. What the animation leaves out goes back to rest.
   *
   * <p>A curve holds its first value before its keyframes and at a time of NaN, and its last one
   * after them. The time is rounded to a float, as theirs are. Channels that an extension defines
   * are ignored, and so are those that an earlier release stored with too few values.
   */
  public void sample(int animation, double seconds) {
    sampleInto(values, animation, seconds);
  }

  /**
   * Like {@link #sample}, for one node's own transform and weights. The other nodes keep theirs,
   * and cost no time.
   */
  public void sampleNode(int animation, double seconds, int node) {
    Clip clip = layout.clip(animation);
    int from = layout.start(node);
    int to = layout.end(node);
    worldIsCurrent = false;
    System.arraycopy(layout.rest, from, values, from, to - from);
    clip.sample((float) seconds, values, from, to);
  }

  /**
   * Moves this pose towards what {@link #sample} would give. Rotations take the shorter arc, and
   * all else a straight line.
   *
   * @param weight 0 or less keeps this pose, and 1 or more replaces it
   * @throws IllegalArgumentException if the weight is NaN
   */
  public void blend(int animation, double seconds, float weight) {
    if (Float.isNaN(weight)) {
      throw new IllegalArgumentException("the weight of a blend is NaN");
    }
    Objects.checkIndex(animation, layout.clipCount());
    if (weight >= 1) {
      sample(animation, seconds);
    } else if (weight > 0) {
      sampleInto(world, animation, seconds);
      for (int node : layout.driven) {
        int at = layout.start(node);
        Trs.blend(values, world, at, weight);
        for (int i = at + Trs.FLOATS, end = layout.end(node); i < end; i++) {
          values[i] += weight * (world[i] - values[i]);
        }
      }
    }
  }

  /**
   * Writes the 10 floats that place a node in its parent: translation, rotation and scale, as
   * {@link dev.meshcache.Transform#copyTrsTo} does. A matrix is split, and loses any shear.
   */
  public void localTrs(int node, float[] target, int offset) {
    Objects.checkFromIndexSize(offset, Trs.FLOATS, target.length);
    if (layout.isDriven(node)) {
      System.arraycopy(values, layout.start(node), target, offset, Trs.FLOATS);
    } else {
      layout.restTrs(node, target, offset);
    }
  }

  /** Writes the 16 floats of the column-major matrix from a node to the model's space. */
  public void worldTransform(int node, float[] target, int offset) {
    Objects.checkFromIndexSize(offset, MATRIX, target.length);
    updateWorld();
    copyWorld(node, target, offset);
  }

  /**
   * Writes a column-major matrix for each joint of one of the model's skins, in the skin's order:
   * its world transform times its inverse bind matrix. They take a vertex to the model's space, so
   * the transform of the mesh's node does not apply.
   *
   * @throws IllegalArgumentException if the skin is another model's
   */
  public void jointMatrices(Skin skin, float[] target, int offset) {
    PoseLayout.Joints joints = layout.joints(skin);
    int[] nodes = joints.nodes;
    Objects.checkFromIndexSize(offset, (long) nodes.length * MATRIX, target.length);
    updateWorld();
    for (int joint = 0, at = offset; joint < nodes.length; joint++, at += MATRIX) {
      if (joints.inverseBind.length == 0) {
        copyWorld(nodes[joint], target, at);
      } else {
        worldTimes(nodes[joint], joints.inverseBind, joint * MATRIX, target, at);
      }
    }
  }

  /**
   * Writes a weight for each morph target of a node's mesh, and returns how many that is. At rest
   * they are the node's, else the mesh's, else zero.
   */
  public int morphWeights(int node, float[] target, int offset) {
    int count = layout.weightCount(node);
    Objects.checkFromIndexSize(offset, count, target.length);
    if (layout.isDriven(node)) {
      System.arraycopy(values, layout.start(node) + Trs.FLOATS, target, offset, count);
    } else {
      layout.restWeights(node, target, offset);
    }
    return count;
  }

  private void sampleInto(float[] target, int animation, double seconds) {
    Clip clip = layout.clip(animation);
    worldIsCurrent = false;
    System.arraycopy(layout.rest, 0, target, 0, values.length);
    clip.sample((float) seconds, target);
  }

  private void updateWorld() {
    if (worldIsCurrent) {
      return;
    }
    int at = 0;
    for (int node : layout.moving) {
      int parent = layout.parent(node);
      if (parent < 0) {
        localMatrix(node, world, at);
      } else {
        localMatrix(node, local, 0);
        worldTimes(parent, local, 0, world, at);
      }
      at += MATRIX;
    }
    worldIsCurrent = true;
  }

  private void localMatrix(int node, float[] target, int offset) {
    if (layout.isDriven(node) && !layout.keepsItsMatrix(node, values)) {
      Trs.toMatrix(values, layout.start(node), target, offset);
    } else {
      layout.node(node).localTransform(target, offset);
    }
  }

  private void worldTimes(int node, float[] right, int from, float[] target, int offset) {
    int place = layout.placeAmongMoving(node);
    if (place >= 0) {
      Trs.multiply(world, place * MATRIX, right, from, target, offset);
    } else {
      layout.node(node).worldTransform(target, offset);
      Trs.multiply(target, offset, right, from, target, offset);
    }
  }

  private void copyWorld(int node, float[] target, int offset) {
    int place = layout.placeAmongMoving(node);
    if (place >= 0) {
      System.arraycopy(world, place * MATRIX, target, offset, MATRIX);
    } else {
      layout.node(node).worldTransform(target, offset);
    }
  }
}
