package dev.meshcache.gdx;

import com.badlogic.gdx.utils.IntArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Elements of a skinned geometry that one draw call of libGDX's default shader can move. */
record BoneGroup(IntArray joints, IntArray elements) {
  /** The default of {@code DefaultShader.Config.numBones}. Any one triangle fits. */
  static final int MAX_JOINTS = 12;

  // Looking further back finds little, and would take quadratic time for scattered joints.
  private static final int OPEN_GROUPS = 32;

  /** Returns groups that hold each element once, in its order. */
  static List<BoneGroup> partition(Elements elements, Influences influences) {
    IntArray needed = new IntArray();
    // Neighbours in a skin are mostly neighbours in the skeleton, so this order fills groups well.
    long[] order = new long[elements.count()];
    for (int element = 0; element < order.length; element++) {
      gather(elements, influences, element, needed);
      order[element] = (long) highest(needed) << 32 | element;
    }
    Arrays.sort(order);
    List<BoneGroup> groups = new ArrayList<>();
    for (long entry : order) {
      gather(elements, influences, (int) entry, needed);
      BoneGroup group = bestFit(groups, needed);
      for (int i = 0; i < needed.size; i++) {
        addOnce(group.joints, needed.get(i));
      }
      group.elements.add((int) entry);
    }
    groups.forEach(group -> group.elements.sort());
    return groups;
  }

  private static void gather(Elements elements, Influences influences, int element, IntArray out) {
    out.clear();
    for (int corner = 0; corner < elements.corners(); corner++) {
      int vertex = elements.vertex(element, corner);
      for (int rank = 0; rank < Influences.PER_VERTEX; rank++) {
        if (influences.weight(vertex, rank) != 0) {
          addOnce(out, influences.joint(vertex, rank));
        }
      }
    }
  }

  private static int highest(IntArray joints) {
    int highest = 0;
    for (int i = 0; i < joints.size; i++) {
      highest = Math.max(highest, joints.get(i));
    }
    return highest;
  }

  /** Returns the group that has room and lacks the fewest of the joints, or adds one. */
  private static BoneGroup bestFit(List<BoneGroup> groups, IntArray needed) {
    BoneGroup best = null;
    int fewest = Integer.MAX_VALUE;
    int oldest = Math.max(0, groups.size() - OPEN_GROUPS);
    for (int g = groups.size() - 1; g >= oldest && fewest > 0; g--) {
      BoneGroup group = groups.get(g);
      int lacking = 0;
      for (int i = 0; i < needed.size; i++) {
        lacking += group.joints.contains(needed.get(i)) ? 0 : 1;
      }
      if (lacking < fewest && group.joints.size + lacking <= MAX_JOINTS) {
        best = group;
        fewest = lacking;
      }
    }
    if (best == null) {
      best = new BoneGroup(new IntArray(), new IntArray());
      groups.add(best);
    }
    return best;
  }

  private static void addOnce(IntArray values, int value) {
    if (!values.contains(value)) {
      values.add(value);
    }
  }
}
