package dev.meshcache.examples;

import static org.lwjgl.opengl.GL33C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_ELEMENT_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_STATIC_DRAW;
import static org.lwjgl.opengl.GL33C.glBindBuffer;
import static org.lwjgl.opengl.GL33C.glBindVertexArray;
import static org.lwjgl.opengl.GL33C.glBufferData;
import static org.lwjgl.opengl.GL33C.glDeleteBuffers;
import static org.lwjgl.opengl.GL33C.glDeleteVertexArrays;
import static org.lwjgl.opengl.GL33C.glDrawArraysInstanced;
import static org.lwjgl.opengl.GL33C.glDrawElementsInstanced;
import static org.lwjgl.opengl.GL33C.glEnableVertexAttribArray;
import static org.lwjgl.opengl.GL33C.glGenBuffers;
import static org.lwjgl.opengl.GL33C.glGenVertexArrays;
import static org.lwjgl.opengl.GL33C.glVertexAttrib3f;
import static org.lwjgl.opengl.GL33C.glVertexAttrib4f;
import static org.lwjgl.opengl.GL33C.glVertexAttribPointer;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.MorphTarget;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.List;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.Long2LongHashMap;

/**
 * A geometry's vertices on the GPU, with its morph targets and the indices of each level of detail.
 */
final class GpuMesh {
  /** The shader's attributes, in the order of their locations. */
  private static final List<String> ATTRIBUTES =
      List.of("POSITION", "NORMAL", "TEXCOORD_0", "COLOR_0");

  private static final int NORMAL = 1;
  private static final int COLOR = 3;
  private static final long ABSENT = -1;

  private final int vertexArray = glGenVertexArrays();
  private final IntArrayList buffers = new IntArrayList();
  private final Long2LongHashMap indexBuffers = new Long2LongHashMap(ABSENT);
  private long byteSize;

  GpuMesh(Geometry geometry) {
    glBindVertexArray(vertexArray);
    indexBuffer(geometry);
    geometry.lods().forEach(lod -> indexBuffer(lod.geometry()));
    for (MorphTarget target : geometry.morphTargets()) {
      target.attributes().forEach(shift -> upload(GL_ARRAY_BUFFER, shift.bytes()));
    }
    for (Attribute attribute : geometry.attributes()) {
      // The driver reads the mapped file itself: the bytes never pass through the Java heap.
      upload(GL_ARRAY_BUFFER, attribute.bytes());
      int location = ATTRIBUTES.indexOf(attribute.name());
      if (location < 0) {
        continue;
      }
      glEnableVertexAttribArray(location);
      glVertexAttribPointer(
          location,
          attribute.components(),
          attribute.componentType().glConstant(),
          attribute.normalized(),
          attribute.stride(),
          0);
    }
  }

  long byteSize() {
    return byteSize;
  }

  void bind() {
    glBindVertexArray(vertexArray);
    // What the shader reads where the geometry has no such attribute.
    glVertexAttrib3f(NORMAL, 0, 0, 0);
    glVertexAttrib4f(COLOR, 1, 1, 1, 1);
  }

  /** Draws the bound mesh's geometry, or one of its levels of detail. */
  void draw(Geometry level, int instances) {
    int mode = level.mode().glConstant();
    if (!level.isIndexed()) {
      glDrawArraysInstanced(mode, 0, level.vertexCount(), instances);
      return;
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indexBuffer(level));
    glDrawElementsInstanced(mode, level.indexCount(), level.indexType().glConstant(), 0, instances);
  }

  void delete() {
    glDeleteVertexArrays(vertexArray);
    glDeleteBuffers(buffers.toIntArray());
  }

  private int indexBuffer(Geometry level) {
    long buffer = indexBuffers.get(level.contentId());
    if (buffer == ABSENT && level.isIndexed()) {
      buffer = upload(GL_ELEMENT_ARRAY_BUFFER, level.indexBytes());
      indexBuffers.put(level.contentId(), buffer);
    }
    return (int) buffer;
  }

  private int upload(int target, ByteBuffer bytes) {
    int buffer = glGenBuffers();
    buffers.addInt(buffer);
    byteSize += bytes.remaining();
    glBindBuffer(target, buffer);
    try {
      glBufferData(target, bytes, GL_STATIC_DRAW);
    } finally {
      // LWJGL passes on only the address, which is good while the buffer is reachable.
      Reference.reachabilityFence(bytes);
    }
    return buffer;
  }
}
