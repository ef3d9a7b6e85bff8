package dev.meshcache.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.graphics.glutils.IndexBufferObject;
import com.badlogic.gdx.graphics.glutils.IndexData;
import com.badlogic.gdx.graphics.glutils.VertexBufferObject;
import com.badlogic.gdx.graphics.glutils.VertexBufferObjectWithVAO;
import com.badlogic.gdx.graphics.glutils.VertexData;
import com.badlogic.gdx.utils.Disposable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The uploaded chunks of one geometry. Their meshes use the chunks' buffers, which are left to the
 * collector: so nothing is copied on the render thread, and another load may still be holding them.
 */
final class GpuMeshes implements Disposable {
  private final List<Chunk> chunks;
  private final List<Mesh> meshes = new ArrayList<>();

  GpuMeshes(List<Chunk> chunks) {
    this.chunks = chunks;
    for (Chunk chunk : chunks) {
      meshes.add(upload(chunk));
    }
  }

  List<Chunk> chunks() {
    return chunks;
  }

  List<Mesh> meshes() {
    return meshes;
  }

  @Override
  public void dispose() {
    meshes.forEach(Mesh::dispose);
  }

  private static Mesh upload(Chunk chunk) {
    VertexAttributes attributes =
        new VertexAttributes(chunk.attributes().toArray(new VertexAttribute[0]));
    ByteBuffer bytes = view(chunk.vertices());
    VertexData vertices =
        Gdx.gl30 != null
            ? new VertexBufferObjectWithVAO(true, bytes, attributes)
            : new BorrowingBuffer(bytes, attributes);
    vertices.getBuffer(true).clear();
    IndexData indices = new IndexBufferObject(true, view(chunk.indices()));
    indices.getBuffer(true).clear();
    Mesh mesh = new BorrowingMesh(vertices, indices);
    // libGDX uploads at the first bind, which needs no shader if it binds no attribute.
    int[] nowhere = new int[attributes.size()];
    Arrays.fill(nowhere, -1);
    mesh.bind(null, nowhere, null);
    mesh.unbind(null, nowhere, null);
    return mesh;
  }

  private static ByteBuffer view(ByteBuffer buffer) {
    return buffer.duplicate().order(ByteOrder.nativeOrder());
  }

  private static final class BorrowingBuffer extends VertexBufferObject {
    BorrowingBuffer(ByteBuffer vertices, VertexAttributes attributes) {
      super(GL20.GL_STATIC_DRAW, vertices, false, attributes);
    }
  }

  private static final class BorrowingMesh extends Mesh {
    BorrowingMesh(VertexData vertices, IndexData indices) {
      super(vertices, indices, false);
    }
  }
}
