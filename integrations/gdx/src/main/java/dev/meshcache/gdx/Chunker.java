package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.BufferUtils;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.ShortArray;
import dev.meshcache.Bounds;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.PrimitiveMode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a geometry into meshes and draw calls that are within libGDX's limits. */
final class Chunker {
  /** Parts of libGDX, such as {@code Intersector} and {@code Mesh.copy}, read indices as signed. */
  static final int MAX_VERTICES = Short.MAX_VALUE + 1;

  private final Elements elements;
  private final int corners;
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
    corners = elements.corners();
    source = new Vertices(geometry, key, corners == 3);
    influences = key.skinned() ? new Influences(geometry) : null;
    mirrored = key.mirrored() && corners == 3;
    attributes = new ArrayList<>(source.attributes());
    for (int rank = 0; key.skinned() && rank < Influences.PER_VERTEX; rank++) {
      attributes.add(VertexAttribute.BoneWeight(rank));
    }
    stride = source.stride() + (key.skinned() ? 2 * Influences.PER_VERTEX : 0);
    rangeOfCopy = new int[geometry.vertexCount()];
    indexOfCopy = new short[geometry.vertexCount()];
  }

  static List<Chunk> split(Geometry geometry, MeshKey key) {
    Chunker chunker = new Chunker(geometry, key);
    return chunker.fitsAsItIs(geometry, key) ? chunker.copyWhole(geometry) : chunker.split();
  }

  /** Most meshes do. One that uses few of its vertices is cut down to those. */
  private boolean fitsAsItIs(Geometry geometry, MeshKey key) {
    return geometry.mode() == PrimitiveMode.TRIANGLES
        && geometry.indexType() == IndexType.UINT16
        && geometry.vertexCount() <= Math.min(MAX_VERTICES, geometry.indexCount() / 3 * 3)
        && !(source.isFlat() || key.skinned() || key.mirrored())
        && key.morphWeights().isEmpty();
  }

  private List<Chunk> copyWhole(Geometry geometry) {
    ByteBuffer indexBytes = shorts(geometry.indexCount());
    geometry.copyIndicesTo(indexBytes.asShortBuffer(), 0);
    Bounds box = geometry.bounds();
    MeshPart part =
        part(
            0,
            geometry.indexCount() / 3 * 3,
            new Vector3(box.minX(), box.minY(), box.minZ()),
            new Vector3(box.maxX(), box.maxY(), box.maxZ()));
    ByteBuffer vertexBytes = direct(source.values(), source.values().length);
    return List.of(
        new Chunk(attributes, vertexBytes, indexBytes, List.of(new Chunk.Range(part, List.of()))));
  }

  private List<Chunk> split() {
    int[] list = elements.vertices();
    if (influences == null) {
      for (int element = 0, count = elements.count(); element < count; element++) {
        add(list, element * corners);
      }
    } else {
      for (BoneGroup group : BoneGroup.partition(elements, list, influences)) {
        endRange();
        joints = group.joints();
        for (int i = 0; i < group.elements().size; i++) {
          add(list, group.elements().get(i) * corners);
        }
      }
    }
    endChunk();
    return chunks;
  }

  private void add(int[] list, int first) {
    if (vertices.size + corners * stride > MAX_VERTICES * stride) {
      endChunk();
    }
    if (source.isFlat()) {
      source.faceNormal(list[first], list[first + 1], list[first + 2], normal);
    }
    for (int corner = 0; corner < corners; corner++) {
      int vertex = list[first + (mirrored ? 2 - corner : corner)];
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
    Vector3 min = new Vector3(Float.MAX_VALUE, Float.MAX_VALUE, Float.MAX_VALUE);
    Vector3 max = new Vector3(min).scl(-1);
    float[] v = vertices.items;
    for (int at = firstFloatOfRange; at < vertices.size; at += stride) {
      min.set(Math.min(min.x, v[at]), Math.min(min.y, v[at + 1]), Math.min(min.z, v[at + 2]));
      max.set(Math.max(max.x, v[at]), Math.max(max.y, v[at + 1]), Math.max(max.z, v[at + 2]));
    }
    List<Integer> bones = new ArrayList<>();
    for (int i = 0; i < joints.size; i++) {
      bones.add(joints.get(i));
    }
    MeshPart part = part(firstIndexOfRange, indices.size - firstIndexOfRange, min, max);
    ranges.add(new Chunk.Range(part, bones));
    range++;
    firstIndexOfRange = indices.size;
    firstFloatOfRange = vertices.size;
  }

  /** Bounds it as {@code MeshPart.update} would, which needs a mesh and is for one thread only. */
  private MeshPart part(int offset, int size, Vector3 min, Vector3 max) {
    MeshPart part = new MeshPart();
    part.primitiveType = elements.glType();
    part.offset = offset;
    part.size = size;
    part.center.set(min).add(max).scl(0.5f);
    part.radius = part.halfExtents.set(max).sub(min).scl(0.5f).len();
    return part;
  }

  private void endChunk() {
    endRange();
    if (ranges.isEmpty()) {
      return;
    }
    ByteBuffer vertexBytes = direct(vertices.items, vertices.size);
    ByteBuffer indexBytes = shorts(indices.size);
    indexBytes.asShortBuffer().put(indices.items, 0, indices.size);
    chunks.add(new Chunk(attributes, vertexBytes, indexBytes, List.copyOf(ranges)));
    vertices.clear();
    indices.clear();
    ranges.clear();
    firstIndexOfRange = 0;
    firstFloatOfRange = 0;
  }

  private static ByteBuffer direct(float[] values, int count) {
    ByteBuffer bytes = BufferUtils.newByteBuffer(count * Float.BYTES);
    bytes.asFloatBuffer().put(values, 0, count);
    return bytes;
  }

  private static ByteBuffer shorts(int count) {
    return BufferUtils.newByteBuffer(Math.multiplyExact(count, Short.BYTES));
  }
}
