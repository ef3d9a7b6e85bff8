package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import java.nio.ByteBuffer;
import java.util.List;

/** The buffers of one libGDX mesh, direct and in native order, and the ranges to draw of it. */
record Chunk(
    List<VertexAttribute> attributes, ByteBuffer vertices, ByteBuffer indices, List<Range> ranges) {
  /**
   * One draw call.
   *
   * @param part to be copied; it has no mesh
   * @param joints for each bone that the vertices count, its position in the skin
   */
  record Range(MeshPart part, List<Integer> joints) {}
}
