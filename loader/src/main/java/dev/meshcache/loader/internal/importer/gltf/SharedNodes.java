package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Animation;
import dev.meshcache.Metadata;
import dev.meshcache.NodeData;
import dev.meshcache.Skin;
import dev.meshcache.loader.internal.importer.gltf.buffer.DecodedBytesBudget;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives each further parent of a node a copy of that node's subtree, with its animation channels
 * and skins. glTF forbids a second parent, but exporters write one and viewers show it. The file's
 * own objects keep their positions.
 */
final class SharedNodes {
  private record Track(int animation, Animation.Channel channel) {}

  final List<NodeData> nodes;
  final List<Skin> skins;
  final List<Animation> animations;

  private final SourceFiles source;
  private final DecodedBytesBudget budget;
  private final List<Track> tracks = new ArrayList<>();
  private final Map<Integer, List<Track>> tracksOfNode = new HashMap<>();
  private long joints;

  SharedNodes(
      List<NodeData> nodes,
      List<Skin> skins,
      List<Animation> animations,
      SourceFiles source,
      DecodedBytesBudget budget) {
    this.nodes = new ArrayList<>(nodes);
    this.skins = new ArrayList<>(skins);
    this.animations = new ArrayList<>(animations);
    this.source = source;
    this.budget = budget;
  }

  /** Leaves a child that does not exist for the model's validation to name. */
  void separate() {
    int[] parents = new int[nodes.size()];
    int[] firstParent = new int[nodes.size()];
    int shared = -1;
    for (int node = 0; node < parents.length; node++) {
      for (int child : nodes.get(node).children()) {
        if (child < 0 || child >= parents.length) {
          return;
        } else if (parents[child]++ == 0) {
          firstParent[child] = node;
        } else if (shared < 0) {
          shared = child;
        }
      }
    }
    if (shared >= 0) {
      int[] order = childrenFirst(parents);
      checkCount(order, firstParent);
      copyAll(order, firstParent);
      source.warn(
          "node "
              + shared
              + " has more than one parent, which glTF forbids, so such nodes were copied for each: "
              + (nodes.size() - parents.length)
              + " in all");
    }
  }

  private int[] childrenFirst(int[] parents) {
    int[] order = new int[parents.length];
    int free = order.length;
    for (int node = 0; node < parents.length; node++) {
      if (parents[node] == 0) {
        order[--free] = node;
      }
    }
    for (int next = order.length - 1; next >= free; next--) {
      for (int child : nodes.get(order[next]).children()) {
        if (--parents[child] == 0) {
          order[--free] = child;
        }
      }
    }
    for (int node = 0; node < parents.length; node++) {
      if (parents[node] > 0) {
        throw new IllegalArgumentException("node " + node + " lies in or below a cycle of nodes");
      }
    }
    return order;
  }

  /** Forty lines of JSON can call for a million million copies. */
  private void checkCount(int[] order, int[] firstParent) {
    long[] sizes = new long[order.length];
    int[] keepers = firstParent.clone();
    long total = order.length;
    for (int node : order) {
      sizes[node] = 1;
      for (int child : nodes.get(node).children()) {
        sizes[node] += sizes[child];
        total += claim(keepers, node, child) ? 0 : sizes[child];
        check(total, "nodes");
      }
    }
  }

  /** Returns whether this is the one place where the child itself stays. */
  private static boolean claim(int[] keepers, int parent, int child) {
    if (keepers[child] != parent) {
      return false;
    }
    keepers[child] = -1;
    return true;
  }

  private void copyAll(int[] order, int[] keepers) {
    for (int animation = 0; animation < animations.size(); animation++) {
      for (Animation.Channel channel : animations.get(animation).channels()) {
        add(new Track(animation, channel));
      }
    }
    for (int node : order) {
      List<Integer> children = new ArrayList<>();
      for (int child : nodes.get(node).children()) {
        children.add(claim(keepers, node, child) ? child : copyTree(child));
      }
      nodes.set(node, with(nodes.get(node), nodes.get(node).skin(), children));
    }
    List<List<Animation.Channel>> channels = new ArrayList<>();
    animations.forEach(animation -> channels.add(new ArrayList<>()));
    tracks.forEach(track -> channels.get(track.animation).add(track.channel));
    for (int i = 0; i < animations.size(); i++) {
      Animation old = animations.get(i);
      animations.set(i, new Animation(old.metadata(), channels.get(i), old.samplers()));
    }
  }

  /** What lies below the root has been separated already. */
  private int copyTree(int root) {
    List<Integer> originals = new ArrayList<>(Arrays.asList(root));
    Map<Integer, Integer> copies = new HashMap<>();
    int first = nodes.size();
    for (int i = 0; i < originals.size(); i++) {
      copies.put(originals.get(i), first + i);
      originals.addAll(nodes.get(originals.get(i)).children());
    }
    Map<Integer, Integer> copiedSkins = new HashMap<>();
    for (int original : originals) {
      NodeData node = nodes.get(original);
      pay(node.metadata());
      budget.spend((long) Float.BYTES * node.weights().size());
      for (Track track : tracksOfNode.getOrDefault(original, List.of())) {
        copy(track, nodes.size());
      }
      int skin = copiedSkins.computeIfAbsent(node.skin(), old -> copySkin(old, copies));
      nodes.add(with(node, skin, renumber(node.children(), copies)));
    }
    return first;
  }

  private void copy(Track track, int node) {
    Animation.Channel old = track.channel;
    check(tracks.size() + 1L, "channels");
    pay(old.metadata());
    pay(old.targetMetadata());
    add(
        new Track(
            track.animation,
            new Animation.Channel(
                old.metadata(), old.sampler(), node, old.path(), old.targetMetadata())));
  }

  private void add(Track track) {
    tracks.add(track);
    tracksOfNode.computeIfAbsent(track.channel.node(), node -> new ArrayList<>()).add(track);
  }

  /** A copy follows the joints that were copied with it. */
  private int copySkin(int index, Map<Integer, Integer> copies) {
    if (index < 0 || index >= skins.size()) {
      return index;
    }
    Skin skin = skins.get(index);
    joints += skin.joints().size();
    check(joints, "joints");
    List<Integer> moved = renumber(skin.joints(), copies);
    if (moved.equals(skin.joints())) {
      return index;
    }
    pay(skin.metadata());
    int skeleton = copies.getOrDefault(skin.skeleton(), -1);
    skins.add(new Skin(skin.metadata(), moved, skeleton, skin.inverseBindMatrices()));
    return skins.size() - 1;
  }

  private static List<Integer> renumber(List<Integer> nodes, Map<Integer, Integer> copies) {
    return nodes.stream().map(node -> copies.getOrDefault(node, node)).toList();
  }

  private static NodeData with(NodeData node, int skin, List<Integer> children) {
    return new NodeData(
        node.metadata(),
        node.transform(),
        node.mesh(),
        skin,
        node.camera(),
        children,
        node.weights(),
        node.instances());
  }

  private void pay(Metadata text) {
    budget.spend(text.name().length() + length(text.extensions()) + length(text.extras()));
  }

  private static long length(@Nullable String text) {
    return text == null ? 0 : text.length();
  }

  private void check(long count, String kind) {
    if (count > source.limits().maxObjects()) {
      throw new IllegalArgumentException(
          "has more than "
              + source.limits().maxObjects()
              + " "
              + kind
              + " once the nodes with several parents are copied, the limit (maxObjects)");
    }
  }
}
