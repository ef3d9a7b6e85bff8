package dev.meshcache.loader.internal.importer.draco;

import static dev.meshcache.internal.natives.assimp.AssimpMesh.COLOR_BYTES;
import static dev.meshcache.internal.natives.assimp.AssimpMesh.VECTOR_BYTES;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.ModelData;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.natives.assimp.AssimpMesh;
import dev.meshcache.internal.natives.assimp.AssimpScene;
import dev.meshcache.loader.internal.importer.assimp.SceneParser;
import dev.meshcache.loader.internal.importer.draco.DracoMesh.Part;
import dev.meshcache.loader.internal.importer.prepared.PreparedFile;
import dev.meshcache.loader.internal.importer.text.GrowingBuffer;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Decodes Draco with the copy of the library inside Assimp, which can be reached only through a
 * glTF file. Assimp renumbers the vertices of indexed primitives and converts most attributes, so
 * it is handed a GLB made for the purpose:
 *
 * <ul>
 *   <li>The first primitive has the compressed mesh. Its positions are each vertex's own number,
 *       which undoes the renumbering. It names the real attributes as weights, which Assimp decodes
 *       and, with no skin, leaves alone.
 *   <li>A primitive without indices follows for each attribute, and names the same accessor as its
 *       positions or colours. Assimp copies those byte for byte, in order.
 * </ul>
 */
public final class DracoDecoder {
  private static final String FILE = PreparedFile.STEM + ".glb";
  private static final int GLB_MAGIC = 0x46546C67;
  private static final int JSON_CHUNK = 0x4E4F534A;
  private static final int BINARY_CHUNK = 0x004E4942;
  private static final int HEADERS_BYTES = 28;

  private static final List<String> SHAPES = List.of("SCALAR", "VEC2", "VEC3", "VEC4");

  private final SourceFiles source;
  private final DracoMesh mesh;
  private final int indexCount;

  private DracoDecoder(SourceFiles source, DracoMesh mesh) {
    this.source = source;
    this.mesh = mesh;
    long indices = 3 * DracoHeader.triangles(mesh.data(), mesh.indexCount() / 3);
    if (indices == 0
        || indices * Integer.BYTES
            > Math.min(Scratch.MAX_BYTES, source.limits().maxDecodedBytes())) {
      throw new IllegalArgumentException(
          "the Draco data claims " + indices / 3 + " triangles, which is none or past the limits");
    }
    this.indexCount = (int) indices;
    for (Part part : mesh.parts()) {
      if (part.components() > 4
          || (part.bytes() > VECTOR_BYTES && part.type() != ComponentType.FLOAT)) {
        throw new IllegalArgumentException(
            "Draco attribute "
                + part.id()
                + " cannot be "
                + part.components()
                + " of "
                + part.type());
      }
    }
  }

  /** Returns a model of one geometry, for a {@link DracoMesh} in the form of bytes. */
  public static ModelData read(SourceFiles source, ByteBuffer mesh) {
    return new DracoDecoder(source, DracoMesh.of(mesh)).decode();
  }

  private ModelData decode() {
    if (mesh.vertexCount() > 0 && mesh.vertexCount() <= indexCount) {
      try {
        return ModelData.of(decode(mesh.vertexCount(), mesh.parts()));
      } catch (IllegalArgumentException maybeMiscounted) {
        return ModelData.of(decode(countVertices(), mesh.parts()));
      }
    }
    return ModelData.of(decode(countVertices(), mesh.parts()));
  }

  /** Compression splits and merges vertices, and some exporters still state the count before it. */
  private int countVertices() {
    int most = Math.max(indexCount, mesh.vertexCount());
    try (AssimpScene scene = parse(most, List.of())) {
      IntBuffer indices =
          indices(scene, Scratch.forJob().allocate(indexCount * Integer.BYTES)).asIntBuffer();
      return IntStream.range(0, indexCount).map(indices::get).max().orElse(-1) + 1;
    }
  }

