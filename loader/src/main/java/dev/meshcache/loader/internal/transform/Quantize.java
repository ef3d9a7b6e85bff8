package dev.meshcache.loader.internal.transform;

import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.Bounds;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.MeshData;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.loader.internal.transform.QuantizationError.Quantity;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rounds attributes and animations to at least gltfpack's default precision: 14 bits for positions,
 * 12 for texture coordinates and 8 for normals, colours and weights.
 *
 * <p>Every value keeps its meaning, so nodes, skins, instances and materials are untouched:
 * positions stay floats, on a grid of a power of two, and the rest become normalised integers where
 * their range allows. A stream that fits no rule stays as it is.
 */
public final class Quantize {
  private static final int POSITION_STEPS = (1 << 14) - 1;
  private static final int TEXCOORD_STEPS = (1 << 12) - 1;
  private static final double TEXCOORD_GRID = 0x1p-12;
  private static final double DIRECTION_GRID = 0x1p-7;
  private static final double COLOR_GRID = 0x1p-8;
  private static final double UNIT_TOLERANCE = 0.02;

  /** A stream, which primitives may share, and the longest side of the mesh that it is in. */
  private record StreamKey(Attribute stream, boolean displaces, double extent) {}

  /** Meshes of about one size have one grid, and so go on sharing a stream. */
  private record GridKey(Attribute stream, double step) {}

  private final Rounding rounding;
  private final SkinWeights weights;
  private final Map<GridKey, Attribute> onGrid = new HashMap<>();
  private final Map<StreamKey, Attribute> done = new HashMap<>();
  private boolean needsExtension;

  private Quantize(StreamBudget budget) {
    rounding = new Rounding(budget);
    weights = new SkinWeights(rounding);
  }

  public static ModelData apply(ModelData data, StreamBudget budget) {
    Quantize quantize = new Quantize(budget);
    List<MeshData> meshes = data.meshes().stream().map(quantize::round).toList();
    QuantizeCurves curves = new QuantizeCurves(quantize.rounding);
    List<Animation> animations = data.animations().stream().map(curves::round).toList();
    ModelData.Builder result =
        quantize.needsExtension
            ? ExtensionLists.requiring(data, ExtensionLists.MESH_QUANTIZATION)
            : data.toBuilder();
    String asset = quantize.rounding.error().addTo(data.asset());
    return result.meshes(meshes).animations(animations).asset(asset).build();
  }

  private MeshData round(MeshData mesh) {
    // One grid for the mesh, so that its primitives still meet.
    double extent = extent(mesh);
    return Primitives.flatMap(
        mesh,
        geometry ->
            List.of(
                Primitives.rebuild(
                    geometry,
                    weights.round(round(geometry.attributes(), false, extent)),
                    Primitives.mapTargets(geometry, streams -> round(streams, true, extent)),
                    Geometry::toBuilder)));
  }

  private static double extent(MeshData mesh) {
    List<Bounds> boxes =
        mesh.primitives().stream()
            .map(PrimitiveData::geometry)
            .filter(
                geometry -> geometry.vertexCount() > 0 && geometry.attribute("POSITION") != null)
            .map(Geometry::bounds)
            .toList();
    double x = side(boxes.stream().flatMap(box -> Stream.of(box.minX(), box.maxX())));
    double y = side(boxes.stream().flatMap(box -> Stream.of(box.minY(), box.maxY())));
    double z = side(boxes.stream().flatMap(box -> Stream.of(box.minZ(), box.maxZ())));
    return Math.max(x, Math.max(y, z));
  }

  private static double side(Stream<Float> values) {
    DoubleSummaryStatistics range = values.mapToDouble(Float::doubleValue).summaryStatistics();
    return range.getMax() - range.getMin();
  }

  private List<Attribute> round(List<Attribute> streams, boolean displaces, double extent) {
    List<Attribute> rounded = new ArrayList<>();
    for (Attribute stream : streams) {
      StreamKey use =
          new StreamKey(stream, displaces, stream.name().equals("POSITION") ? extent : 0);
      rounded.add(done.computeIfAbsent(use, this::round));
    }
    return rounded;
  }

