package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.FbxRecord;
import dev.meshcache.loader.internal.importer.fbx.document.Properties;
import dev.meshcache.loader.internal.importer.fbx.motion.Take;
import dev.meshcache.loader.internal.importer.fbx.motion.Varying;
import dev.meshcache.loader.internal.importer.geometry.Layer;
import dev.meshcache.loader.internal.importer.geometry.MeshBuilder;
import dev.meshcache.loader.internal.importer.geometry.Values;
import dev.meshcache.loader.internal.importer.geometry.Words;
import dev.meshcache.loader.internal.importer.geometry.Workspace;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A mesh's blend shapes, each of which becomes a morph target. A channel has one percentage, and
 * may lead through in-between shapes on the way to its last.
 */
final class BlendShapes {
  private static final String PERCENT = "DeformPercent";
  private static final double FULL = 100;
  private static final int SHAPE_BYTES = 512;

  /**
   * @param percent the channel's value at which only this shape shows
   * @param mask a percentage for each of its offsets, or none
   */
  private record Shape(String name, FbxRecord record, double percent, DoubleBuffer mask) {}

  /** Its shapes are in the order of their percentages. */
  record Channel(FbxObject owner, String property, double rest, List<Shape> shapes) {}

  final List<Channel> channels = new ArrayList<>();
  final List<String> names = new ArrayList<>();

  private final FbxDocument document;
  private final FbxObject geometry;
  private final Losses losses;

  BlendShapes(FbxDocument document, FbxObject geometry, Losses losses) {
    this.document = document;
    this.geometry = geometry;
    this.losses = losses;
    for (FbxObject deformer : geometry.parts("Deformer", "BlendShape")) {
      for (FbxObject channel : deformer.parts("Deformer", "BlendShapeChannel")) {
        // Blender has a record for it, and no property.
        double rest = channel.record().child(PERCENT).number(0, 0);
        Properties stated = channel.properties();
        add(
            channel,
            PERCENT,
            stated.states(PERCENT) ? stated.number(PERCENT, rest) : rest,
            shapes(channel));
      }
    }
    // In 7.1 a shape lies within its mesh, which has a property of the same name.
    for (FbxRecord shape : geometry.record().children()) {
      if (shape.name().equals("Shape")) {
        String name = shape.text(0);
        List<Shape> only = List.of(new Shape(name, shape, FULL, DoubleBuffer.allocate(0)));
        add(geometry, name, geometry.properties().number(name, 0), only);
      }
    }
  }

  List<Float> atRest() {
    List<Float> weights = new ArrayList<>();
    for (double weight : weights(Take.REST).at(0)) {
      weights.add(Float.isFinite((float) weight) ? (float) weight + 0f : 0);
    }
    return weights;
  }

  /** Returns the weights of all targets. */
  Varying<double[]> weights(Take take) {
    document.budget().spend((double) SHAPE_BYTES * channels.size());
    List<Varying<Double>> percents = new ArrayList<>();
    for (Channel channel : channels) {
      percents.add(take.number(channel.owner, channel.property, channel.rest));
    }
    return Varying.from(
        percents,
        time -> {
          double[] weights = new double[names.size()];
          int first = 0;
          for (int i = 0; i < channels.size(); i++) {
            spread(channels.get(i).shapes, percents.get(i).at(time), weights, first);
            first += channels.get(i).shapes.size();
          }
          return weights;
        });
  }

  void addTo(MeshBuilder builder, Workspace workspace, int vertices, int corners) {
    List<Layer> positions = new ArrayList<>();
    List<Layer> normals = new ArrayList<>();
    boolean turns = false;
    // Each target is spread over the whole mesh, however few vertices it moves.
    document.budget().spend(3.0 * Float.BYTES * corners * names.size());
    for (Channel channel : channels) {
      for (Shape shape : channel.shapes) {
        IntBuffer indices = shape.record.child("Indexes").ints();
        Values offsets = masked(shape, "Vertices");
        Words elements = new Words(workspace).padTo(vertices, -1);
        boolean fits = indices.limit() == offsets.count();
        for (int i = 0; i < indices.limit(); i++) {
          if (indices.get(i) >= 0 && indices.get(i) < vertices) {
            elements.set(indices.get(i), i);
          } else {
            fits = false;
          }
        }
        if (!fits) {
          losses.add("a blend shape's offsets that have no vertex are left out", geometry);
        }
        Values turned = masked(shape, "Normals");
        turns = turns || !isZero(turned);
        positions.add(new Layer(offsets, Layer.Per.VERTEX, elements::get));
        normals.add(new Layer(turned, Layer.Per.VERTEX, elements::get));
      }
    }
    for (int i = 0; i < positions.size(); i++) {
      builder.target(positions.get(i), turns ? normals.get(i) : null, true);
    }
  }

