package dev.meshcache.loader.internal.importer.draco;

import dev.meshcache.ComponentType;
import dev.meshcache.loader.internal.importer.text.GrowingBuffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * A compressed mesh, and what a glTF file says that it holds.
 *
 * @param data Draco's bit stream
 * @param vertexCount the count of the attributes' accessors, which some exporters get wrong
 * @param indexCount the count of the indices' accessor, or 0
 * @param parts the attributes to decode
 */
public record DracoMesh(ByteBuffer data, int vertexCount, int indexCount, List<Part> parts) {
  /** An attribute: Draco's unique id for it, and the form that is wanted. */
  public record Part(int id, ComponentType type, int components) {
    int bytes() {
      return components * type.bytes();
    }
  }

  /** Returns the form in which it can be sent to a child JVM. */
  public ByteBuffer toBytes() {
    GrowingBuffer out =
        new GrowingBuffer(data.remaining())
            .int32(vertexCount)
            .int32(indexCount)
            .int32(parts.size());
    for (Part part : parts) {
      out.int32(part.id()).int32(part.type().glConstant()).int32(part.components());
    }
    return out.put(data).bytes();
  }

  public static DracoMesh of(ByteBuffer bytes) {
    ByteBuffer in = bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    int vertexCount = in.getInt();
    int indexCount = in.getInt();
    List<Part> parts = new ArrayList<>();
    for (int i = in.getInt(); i > 0; i--) {
      parts.add(new Part(in.getInt(), ComponentType.fromGl(in.getInt()), in.getInt()));
    }
    return new DracoMesh(in.slice(), vertexCount, indexCount, parts);
  }
}