  private Attribute round(StreamKey use) {
    Attribute stream = use.stream();
    String name = stream.name();
    if (name.equals("POSITION")) {
      boolean hasSize = use.extent() > 0 && Double.isFinite(use.extent());
      double step = Rounding.powerOfTwo(use.extent() / POSITION_STEPS);
      return hasSize ? toGrid(Quantity.POSITION, stream, step, use.extent()) : stream;
    }
    if (name.equals("NORMAL") || name.equals("TANGENT")) {
      // A small sideways step turns a unit vector by that many radians.
      return use.displaces()
          ? toGrid(Quantity.NORMAL, stream, DIRECTION_GRID, Math.toRadians(1))
          : directions(stream);
    }
    if (name.startsWith("TEXCOORD_")) {
      return coordinates(stream, use.displaces());
    }
    if (name.startsWith("COLOR_")) {
      return use.displaces() || !isWide(stream) || !Rounding.within(stream, 0, 1)
          ? toGrid(Quantity.COLOR, stream, COLOR_GRID, 1)
          : toNormalized(Quantity.COLOR, stream, ComponentType.UNSIGNED_BYTE, 1);
    }
    if (name.startsWith("JOINTS_")
        && stream.componentType() == ComponentType.UNSIGNED_SHORT
        && !stream.normalized()
        && Rounding.within(stream, 0, 0xFF)) {
      return rounding.build(stream, ComponentType.UNSIGNED_BYTE, false, stream::getFloat);
    }
    return stream;
  }

  /** Returns whether the stream holds fractions in more than 8 bits. */
  static boolean isWide(Attribute stream) {
    return stream.componentType() == ComponentType.FLOAT
        || (stream.normalized() && stream.componentType().bytes() > 1);
  }

  private Attribute directions(Attribute stream) {
    double limit = 1 + UNIT_TOLERANCE;
    if (!isWide(stream) || stream.components() < 3 || !Rounding.within(stream, -limit, limit)) {
      return stream;
    }
    for (int vertex = 0; vertex < stream.count(); vertex++) {
      double length = Rounding.length(stream, vertex, 3);
      if (length != 0 && Math.abs(length - 1) > UNIT_TOLERANCE) {
        return stream;
      }
    }
    needsExtension = true;
    Attribute bytes = rounding.toNormalized(stream, ComponentType.BYTE, 1);
    return rounding.measureAngles(Quantity.NORMAL, stream, bytes);
  }

  private Attribute coordinates(Attribute stream, boolean displaces) {
    if (stream.componentType() != ComponentType.FLOAT) {
      return stream;
    }
    double range = 0;
    for (int component = 0; component < stream.components(); component++) {
      int axis = component;
      range =
          Math.max(
              range,
              side(IntStream.range(0, stream.count()).mapToObj(i -> stream.getFloat(i, axis))));
    }
    // Finer for a corner of an atlas, but never coarser for a texture that repeats.
    double step =
        Math.max(0x1p-16, Math.min(TEXCOORD_GRID, Rounding.powerOfTwo(range / TEXCOORD_STEPS)));
    return displaces || !Rounding.within(stream, 0, 1)
        ? toGrid(Quantity.TEXCOORD, stream, step, 1)
        : toNormalized(
            Quantity.TEXCOORD, stream, ComponentType.UNSIGNED_SHORT, (int) (step * 0x1p16));
  }

  private Attribute toGrid(Quantity quantity, Attribute stream, double step, double unit) {
    if (stream.componentType() != ComponentType.FLOAT) {
      return stream;
    }
    Attribute rounded =
        onGrid.computeIfAbsent(
            new GridKey(stream, step), key -> rounding.toGrid(stream, element -> step));
    return rounding.measure(quantity, stream, rounded, element -> unit);
  }

  private Attribute toNormalized(
      Quantity quantity, Attribute stream, ComponentType type, int step) {
    return rounding.measure(
        quantity, stream, rounding.toNormalized(stream, type, step), element -> 1);
  }
}
