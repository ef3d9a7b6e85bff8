package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.Model;
import dev.meshcache.loader.internal.importer.ModelFolder;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a small text FBX file in metres. Objects are known by the IDs that it returns. */
final class FbxScene {
  static final int ROOT = 0;
  static final long SECOND = 46_186_158_000L;
  static final int STEP = 0x2;
  static final int LINEAR = 0x4;
  static final int CUBIC = 0x8;
  static final String TRIANGLE =
      array("Vertices", 0, 0, 0, 1, 0, 0, 0, 1, 0) + array("PolygonVertexIndex", 0, 1, -3);

  String header = "FBXVersion: 7400";
  String settings = "";
  String definitions = "";

  private final StringBuilder objects = new StringBuilder();
  private final StringBuilder links = new StringBuilder();
  private int lastId = 100;

  /** Adds an object, and connects it to another unless that is negative. */
  int add(String type, String name, String kind, int parent, String body) {
    objects.append(
        "%s: %d, \"%s::%s\", \"%s\" {\n%s}\n".formatted(type, ++lastId, type, name, kind, body));
    if (parent >= 0) {
      link(lastId, parent);
    }
    return lastId;
  }

  void link(int child, int parent) {
    links.append("C: \"OO\"," + child + "," + parent + "\n");
  }

  void link(int child, int parent, String property) {
    links.append("C: \"OP\"," + child + "," + parent + ",\"" + property + "\"\n");
  }

  void drive(int leader, String from, int follower, String to) {
    links.append("C: \"PP\",%d,\"%s\",%d,\"%s\"\n".formatted(leader, from, follower, to));
  }

  int model(String name, int parent, String... properties) {
    return add("Model", name, "Mesh", parent, "Version: 232\n" + properties(properties));
  }

  /** Adds a model that shows {@link #TRIANGLE}. */
  int shown(String name, int parent, String... properties) {
    int model = model(name, parent, properties);
    mesh(model, TRIANGLE);
    return model;
  }

  int mesh(int model, String body) {
    return add("Geometry", "", "Mesh", model, body);
  }

  /** Adds a take, and returns its first layer. */
  int take(String... properties) {
    return layer(stack(properties));
  }

  int stack(String... properties) {
    return add("AnimationStack", "Take", "", -1, properties(properties));
  }

  int layer(int stack, String... properties) {
    return add("AnimationLayer", "", "", stack, properties(properties));
  }

  /** Gives a component such as {@code X} a curve, and returns its curve node. */
  int animate(int layer, int object, String property, String component, String curve) {
    int node = add("AnimationCurveNode", "", "", layer, "");
    link(node, object, property);
    key(node, component, curve);
    return node;
  }

  void key(int curveNode, String component, String curve) {
    link(add("AnimationCurve", "", "", -1, curve), curveNode, "d|" + component);
  }

  String text() {
    return "FBXHeaderExtension: {\n"
        + header
        + "\n}\nGlobalSettings: {\n"
        + properties(number("UnitScaleFactor", 100), settings)
        + "}\nDefinitions: {\n"
        + definitions
        + "}\nObjects: {\n"
        + objects
        + "}\nConnections: {\n"
        + links
        + "}\n";
  }

  Model load(ModelFolder models) {
    models.newFolder();
    return models.load("scene.fbx", text());
  }

  /** Takes seconds and values in turn. */
  static String linear(double... keys) {
    return curve(LINEAR, new float[4], keys);
  }

  /** Returns a curve whose keys all have the same flags and four words of data. */
  static String curve(int flags, float[] data, double... keys) {
    int count = keys.length / 2;
    return array(
            "KeyTime",
            IntStream.range(0, count).mapToObj(i -> Math.round(keys[2 * i] * SECOND)).toArray())
        + array("KeyValueFloat", IntStream.range(0, count).mapToObj(i -> keys[2 * i + 1]).toArray())
        + array("KeyAttrFlags", flags)
        + array(
            "KeyAttrDataFloat",
            IntStream.range(0, 4).mapToObj(i -> Float.floatToRawIntBits(data[i])).toArray())
        + array("KeyAttrRefCount", count);
  }

  static String array(String name, Object... values) {
    return name + ": *" + values.length + " {\na: " + joined(values) + "\n}\n";
  }

  static String properties(String... properties) {
    return "Properties70: {\n" + String.join("", properties) + "}\n";
  }

  static String property(String name, String type, String flags, Object... values) {
    return "P: \"%s\", \"%s\", \"\", \"%s\",%s\n".formatted(name, type, flags, joined(values));
  }

  static String vector(String name, double x, double y, double z) {
    return property(name, "Vector3D", "A", x, y, z);
  }

  static String number(String name, double value) {
    return property(name, "double", "A", value);
  }

  static String choice(String name, int value) {
    return property(name, "enum", "", value);
  }

  static String span(double start, double stop) {
    return property("LocalStart", "KTime", "", Math.round(start * SECOND))
        + property("LocalStop", "KTime", "", Math.round(stop * SECOND));
  }

  private static String joined(Object... values) {
    return Arrays.stream(values)
        .map(value -> value instanceof String ? "\"" + value + "\"" : value.toString())
        .collect(Collectors.joining(","));
  }
}
