package dev.meshcache.loader.internal.importer.geometry;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Brings attributes to glTF's conventions as they are read. */
final class Columns {
  private static final double BRIGHTEST = 32;

  private Columns() {}

  static Column positions(Values positions, Vector3dc origin) {
    Vector3d position = new Vector3d();
    return Column.ofFloats(
        "POSITION",
        3,
        true,
        (at, row, offset) ->
            Column.put(Vectors.get(positions, at.vertex, position).sub(origin), row, offset));
  }

  static Column normals(Normals normals) {
    Vector3d normal = new Vector3d();
    return Column.ofFloats(
        "NORMAL",
        3,
        normals.given.isPerVertex(),
        (at, row, offset) -> Column.put(normals.get(at, normal), row, offset));
  }

  static Column tangents(Normals normals, Layer tangents, Layer bitangents) {
    Vector3d tangent = new Vector3d();
    Vector3d cross = new Vector3d();
    return Column.ofFloats(
        "TANGENT",
        4,
        normals.given.isPerVertex() && tangents.isPerVertex() && bitangents.isPerVertex(),
        (at, row, offset) -> {
          Vectors.unit(tangents.vector(at, tangent));
          Column.put(tangent, row, offset);
          normals.get(at, cross).cross(tangent);
          row[offset + 3] = Column.word(cross.dot(bitangents.vector(at, tangent)) < 0 ? -1 : 1);
        });
  }

  static Column uvs(int set, Layer layer) {
    Values values = layer.values();
    return Column.ofFloats(
        "TEXCOORD_" + set,
        2,
        layer.isPerVertex(),
        (at, row, offset) -> {
          int element = layer.element(at);
          row[offset] = element < 0 ? 0 : Column.word(values.get(element, 0));
          row[offset + 1] = Column.word(element < 0 ? 1 : 1 - (float) values.get(element, 1));
        });
  }

  static Column colors(int set, Layer layer) {
    Values values = layer.values();
    int given = Math.min(4, values.components());
    float color = fullScale(values, 0, Math.min(3, given));
    float alpha = fullScale(values, 3, given);
    return Column.ofFloats(
        "COLOR_" + set,
        4,
        layer.isPerVertex(),
        (at, row, offset) -> {
          int element = layer.element(at);
          for (int i = 0; i < 4; i++) {
            boolean absent = element < 0 || i >= given;
            float value = absent ? 1 : (float) values.get(element, i) / (i < 3 ? color : alpha);
            row[offset + i] = Column.word(value < 0 ? 0 : value > 1 ? 1 : value);
          }
        });
  }

  /** Returns how far a morph target moves positions, which it gives whole if there is a base. */
  static Column movedPositions(Layer target, @Nullable Values base) {
    Vector3d moved = new Vector3d();
    Vector3d rest = new Vector3d();
    return Column.ofFloats(
        "POSITION",
        3,
        target.isPerVertex(),
        (at, row, offset) -> {
          target.vector(at, moved);
          if (base != null && target.element(at) >= 0) {
            moved.sub(Vectors.get(base, at.vertex, rest));
          }
          Column.put(moved, row, offset);
        });
  }

  static Column movedNormals(Layer target, @Nullable Normals base) {
    Vector3d moved = new Vector3d();
    Vector3d rest = new Vector3d();
    return Column.ofFloats(
        "NORMAL",
        3,
        target.isPerVertex() && (base == null || base.given.isPerVertex()),
        (at, row, offset) -> {
          target.vector(at, moved);
          if (base != null && Vectors.unit(moved)) {
            moved.sub(base.get(at, rest));
          }
          Column.put(moved, row, offset);
        });
  }

  /**
   * Some writers give colours from 0 to 255 where 0 to 1 is meant. Those are whole numbers, or
   * reach past what a highlight would.
   */
  private static float fullScale(Values colors, int from, int to) {
    boolean whole = true;
    double largest = 0;
    for (int element = 0; element < colors.count(); element++) {
      for (int i = from; i < to; i++) {
        double value = colors.get(element, i);
        whole &= value == Math.rint(value);
        largest = value > largest ? value : largest;
      }
    }
    return (whole ? largest > 1 : largest > BRIGHTEST && largest < 256) ? 255 : 1;
  }
}
