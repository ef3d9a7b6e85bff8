package dev.meshcache.jme;

import com.jme3.anim.Joint;
import com.jme3.anim.util.HasLocalTransform;
import com.jme3.scene.Geometry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What stands for each of a model's nodes when it is animated. A node may be in several rigs. */
final class Targets {
  private final Map<Integer, List<HasLocalTransform>> moved = new TreeMap<>();
  private final Map<Integer, List<Geometry>> morphed = new TreeMap<>();
  private final BitSet joints = new BitSet();

  void add(int node, HasLocalTransform target) {
    moved.computeIfAbsent(node, key -> new ArrayList<>()).add(target);
    if (target instanceof Joint) {
      joints.set(node);
    }
  }

  /** Notes a node's geometry, if it has morph targets. */
  void addMorphed(int node, Geometry geometry) {
    if (geometry.getMesh().hasMorphTargets()) {
      morphed.computeIfAbsent(node, key -> new ArrayList<>()).add(geometry);
    }
  }

  Map<Integer, List<HasLocalTransform>> moved() {
    return moved;
  }

  Map<Integer, List<Geometry>> morphed() {
    return morphed;
  }

  boolean hasMorphs() {
    return !morphed.isEmpty();
  }

  boolean isJoint(int node) {
    return node >= 0 && joints.get(node);
  }
}
