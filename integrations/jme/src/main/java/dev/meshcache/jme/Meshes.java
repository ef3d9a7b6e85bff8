package dev.meshcache.jme;

import com.jme3.math.Vector3f;
import com.jme3.plugins.json.JsonArray;
import com.jme3.plugins.json.JsonObject;
import com.jme3.scene.Mesh;
import com.jme3.scene.Mesh.Mode;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.VertexBuffer.Format;
import com.jme3.scene.VertexBuffer.Usage;
import com.jme3.scene.mesh.IndexBuffer;
import com.jme3.scene.mesh.MorphTarget;
import com.jme3.util.BufferUtils;
import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.Material;
import dev.meshcache.Primitive;
import dev.meshcache.PrimitiveMode;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies a primitive into the writable, tightly packed float buffers that the engine needs. */
final class Meshes {
  private static final Map<String, VertexBuffer.Type> TYPES =
      Map.ofEntries(
          Map.entry("POSITION", VertexBuffer.Type.Position),
          Map.entry("NORMAL", VertexBuffer.Type.Normal),
          Map.entry("TANGENT", VertexBuffer.Type.Tangent),
          Map.entry("COLOR_0", VertexBuffer.Type.Color),
          Map.entry("TEXCOORD_0", VertexBuffer.Type.TexCoord),
          Map.entry("TEXCOORD_1", VertexBuffer.Type.TexCoord2),
          Map.entry("TEXCOORD_2", VertexBuffer.Type.TexCoord3),
          Map.entry("TEXCOORD_3", VertexBuffer.Type.TexCoord4),
          Map.entry("TEXCOORD_4", VertexBuffer.Type.TexCoord5),
          Map.entry("TEXCOORD_5", VertexBuffer.Type.TexCoord6),
          Map.entry("TEXCOORD_6", VertexBuffer.Type.TexCoord7),
          Map.entry("TEXCOORD_7", VertexBuffer.Type.TexCoord8));

  private Meshes() {}

  static Mesh of(dev.meshcache.Mesh owner, Primitive primitive) {
    Geometry geometry = primitive.geometry();
    Mesh mesh = new Mesh();
    mesh.setMode(mode(geometry.mode()));
    for (Attribute attribute : geometry.attributes()) {
      VertexBuffer.Type type = TYPES.get(attribute.name());
      if (type != null) {
        mesh.setBuffer(type, attribute.components(), floats(attribute));
      }
    }
    if (geometry.isIndexed()) {
      mesh.setBuffer(indices(geometry));
    }
    complete(mesh, primitive.material());
    if (geometry.isIndexed() && !geometry.lods().isEmpty()) {
      mesh.setLodLevels(
          Stream.concat(
                  Stream.of(mesh.getBuffer(VertexBuffer.Type.Index)),
                  geometry.lods().stream().map(lod -> indices(lod.geometry())))
              .toArray(VertexBuffer[]::new));
    }
    addMorphTargets(mesh, geometry, owner);
    mesh.updateBound();
    return mesh;
  }

  private static Mode mode(PrimitiveMode mode) {
    return switch (mode) {
      case POINTS -> Mode.Points;
      case LINES -> Mode.Lines;
      case LINE_LOOP -> Mode.LineLoop;
      case LINE_STRIP -> Mode.LineStrip;
      case TRIANGLES -> Mode.Triangles;
      case TRIANGLE_STRIP -> Mode.TriangleStrip;
      case TRIANGLE_FAN -> Mode.TriangleFan;
    };
  }

  private static FloatBuffer floats(Attribute attribute) {
    FloatBuffer copy = BufferUtils.createFloatBuffer(attribute.count() * attribute.components());
    attribute.copyTo(copy, 0);
    return copy;
  }

  private static VertexBuffer indices(Geometry geometry) {
    int count = geometry.indexCount();
    int components = geometry.mode() == PrimitiveMode.TRIANGLES && count % 3 == 0 ? 3 : 1;
    VertexBuffer buffer = new VertexBuffer(VertexBuffer.Type.Index);
    if (geometry.indexType() == IndexType.UINT16) {
      ShortBuffer copy = BufferUtils.createShortBuffer(count).put(geometry.indices16()).flip();
      buffer.setupData(Usage.Static, components, Format.UnsignedShort, copy);
    } else {
      IntBuffer copy = BufferUtils.createIntBuffer(count).put(geometry.indices32()).flip();
      buffer.setupData(Usage.Static, components, Format.UnsignedInt, copy);
    }
    return buffer;
  }