  private Geometry decode(int vertices, List<Part> parts) {
    try (AssimpScene scene = parse(vertices, parts)) {
      Scratch scratch = Scratch.forJob();
      Geometry.Builder geometry =
          Geometry.builder()
              .indices(
                  IndexType.UINT32, indices(scene, scratch.allocate(indexCount * Integer.BYTES)));
      List<AssimpMesh> copies = scene.meshes();
      for (int i = 0; i < parts.size(); i++) {
        Part part = parts.get(i);
        AssimpMesh copy = copies.get(i + 1);
        boolean wide = part.bytes() > VECTOR_BYTES;
        int stride = wide ? COLOR_BYTES : VECTOR_BYTES;
        ByteBuffer from =
            wide ? copy.colorSets().stream().findFirst().orElse(null) : copy.positions();
        if (from == null || copy.vertexCount() != vertices) {
          throw new IllegalArgumentException("Draco attribute " + part.id() + " was not decoded");
        }
        ByteBuffer packed = source.allocate((long) vertices * part.bytes());
        for (int vertex = 0; vertex < vertices; vertex++) {
          packed.put(vertex * part.bytes(), from, vertex * stride, part.bytes());
        }
        geometry.attribute(
            Attribute.of(Integer.toString(i), part.type(), part.components(), false, packed));
      }
      return geometry.build();
    }
  }

  private ByteBuffer indices(AssimpScene scene, ByteBuffer into) {
    AssimpMesh first = scene.meshes().get(0);
    first.checkIndices();
    IntBuffer corners = FaceCorners.of(first.faces(), 3);
    ByteBuffer numbers = first.positions();
    if (numbers == null || corners.limit() != indexCount) {
      throw new IllegalArgumentException(
          "the Draco data has triangles whose vertices are not there");
    }
    for (int i = 0; i < indexCount; i++) {
      into.putInt(i * Integer.BYTES, numbers.getInt(corners.get(i) * VECTOR_BYTES));
    }
    return into;
  }

  private AssimpScene parse(int vertices, List<Part> parts) {
    int compressed = (mesh.data().remaining() + 3) & ~3;
    long binary = compressed + (long) vertices * Integer.BYTES;
    String json = json(vertices, parts, compressed, binary);
    json += " ".repeat(-json.length() & 3);
    GrowingBuffer glb = new GrowingBuffer(HEADERS_BYTES + json.length() + binary);
    glb.int32(GLB_MAGIC).int32(2).int32((int) (HEADERS_BYTES + json.length() + binary));
    glb.int32(json.length()).int32(JSON_CHUNK).text(json);
    glb.int32((int) binary).int32(BINARY_CHUNK).put(mesh.data());
    glb.put(new byte[3], 0, compressed - mesh.data().remaining());
    for (int vertex = 0; vertex < vertices; vertex++) {
      glb.int32(vertex);
    }
    return SceneParser.parse(FILE, "Draco", name -> name.equals(FILE) ? glb.bytes() : null);
  }

  private String json(int vertices, List<Part> parts, int compressed, long binary) {
    StringBuilder accessors = new StringBuilder();
    StringBuilder weights = new StringBuilder();
    StringBuilder unindexed = new StringBuilder();
    List<String> ids = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      int accessor = i + 2;
      accessors.append(",{'componentType':" + part.type().glConstant() + ",'count':" + vertices);
      accessors.append(",'type':'" + SHAPES.get(part.components() - 1) + "'}");
      weights.append(",'WEIGHTS_" + i + "':" + accessor);
      ids.add("'WEIGHTS_" + i + "':" + part.id());
      // Assimp allocates a face for each triangle, which costs less than one for each point.
      unindexed.append(",{'mode':" + (vertices < 3 ? 0 : 4) + ",'attributes':{'POSITION':");
      unindexed.append(part.bytes() > VECTOR_BYTES ? "1,'COLOR_0':" : "").append(accessor + "}}");
    }
    return ("{'asset':{'version':'2.0'},'extensionsUsed':['KHR_draco_mesh_compression'],"
            + "'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
            + ("'buffers':[{'byteLength':" + binary + "}],")
            + ("'bufferViews':[{'buffer':0,'byteLength':" + mesh.data().remaining() + "},")
            + ("{'buffer':0,'byteOffset':"
                + compressed
                + ",'byteLength':"
                + (binary - compressed)
                + "}],")
            + ("'accessors':[{'componentType':5125,'type':'SCALAR','count':" + indexCount + "},")
            + ("{'bufferView':1,'componentType':5125,'type':'SCALAR','count':" + vertices + "}")
            + (accessors + "],'meshes':[{'primitives':[{'indices':0,")
            + ("'attributes':{'POSITION':1" + weights + "},")
            + "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,"
            + ("'attributes':{" + String.join(",", ids) + "}}}}" + unindexed + "]}]}"))
        .replace('\'', '"');
  }
}
