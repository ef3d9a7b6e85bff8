package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.VertexAttributes.Usage;
import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodePart;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.BoundingBox;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/** A node that knows where it came from, as do its copies, and whose bounds follow its bones. */
final class SourceNode extends Node {
  private final Revision revision;
  private final dev.meshcache.@Nullable Node source;

  SourceNode(Revision revision, String id, dev.meshcache.@Nullable Node source) {
    this.revision = revision;
    this.source = source;
    this.id = id;
  }

  Revision revision() {
    return revision;
  }

  dev.meshcache.@Nullable Node source() {
    return source;
  }

  @Override
  public Node copy() {
    SourceNode copy = new SourceNode(revision, id, source);
    revision.addCopy(copy);
    return copy.set(this);
  }

  /** libGDX would bound a skinned part unskinned and by this node, neither of which is drawn. */
  @Override
  public BoundingBox extendBoundingBox(BoundingBox out, boolean transform) {
    for (int i = 0; i < parts.size; i++) {
      NodePart part = parts.get(i);
      MeshPart range = part.meshPart;
      if (part.enabled && transform && part.bones != null) {
        extendBySkinned(out, part);
      } else if (part.enabled) {
        range.mesh.extendBoundingBox(
            out, range.offset, range.size, transform ? globalTransform : null);
      }
    }
    for (int i = 0; i < getChildCount(); i++) {
      getChild(i).extendBoundingBox(out);
    }
    return out;
  }

  private static void extendBySkinned(BoundingBox out, NodePart part) {
    Mesh mesh = part.meshPart.mesh;
    FloatBuffer vertices = mesh.getVerticesBuffer(false);
    ShortBuffer indices = mesh.getIndicesBuffer(false);
    int stride = mesh.getVertexSize() / Float.BYTES;
    int position = mesh.getVertexAttribute(Usage.Position).offset / Float.BYTES;
    int weights = mesh.getVertexAttribute(Usage.BoneWeight).offset / Float.BYTES;
    int weightsEnd = weights + 2 * mesh.getVertexAttributes().getBoneWeights();
    Vector3 moved = new Vector3();
    Vector3 sum = new Vector3();
    for (int i = 0; i < part.meshPart.size; i++) {
      int vertex = Short.toUnsignedInt(indices.get(part.meshPart.offset + i)) * stride;
      int x = vertex + position;
      sum.setZero();
      for (int at = vertex + weights; at < vertex + weightsEnd; at += 2) {
        moved.set(vertices.get(x), vertices.get(x + 1), vertices.get(x + 2));
        sum.mulAdd(moved.mul(part.bones[(int) vertices.get(at)]), vertices.get(at + 1));
      }
      out.ext(sum);
    }
  }
}
