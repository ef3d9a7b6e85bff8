package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.BoundingBox;
import com.badlogic.gdx.utils.BufferUtils;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.ShortArray;
import dev.meshcache.Geometry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a geometry into meshes and draw calls that are within libGDX's limits. */
final class Chunker {
  /** Parts of libGDX, such as {@code Intersector} and {@code Mesh.copy}, read indices as signed. */
  static final int MAX_VERTICES = Short.MAX_VALUE + 1;

  private final Elements elements;
  private final Vertices source;
  private final @Nullable Influences influences;
  private final boolean mirrored;
  private final List<VertexAttribute> attributes;
  private final int stride;
  private final List<Chunk> chunks = new ArrayList<>();

  private final FloatArray vertices = new FloatArray();
  private final ShortArray indices = new ShortArray();
  private final List<Chunk.Range> ranges = new ArrayList<>();

  // A source vertex has a copy in each range that uses it, since ranges count their bones apart.
  private final int[] rangeOfCopy;
  private final short[] indexOfCopy;
  private final Vector3 normal = new Vector3();
  private IntArray joints = new IntArray();
  private int range = 1;
  private int firstIndexOfRange;
  private int firstFloatOfRange;

  private Chunker(Geometry geometry, MeshKey key) {
    elements = new Elements(geometry);
    source = new Vertices(geometry, key, elements.corners() == 3);
    influences = key.skinned() ? new Influences(geometry) : null;
    mirrored = key.mirrored() && elements.corners() == 3;
    attributes = new ArrayList<>(source.attributes());
    for (int rank = 0; key.skinned() && rank < Influences.PER_VERTEX; rank++) {
      attributes.add(VertexAttribute.BoneWeight(rank));
    }
    stride = source.stride() + (key.skinned() ? 2 * Influences.PER_VERTEX : 0);
    rangeOfCopy = new int[geometry.vertexCount()];
    indexOfCopy = new short[geometry.vertexCount()];
  }

  static List<Chunk> split(Geometry geometry, MeshKey key) {
    return new Chunker(geometry, key).split();
  }

  private List<Chunk> split() {
    if (influences == null) {
      for (int element = 0; element < elements.count(); element++) {
        add(element);
      }
    } else {
      for (BoneGroup group : BoneGroup.partition(elements, influences)) {
        endRange();
        joints = group.joints();
        for (int i = 0; i < group.elements().size; i++) {
          add(group.elements().get(i));
        }
      }
    }
    endChunk();
    return chunks;
  }

  private void add(int element) {
    int corners = elements.corners();
    if (vertices.size + corners * stride > MAX_VERTICES * stride) {
      endChunk();
    }
    if (source.isFlat()) {
      source.faceNormal(
          elements.vertex(element, 0),
          elements.vertex(element, 1),
          elements.vertex(element, 2),
          normal);
    }
    for (int corner = 0; corner < corners; corner++) {
      int vertex = elements.vertex(element, mirrored ? 2 - corner : corner);
      if (source.isFlat() || rangeOfCopy[vertex] != range) {
        rangeOfCopy[vertex] = range;
        indexOfCopy[vertex] = (short) (vertices.size / stride);
        copy(vertex);
      }
      indices.add(indexOfCopy[vertex]);
    }
  }

  private void copy(int vertex) {
    int start = vertices.size;
    vertices.addAll(source.values(), vertex * source.stride(), source.stride());
    if (source.isFlat()) {
      vertices.set(start + Vertices.NORMAL, normal.x);
      vertices.set(start + Vertices.NORMAL + 1, normal.y);
      vertices.set(start + Vertices.NORMAL + 2, normal.z);
    }
    for (int rank = 0; influences != null && rank < Influences.PER_VERTEX; rank++) {
      float weight = influences.weight(vertex, rank);
      vertices.add(weight == 0 ? 0 : joints.indexOf(influences.joint(vertex, rank)), weight);
    }
  }

  private void endRange() {
    if (indices.size == firstIndexOfRange) {
      return;
    }
    MeshPart part = new MeshPart();
    part.primitiveType = elements.glType();
    part.offset = firstIndexOfRange;
    part.size = indices.size - firstIndexOfRange;
    bound(part);
    ranges.add(new Chunk.Range(part, Arrays.stream(joints.toArray()).boxed().toList()));
    range++;
    firstIndexOfRange = indices.size;
    firstFloatOfRange = vertices.size;
  }

  /** As {@code MeshPart.update} does, which needs a mesh and is for one thread only. */
  private void bound(MeshPart part) {
    Vector3 min = new Vector3(Float.MAX_VALUE, Float.MAX_VALUE, Float.MAX_VALUE);
    Vector3 max = new Vector3(min).scl(-1);
    float[] v = vertices.items;
    for (int at = firstFloatOfRange; at < vertices.size; at += stride) {
      min.set(Math.min(min.x, v[at]), Math.min(min.y, v[at + 1]), Math.min(min.z, v[at + 2]));
      max.set(Math.max(max.x, v[at]), Math.max(max.y, v[at + 1]), Math.max(max.z, v[at + 2]));
    }
    BoundingBox box = new BoundingBox(min, max);
    box.getCenter(part.center);
    part.radius = box.getDimensions(part.halfExtents).scl(0.5f).len();
  }

  private void endChunk() {
    endRange();
    if (ranges.isEmpty()) {
      return;
    }
    ByteBuffer vertexBytes = BufferUtils.newByteBuffer(vertices.size * Float.BYTES);
    vertexBytes.asFloatBuffer().put(vertices.items, 0, vertices.size);
    ByteBuffer indexBytes =
        BufferUtils.newByteBuffer(Math.multiplyExact(indices.size, Short.BYTES));
    indexBytes.asShortBuffer().put(indices.items, 0, indices.size);
    chunks.add(new Chunk(attributes, vertexBytes, indexBytes, List.copyOf(ranges)));
    vertices.clear();
    indices.clear();
    ranges.clear();
    firstIndexOfRange = 0;
    firstFloatOfRange = 0;
  }
}
