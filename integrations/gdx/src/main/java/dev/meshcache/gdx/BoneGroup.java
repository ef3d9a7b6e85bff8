package dev.meshcache.gdx;

import com.badlogic.gdx.utils.IntArray;
import java.util.ArrayList;
import java.util.List;

/** Elements of a skinned geometry that one draw call of libGDX's default shader can move. */
record BoneGroup(IntArray joints, IntArray elements) {
  /** The default of {@code DefaultShader.Config.numBones}. Any one triangle fits. */
  static final int MAX_JOINTS = 12;

  // Looking further back finds little, and would take quadratic time for scattered joints.
  private static final int OPEN_GROUPS = 32;

  // glTF's joints are shorts. A higher one is only grouped less well.
  private static final int LAST_RANKED_JOINT = 0xFFFF;

  /**
   * Returns groups that hold each element once, in its order.
   *
   * @param vertices as {@link Elements#vertices} gives them
   */
  static List<BoneGroup> partition(Elements elements, int[] vertices, Influences influences) {
    int corners = elements.corners();
    List<BoneGroup> groups = new ArrayList<>();
    BoneGroup[] ofElement = new BoneGroup[elements.count()];
    // How many groups there were when the newest was seen to have all of a vertex's joints.
    int[] coveredAt = new int[influences.vertexCount()];
    IntArray needed = new IntArray();
    for (int element : byHighestJoint(ofElement.length, corners, vertices, influences)) {
      int first = element * corners;
      int count = groups.size();
      boolean covered = count > 0;
      for (int at = first; at < first + corners; at++) {
        covered &= coveredAt[vertices[at]] == count;
      }
      if (covered) {
        ofElement[element] = groups.get(count - 1);
        continue;
      }
      needed.clear();
      for (int at = first; at < first + corners; at++) {
        gather(influences, vertices[at], needed);
      }
      int best = bestFit(groups, needed);
      ofElement[element] = groups.get(best);
      for (int i = 0; i < needed.size; i++) {
        addOnce(ofElement[element].joints, needed.get(i));
      }
      if (best == groups.size() - 1) {
        for (int at = first; at < first + corners; at++) {
          coveredAt[vertices[at]] = groups.size();
        }
      }
    }
    for (int element = 0; element < ofElement.length; element++) {
      ofElement[element].elements.add(element);
    }
    return groups;
  }

  /**
   * Neighbours in a skin are mostly neighbours in the skeleton, so this order fills groups well.
   */
  private static int[] byHighestJoint(
      int count, int corners, int[] vertices, Influences influences) {
    int[] ofVertex = new int[influences.vertexCount()];
    int top = 0;
    for (int vertex = 0; vertex < ofVertex.length; vertex++) {
      ofVertex[vertex] = Math.min(influences.highestJoint(vertex), LAST_RANKED_JOINT);
      top = Math.max(top, ofVertex[vertex]);
    }
    int[] highest = new int[count];
    int[] starts = new int[top + 2];
    for (int element = 0; element < count; element++) {
      for (int at = element * corners; at < (element + 1) * corners; at++) {
        highest[element] = Math.max(highest[element], ofVertex[vertices[at]]);
      }
      starts[highest[element] + 1]++;
    }
    for (int joint = 1; joint < starts.length; joint++) {
      starts[joint] += starts[joint - 1];
    }
    int[] order = new int[count];
    for (int element = 0; element < count; element++) {
      order[starts[highest[element]]++] = element;
    }
    return order;
  }

  private static void gather(Influences influences, int vertex, IntArray out) {
    for (int rank = 0; rank < Influences.PER_VERTEX; rank++) {
      if (influences.weight(vertex, rank) != 0) {
        addOnce(out, influences.joint(vertex, rank));
      }
    }
  }

  /**
   * Returns which group has room and lacks the fewest of the joints, after adding one if none has.
   */
  private static int bestFit(List<BoneGroup> groups, IntArray needed) {
    int best = -1;
    int fewest = Integer.MAX_VALUE;
    int oldest = Math.max(0, groups.size() - OPEN_GROUPS);
    for (int g = groups.size() - 1; g >= oldest && fewest > 0; g--) {
      BoneGroup group = groups.get(g);
      int lacking = 0;
      for (int i = 0; i < needed.size; i++) {
        lacking += group.joints.contains(needed.get(i)) ? 0 : 1;
      }
      if (lacking < fewest && group.joints.size + lacking <= MAX_JOINTS) {
        best = g;
        fewest = lacking;
      }
    }
    if (best < 0) {
      best = groups.size();
      groups.add(new BoneGroup(new IntArray(), new IntArray()));
    }
    return best;
  }

  private static void addOnce(IntArray values, int value) {
    if (!values.contains(value)) {
      values.add(value);
    }
  }
}