  /** Adds what the engine's materials need and a source may leave to the renderer. */
  private static void complete(Mesh mesh, @Nullable Material material) {
    boolean surface =
        EnumSet.of(Mode.Triangles, Mode.TriangleStrip, Mode.TriangleFan).contains(mesh.getMode());
    if (surface && mesh.getBuffer(VertexBuffer.Type.Normal) == null) {
      mesh.setBuffer(VertexBuffer.Type.Normal, 3, normals(mesh));
    }
    if (material == null) {
      return;
    }
    bakeTextureTransforms(mesh, material);
    if (mesh.getMode() == Mode.Triangles
        && material.normalTexture() != null
        && mesh.getBuffer(VertexBuffer.Type.Tangent) == null
        && mesh.getBuffer(VertexBuffer.Type.TexCoord) != null) {
      Tangents.addTo(mesh);
    }
  }

  private static FloatBuffer normals(Mesh mesh) {
    FloatBuffer normals = BufferUtils.createVector3Buffer(mesh.getVertexCount());
    FloatBuffer positions = mesh.getFloatBuffer(VertexBuffer.Type.Position);
    IndexBuffer corners = mesh.getIndicesAsList();
    Vector3f a = new Vector3f();
    Vector3f b = new Vector3f();
    Vector3f c = new Vector3f();
    for (int i = 0; i + 2 < corners.size(); i += 3) {
      BufferUtils.populateFromBuffer(a, positions, corners.get(i));
      BufferUtils.populateFromBuffer(b, positions, corners.get(i + 1));
      BufferUtils.populateFromBuffer(c, positions, corners.get(i + 2));
      b.subtractLocal(a).crossLocal(c.subtractLocal(a));
      for (int corner = i; corner < i + 3; corner++) {
        BufferUtils.addInBuffer(b, normals, corners.get(corner));
      }
    }
    for (int vertex = 0; vertex < mesh.getVertexCount(); vertex++) {
      BufferUtils.normalizeVector3(normals, vertex);
    }
    return normals;
  }

  /** The engine's materials cannot transform coordinates, so each set takes its first map's. */
  private static void bakeTextureTransforms(Mesh mesh, Material material) {
    Set<Integer> done = new HashSet<>();
    for (Material.TextureRef use :
        Arrays.asList(
            material.baseColorTexture(),
            material.normalTexture(),
            material.metallicRoughnessTexture(),
            material.emissiveTexture(),
            material.occlusionTexture())) {
      if (use == null || !done.add(use.texCoord())) {
        continue;
      }
      JsonObject transform = ExtensionJson.find(use, "KHR_texture_transform");
      VertexBuffer.Type type = TYPES.get("TEXCOORD_" + use.texCoord());
      if (transform != null && type != null && mesh.getBuffer(type) != null) {
        bake(transform, mesh.getFloatBuffer(type));
      }
    }
  }

  private static void bake(JsonObject transform, FloatBuffer uv) {
    float angle = ExtensionJson.number(transform, "rotation", 0);
    float cos = (float) Math.cos(angle);
    float sin = (float) Math.sin(angle);
    float scaleU = ExtensionJson.number(transform, "scale", 0, 1);
    float scaleV = ExtensionJson.number(transform, "scale", 1, 1);
    float offsetU = ExtensionJson.number(transform, "offset", 0, 0);
    float offsetV = ExtensionJson.number(transform, "offset", 1, 0);
    for (int i = 0; i + 1 < uv.limit(); i += 2) {
      float u = uv.get(i) * scaleU;
      float v = uv.get(i + 1) * scaleV;
      uv.put(i, cos * u + sin * v + offsetU).put(i + 1, cos * v - sin * u + offsetV);
    }
  }

  private static void addMorphTargets(Mesh mesh, Geometry geometry, dev.meshcache.Mesh owner) {
    if (geometry.morphTargets().isEmpty()) {
      return;
    }
    JsonObject extras = ExtensionJson.objectWith(owner.extras(), "targetNames");
    JsonArray names = extras == null ? null : extras.getAsJsonArray("targetNames");
    // The engine binds the same buffers for every target, so a target that lacks one gets zeros.
    List<String> moved =
        Stream.of("POSITION", "NORMAL", "TANGENT")
            .filter(n -> geometry.morphTargets().stream().anyMatch(t -> t.attribute(n) != null))
            .toList();
    for (int i = 0; i < geometry.morphTargets().size(); i++) {
      MorphTarget target = new MorphTarget();
      if (names != null && i < names.size()) {
        target.setName(names.get(i).getAsString());
      }
      for (String name : moved) {
        Attribute shift = geometry.morphTargets().get(i).attribute(name);
        target.setBuffer(
            TYPES.get(name),
            shift == null
                ? BufferUtils.createVector3Buffer(geometry.vertexCount())
                : floats(shift));
      }
      mesh.addMorphTarget(target);
    }
  }
}
