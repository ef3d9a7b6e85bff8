package dev.meshcache.internal.format;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;

/**
 * A node, with the links and the world matrix that let a reader walk the tree without a stack.
 *
 * <pre>
 * meta
 * u8      0, 10 or 16, then that many f32: the identity; translation, rotation and scale; a matrix
 * 3 ref   mesh, skin, camera
 * list    counts: the children
 * list    f32 morph weights
 * list    instance attributes
 * 2 ref   parent, next sibling
 * 16 f32  the world matrix, only if there is a parent
 * </pre>
 */
@SuppressWarnings("ArrayRecordComponent") // Items are never compared, and nobody changes the array.
public record NodeItem(
    MetadataItem metadata,
    float[] transform,
    int mesh,
    int skin,
    int camera,
    List<Integer> children,
    List<Float> weights,
    List<AttributeItem> instances,
    int parent,
    int nextSibling) {
  public static final int TRS_FLOATS = 10;
  public static final int MATRIX_FLOATS = 16;

  /** Writes the node with the world matrix that starts at {@code offset}. */
  public void write(DocumentWriter out, float[] world, int offset) {
    out.metadata(metadata).u8(transform.length);
    for (float value : transform) {
      out.f32(value);
    }
    out.reference(mesh).reference(skin).reference(camera);
    out.counts(children).floats(weights);
    AttributeItem.writeAll(out, instances);
    out.reference(parent).reference(nextSibling);
    for (int i = 0; parent >= 0 && i < MATRIX_FLOATS; i++) {
      out.f32(world[offset + i]);
    }
  }

  /** Reads a node, and leaves the reader at the position of its world matrix. */
  public static NodeItem read(DocumentReader in) {
    return new NodeItem(
        in.metadata(),
        readTransform(in),
        in.reference(),
        in.reference(),
        in.reference(),
        in.counts(),
        in.floats(),
        AttributeItem.readAll(in),
        in.reference(),
        in.reference());
  }

  /** Copies the world matrix at this position, with no allocation. */
  public static void readWorld(Document document, int position, float[] target, int offset) {
    Objects.checkFromIndexSize(offset, MATRIX_FLOATS, target.length);
    ByteBuffer bytes = document.bytes();
    int at = document.offsetOf(position);
    for (int i = 0; i < MATRIX_FLOATS; i++) {
      target[offset + i] = bytes.getFloat(at + i * Float.BYTES);
    }
  }

  private static float[] readTransform(DocumentReader in) {
    int floats = in.u8();
    float[] values = new float[floats == 0 || floats == TRS_FLOATS ? floats : MATRIX_FLOATS];
    for (int i = 0; i < values.length; i++) {
      values[i] = in.f32();
    }
    return values;
  }
}
