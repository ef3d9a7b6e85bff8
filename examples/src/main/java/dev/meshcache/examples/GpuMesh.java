package dev.meshcache.examples;

import static org.lwjgl.opengl.GL33C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_ELEMENT_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.glBindBuffer;
import static org.lwjgl.opengl.GL33C.glBindVertexArray;
import static org.lwjgl.opengl.GL33C.glDeleteVertexArrays;
import static org.lwjgl.opengl.GL33C.glDrawArraysInstanced;
import static org.lwjgl.opengl.GL33C.glDrawElementsInstanced;
import static org.lwjgl.opengl.GL33C.glEnableVertexAttribArray;
import static org.lwjgl.opengl.GL33C.glGenVertexArrays;
import static org.lwjgl.opengl.GL33C.glVertexAttrib3f;
import static org.lwjgl.opengl.GL33C.glVertexAttrib4f;
import static org.lwjgl.opengl.GL33C.glVertexAttribPointer;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.MorphTarget;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2LongHashMap;

/**
 * A geometry's vertices on the GPU, with its morph targets and the indices of each level of detail.
 */
final class GpuMesh {
  /** The shader's attributes, in the order of their locations. */
  private static final List<String> ATTRIBUTES =
      List.of(
          "POSITION",
          "NORMAL",
          "TEXCOORD_0",
          "COLOR_0",
          "JOINTS_0",
          "WEIGHTS_0",
          "JOINTS_1",
          "WEIGHTS_1");

  private static final int NORMAL = 1;
  private static final int COLOR = 3;
  private static final int MORE_JOINTS = 6;
  private static final int MORE_WEIGHTS = 7;
  private static final long ABSENT = -1;

  private final int vertexArray = glGenVertexArrays();
  private final GpuBuffers buffers;
  private final boolean hasJoints;
  private final List<ByteBuffer> streams = new ArrayList<>();
  private final Long2LongHashMap indexBuffers = new Long2LongHashMap(ABSENT);

  GpuMesh(Geometry geometry, GpuBuffers buffers) {
    this.buffers = buffers;
    this.hasJoints = geometry.attribute("JOINTS_0") != null;
    glBindVertexArray(vertexArray);
    indexBuffer(geometry);
    geometry.lods().forEach(lod -> indexBuffer(lod.geometry()));
    for (MorphTarget target : geometry.morphTargets()) {
      target.attributes().forEach(shift -> upload(shift.bytes()));
    }
    for (Attribute attribute : geometry.attributes()) {
      glBindBuffer(GL_ARRAY_BUFFER, upload(attribute.bytes()));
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

  void bind() {
    glBindVertexArray(vertexArray);
    // What the shader reads where the geometry has no such attribute.
    glVertexAttrib3f(NORMAL, 0, 0, 0);
    glVertexAttrib4f(COLOR, 1, 1, 1, 1);
    glVertexAttrib4f(MORE_JOINTS, 0, 0, 0, 0);
    glVertexAttrib4f(MORE_WEIGHTS, 0, 0, 0, 0);
  }

  boolean hasJoints() {
    return hasJoints;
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
    streams.forEach(buffers::release);
  }

  private int indexBuffer(Geometry level) {
    long buffer = indexBuffers.get(level.contentId());
    if (buffer == ABSENT && level.isIndexed()) {
      buffer = upload(level.indexBytes());
      indexBuffers.put(level.contentId(), buffer);
    }
    return (int) buffer;
  }

  private int upload(ByteBuffer bytes) {
    streams.add(bytes);
    return buffers.acquire(bytes);
  }
}