  private void add(FbxObject owner, String property, double rest, List<Shape> shapes) {
    if (!shapes.isEmpty()) {
      channels.add(new Channel(owner, property, Double.isFinite(rest) ? rest : 0, shapes));
      shapes.forEach(shape -> names.add(shape.name));
    }
  }

  private List<Shape> shapes(FbxObject channel) {
    DoubleBuffer full = channel.record().child("FullWeights").doubles();
    List<FbxObject> parts = channel.parts("Geometry", "Shape");
    document.budget().spend(SHAPE_BYTES * (1.0 + parts.size()));
    // Blender has no in-betweens, and writes the weights of a shape's vertex group there.
    boolean masks = document.isFromBlender() && parts.size() == 1;
    List<Shape> shapes = new ArrayList<>();
    for (FbxObject shape : parts) {
      if (shape.properties().integer("AbsoluteMode", 0) != 0) {
        losses.add("a blend shape's absolute positions are taken as offsets", shape);
      }
      double percent = masks || shapes.size() >= full.limit() ? FULL : full.get(shapes.size());
      boolean between = shapes.size() < parts.size() - 1 && !shape.name().isEmpty();
      shapes.add(
          new Shape(
              between ? shape.name() : name(channel.name(), shape.name()),
              shape.record(),
              Double.isFinite(percent) ? percent : FULL,
              masks ? full : DoubleBuffer.allocate(0)));
    }
    shapes.sort(Comparator.comparingDouble(Shape::percent));
    return shapes;
  }

  /** Maya's channels have the shape's name after a dot already. */
  private static String name(String channel, String shape) {
    if (channel.contains(".") || channel.equals(shape) || shape.isEmpty()) {
      return channel;
    }
    return channel.isEmpty() ? shape : channel + "." + shape;
  }

  /**
   * Shares a percentage between the two shapes around it. The mesh itself is the shape at zero, and
   * beyond the last shape the last step goes on.
   */
  private static void spread(List<Shape> shapes, double percent, double[] weights, int first) {
    int step = percent > 0 ? 1 : -1;
    int near = -1;
    int far = -1;
    for (int i = step > 0 ? 0 : shapes.size() - 1; i >= 0 && i < shapes.size(); i += step) {
      double at = shapes.get(i).percent;
      if (at >= 0 == step > 0) {
        near = far;
        far = i;
        if (step * (at - percent) > 0) {
          break;
        }
      }
    }
    if (far < 0) {
      // No shape lies on this side, so the nearest one on the other is taken backwards.
      far = step > 0 ? shapes.size() - 1 : 0;
    }
    double from = near < 0 ? 0 : shapes.get(near).percent;
    double span = shapes.get(far).percent - from;
    if (span != 0) {
      weights[first + far] = (percent - from) / span;
      if (near >= 0) {
        weights[first + near] = 1 - weights[first + far];
      }
    }
  }

  private static Values masked(Shape shape, String array) {
    DoubleValues offsets = new DoubleValues(shape.record.child(array).doubles(), 3);
    return shape.mask.limit() == offsets.count() ? new Masked(offsets, shape.mask) : offsets;
  }

  private record Masked(Values offsets, DoubleBuffer percents) implements Values {
    @Override
    public int count() {
      return offsets.count();
    }

    @Override
    public int components() {
      return offsets.components();
    }

    @Override
    public double get(int element, int component) {
      return offsets.get(element, component) * (percents.get(element) / FULL);
    }
  }

  private static boolean isZero(Values vectors) {
    for (int i = 0; i < 3 * vectors.count(); i++) {
      if (vectors.get(i / 3, i % 3) != 0) {
        return false;
      }
    }
    return true;
  }
}
