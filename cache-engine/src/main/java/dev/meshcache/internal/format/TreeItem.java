package dev.meshcache.internal.format;

import java.util.List;

/**
 * A bounding-volume tree. The scene's is the last.
 *
 * <pre>
 * u8     level: 0 over a geometry's triangles, 1 over a mesh's primitives, 2 over the scene
 * count  nodes
 * count  the record, never compressed: the nodes, then the items of the leaves
 * list   attributes: at level 0 the positions, else none
 * </pre>
 */
public record TreeItem(int level, int nodeCount, RecordView record, List<AttributeItem> positions) {
  public static final int GEOMETRY = 0;
  public static final int MESH = 1;
  public static final int SCENE = 2;

  public void write(DocumentWriter out) {
    out.u8(level).count(nodeCount).count(out.records().addPlain(record));
    AttributeItem.writeAll(out, positions);
  }

  public static TreeItem read(DocumentReader in) {
    return new TreeItem(in.u8(), in.count(), in.record(), AttributeItem.readAll(in));
  }
}
