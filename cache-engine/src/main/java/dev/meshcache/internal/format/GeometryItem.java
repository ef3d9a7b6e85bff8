package dev.meshcache.internal.format;

import java.util.ArrayList;
import java.util.List;

/**
 * What follows a {@link GeometryHeader}. Each level of detail is a geometry of its own, written
 * earlier.
 *
 * <pre>
 * 6 f32  bounds: the smallest x, y and z, then the largest
 * list   attributes
 * list   morph targets, each a list of attributes
 * list   levels of detail: count, the geometry's position; f32, its error
 * </pre>
 */
public record GeometryItem(
    float minX,
    float minY,
    float minZ,
    float maxX,
    float maxY,
    float maxZ,
    List<AttributeItem> attributes,
    List<List<AttributeItem>> morphTargets,
    List<LodItem> lods) {
  /** A level of detail. */
  public record LodItem(int geometry, float error) {}

  void write(DocumentWriter out) {
    out.f32(minX).f32(minY).f32(minZ).f32(maxX).f32(maxY).f32(maxZ);
    AttributeItem.writeAll(out, attributes);
    out.count(morphTargets.size());
    for (List<AttributeItem> target : morphTargets) {
      AttributeItem.writeAll(out, target);
    }
    out.count(lods.size());
    for (LodItem lod : lods) {
      out.count(lod.geometry).f32(lod.error);
    }
  }

  /** Reads the item of the geometry at this position. */
  public static GeometryItem read(Document document, int position) {
    DocumentReader in = document.readerAt(position + GeometryHeader.BYTES);
    return new GeometryItem(
        in.f32(),
        in.f32(),
        in.f32(),
        in.f32(),
        in.f32(),
        in.f32(),
        AttributeItem.readAll(in),
        readTargets(in),
        readLods(in));
  }

  private static List<List<AttributeItem>> readTargets(DocumentReader in) {
    int count = in.size();
    List<List<AttributeItem>> targets = count == 0 ? List.of() : new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      targets.add(AttributeItem.readAll(in));
    }
    return targets;
  }

  private static List<LodItem> readLods(DocumentReader in) {
    int count = in.size();
    List<LodItem> lods = count == 0 ? List.of() : new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      lods.add(new LodItem(in.count(), in.f32()));
    }
    return lods;
  }
}
