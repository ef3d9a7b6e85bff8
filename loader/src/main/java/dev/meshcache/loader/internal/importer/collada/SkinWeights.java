package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.collada.document.Source;
import dev.meshcache.loader.internal.importer.collada.document.Sources;
import dev.meshcache.loader.internal.importer.collada.document.Tokens;
import dev.meshcache.loader.internal.importer.collada.motion.Matrices;
import dev.meshcache.loader.internal.importer.geometry.Influences;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4d;

/** A {@code <skin>}: its joints by name, their bind matrices, and what each of them moves. */
final class SkinWeights {
  private static final int MAX_JOINTS = (1 << 16) - 1;
  private static final int MATRIX = 16;

  final List<String> joints;

  /** Whether the joints are named by IDs, and not by scoped IDs. */
  final boolean byId;

  final Matrix4d bindShape;
  final Influences influences;

  private final Source inverseBinds;
  private boolean hasRestJoint;

  SkinWeights(Document document, Sources sources, Element skin, int vertices) {
    Element names = skin.child("joints").input("JOINT");
    joints = sources.names(names);
    byId = sources.array(sources.of(names)).is("IDREF_array");
    inverseBinds = sources.numbers(skin.child("joints").input("INV_BIND_MATRIX"), MATRIX);
    if (joints.size() > MAX_JOINTS) {
      throw document.problem(skin, "a skin has more than " + MAX_JOINTS + " joints");
    }
    if (inverseBinds.size() < joints.size() * MATRIX) {
      throw document.problem(skin, "a skin has fewer bind matrices than joints");
    }
    double[] identity = new Matrix4d().get(new double[MATRIX]);
    bindShape = Matrices.ofRows(document.numbers(skin.child("bind_shape_matrix"), identity));
    influences = new Influences(document.workspace, vertices);
    readWeights(document, sources, skin.child("vertex_weights"));
    influences.bindRest(this::restJoint);
  }

  /** Returns whether there is one more joint, for what stays in the bind shape. */
  boolean hasRestJoint() {
    return hasRestJoint;
  }

  Matrix4d inverseBind(int joint) {
    double[] rows = new double[MATRIX];
    Arrays.setAll(rows, i -> inverseBinds.at(joint * MATRIX + i));
    return Matrices.ofRows(rows);
  }

  private int restJoint() {
    hasRestJoint = true;
    return joints.size();
  }

  private void readWeights(Document document, Sources sources, Element table) {
    Source weights = sources.numbers(table.input("WEIGHT"), 1);
    int[] numbers = jointNumbers(document, sources.names(table.input("JOINT")));
    int jointOffset = document.count(table.input("JOINT"), "offset", 0);
    int weightOffset = document.count(table.input("WEIGHT"), "offset", 1);
    int stride = Math.max(jointOffset, weightOffset) + 1;
    for (Element input : table.children("input")) {
      stride = Math.max(stride, document.count(input, "offset", 0) + 1);
    }
    Tokens pairs = document.tokens(table.child("v"));
    int vertex = 0;
    for (Tokens counts = document.tokens(table.child("vcount")); counts.next(); vertex++) {
      for (int left = counts.integer(); left > 0; left--) {
        int joint = 0;
        int weight = 0;
        for (int i = 0; i < stride; i++) {
          if (!pairs.next()) {
            throw pairs.problem("the weights end before those of vertex " + vertex);
          }
          joint = i == jointOffset ? pairs.integer() : joint;
          weight = i == weightOffset ? pairs.integer() : weight;
        }
        if (joint < -1 || joint >= numbers.length || weight < 0 || weight >= weights.size()) {
          throw pairs.problem(
              "vertex " + vertex + " refers to a joint or weight that is not there");
        }
        if (weights.at(weight) > 0) {
          int number = joint < 0 || numbers[joint] < 0 ? restJoint() : numbers[joint];
          influences.add(vertex, number, (float) weights.at(weight));
        }
      }
    }
  }

  /** The weights may list the joints in an order of their own. */
  private int[] jointNumbers(Document document, List<String> listed) {
    document.budget.spend(64.0 * (listed.size() + joints.size()));
    if (listed.isEmpty() || listed.equals(joints)) {
      return IntStream.range(0, joints.size()).toArray();
    }
    Map<String, Integer> numbers = new HashMap<>();
    for (int i = 0; i < joints.size(); i++) {
      numbers.putIfAbsent(joints.get(i), i);
    }
    return listed.stream().mapToInt(name -> numbers.getOrDefault(name, -1)).toArray();
  }
}
