package dev.meshcache.jme;

import com.jme3.bounding.BoundingVolume;
import com.jme3.collision.Collidable;
import com.jme3.collision.CollisionResults;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.export.Savable;
import com.jme3.math.Matrix4f;
import com.jme3.math.Vector3f;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.IndexBuffer;
import com.jme3.util.BufferUtils;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A skinned mesh that is bounded and picked in its rest pose, while its vertices stay in the bind
 * pose. Saved {@code .j3o} files name this class, so it keeps its name.
 */
final class RestingMesh extends Mesh {
  private static final String REST = "rest";

  private Matrix4f[] rest = {};
  private @Nullable Mesh picked;

  /** For the engine's importers. */
  RestingMesh() {}

  /** Takes over a mesh's buffers. The matrices are those that skin it at rest. */
  RestingMesh(Mesh mesh, Matrix4f[] rest) {
    this.rest = rest;
    setMode(mesh.getMode());
    setMaxNumWeights(mesh.getMaxNumWeights());
    mesh.getBufferList().forEach(this::setBuffer);
    Arrays.stream(mesh.getMorphTargets()).forEach(this::addMorphTarget);
    if (mesh.getNumLodLevels() > 0) {
      setLodLevels(
          IntStream.range(0, mesh.getNumLodLevels())
              .mapToObj(mesh::getLodLevel)
              .toArray(VertexBuffer[]::new));
    }
    updateBound();
  }

  @Override
  public void updateBound() {
    if (getBound() != null) {
      getBound().computeFromPoints(positions());
    }
  }

  @Override
  public void createCollisionData() {
    picked = shape();
  }

  @Override
  public void clearCollisionData() {
    picked = null;
  }

  @Override
  public int collideWith(
      Collidable other, Matrix4f toWorld, BoundingVolume worldBound, CollisionResults results) {
    if (picked == null) {
      picked = shape();
    }
    return picked.collideWith(other, toWorld, worldBound, results);
  }

  private Mesh shape() {
    Mesh shape = new Mesh();
    shape.setMode(getMode());
    shape.setBuffer(VertexBuffer.Type.Position, 3, positions());
    if (getBuffer(VertexBuffer.Type.Index) != null) {
      shape.setBuffer(getBuffer(VertexBuffer.Type.Index));
    }
    shape.createCollisionData();
    return shape;
  }

  private FloatBuffer positions() {
    FloatBuffer now = getFloatBuffer(VertexBuffer.Type.Position).duplicate().rewind();
    FloatBuffer bind = getFloatBuffer(VertexBuffer.Type.BindPosePosition);
    if (bind == null || !now.equals(bind.duplicate().rewind())) {
      // Software skinning has put the vertices where they are drawn.
      return now;
    }
    IndexBuffer joints =
        IndexBuffer.wrapIndexBuffer(getBuffer(VertexBuffer.Type.BoneIndex).getData());
    FloatBuffer weights = getFloatBuffer(VertexBuffer.Type.BoneWeight);
    FloatBuffer resting = FloatBuffer.allocate(now.limit());
    Vector3f vertex = new Vector3f();
    Vector3f moved = new Vector3f();
    Vector3f sum = new Vector3f();
    for (int v = 0; v < now.limit() / 3; v++) {
      BufferUtils.populateFromBuffer(vertex, now, v);
      // The engine leaves a vertex without weights where it is.
      sum.set(weights.get(4 * v) == 0 ? vertex : Vector3f.ZERO);
      for (int i = 4 * v; i < 4 * v + 4 && weights.get(i) > 0; i++) {
        sum.addLocal(rest[joints.get(i)].mult(vertex, moved).multLocal(weights.get(i)));
      }
      BufferUtils.setInBuffer(sum, resting, v);
    }
    return resting;
  }

  @Override
  public void write(JmeExporter exporter) throws IOException {
    super.write(exporter);
    exporter.getCapsule(this).write(rest, REST, null);
  }

  @Override
  public void read(JmeImporter importer) throws IOException {
    super.read(importer);
    Savable[] saved = importer.getCapsule(this).readSavableArray(REST, new Savable[0]);
    rest = Arrays.copyOf(saved, saved.length, Matrix4f[].class);
  }
}
