package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.Material;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Mesh;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.Primitive;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Texture;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.ModelDigest;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How tangents go with the other options. */
class TangentsOptionTest {
  private static final ImportOptions TANGENTS = ImportOptions.DEFAULT.withTangents(true);

  private static ModelData apply(ImportOptions options, ModelData data) {
    return ProcessorChain.of(options, List.of(), Limits.DEFAULT).apply(data);
  }

  private static List<Geometry> geometries(ImportOptions options, ModelData data) {
    return apply(options, data).meshes().get(0).primitives().stream()
        .map(PrimitiveData::geometry)
        .toList();
  }

  /** Returns a square without normals, whose normal map lies on set 1 and is mirrored at x = 1. */
  private static ModelData sheet(int side) {
    FloatBuffer xyz = FloatBuffer.allocate(3 * side * side);
    FloatBuffer uv = FloatBuffer.allocate(2 * side * side);
    IntBuffer indices = IntBuffer.allocate(6 * (side - 1) * (side - 1));
    for (int i = 0; i < side * side; i++) {
      int x = i % side;
      int y = i / side;
      xyz.put(x).put(y).put(0);
      uv.put(Math.abs(x - 1f) / side).put(1 - (float) y / side);
      if (x > 0 && y > 0) {
        indices.put(new int[] {i - side - 1, i - side, i, i - side - 1, i, i - 1});
      }
    }
    Geometry geometry =
        Geometry.builder()
            .positions(xyz.array())
            .attribute(Attribute.ofFloats("TEXCOORD_0", 2, new float[uv.limit()]))
            .attribute(Attribute.ofFloats("TEXCOORD_1", 2, uv.array()))
            .indices(IndexType.UINT16, indices.array())
            .build();
    Material plain = Material.ofColor("", 1, 1, 1, 1);
    Material mapped =
        new Material(
            Metadata.NONE,
            plain.baseColorFactor(),
            null,
            0,
            1,
            null,
            new TextureRef(Metadata.NONE, 0, 1, 1),
            null,
            null,
            plain.emissiveFactor(),
            plain.alphaMode(),
            0,
            false,
            Metadata.NONE);
    return ModelData.builder()
        .meshes(
            List.of(
                new MeshData(Metadata.NONE, List.of(new PrimitiveData(geometry, 0)), List.of())))
        .materials(List.of(mapped))
        .textures(List.of(new Texture(Metadata.NONE, -1, -1)))
        .build();
  }

  private static void assertMirrored(ImportOptions options, Geometry sheet) {
    Attribute positions = sheet.attribute("POSITION");
    Attribute tangents = sheet.attribute("TANGENT");
    int wrong = 0;
    for (int i = 0; i < sheet.indexCount(); i++) {
      float sum = 0;
      for (int corner = i - i % 3; corner < i - i % 3 + 3; corner++) {
        sum += positions.getFloat(sheet.index(corner), 0);
      }
      float sign = sum < 3 ? -1 : 1;
      int vertex = sheet.index(i);
      wrong += tangents.getFloat(vertex, 0) == sign && tangents.getFloat(vertex, 3) == sign ? 0 : 1;
    }
    assertThat(sheet.indexCount()).isPositive();
    assertThat(wrong).as("%s", options).isZero();
  }

  private static ImportOptions options(int bits) {
    return TANGENTS
        .withNarrow((bits & 1) != 0)
        .withOptimize((bits & 2) != 0)
        .withQuantize((bits & 4) != 0)
        .withLods((bits & 8) != 0 ? new double[] {0.5} : new double[0])
        .withSplit16((bits & 16) != 0)
        .withFloatTriangles((bits & 32) != 0)
        .withAttributes((bits & 64) != 0 ? new String[] {"TANGENT"} : new String[0])
        .withGeometryOnly((bits & 128) != 0);
  }

  @Test
  void theOptionHasItsOwnKeyAndVersion() {
    assertThat(TANGENTS.withMaxTextureSize(8).keySuffix())
        .isEqualTo("?max-texture-size=8&tangents");
    assertThat(TANGENTS.version()).isEqualTo("1 tangents/1");
    assertThat(TANGENTS.withTangents(false)).isEqualTo(ImportOptions.DEFAULT);
  }

  @Test
  void aReportsAdviceKeepsWhatIsDerived() {
    assertThat(Savings.flags(TANGENTS.withRaycast(true).withNarrow(true)))
        .isEqualTo("--tangents --narrow --raycast");
  }

  @Test
  void noVertexIsSplitForAnAttributeThatIsDropped() {
    assertThat(geometries(TANGENTS, sheet(4)).get(0).vertexCount()).isEqualTo(20);
    Geometry withNormals = geometries(TANGENTS.withAttributes("NORMAL"), sheet(4)).get(0);
    assertThat(withNormals.vertexCount()).isEqualTo(16);
    assertThat(withNormals.attributes())
        .extracting(Attribute::name)
        .containsExactly("POSITION", "NORMAL");
  }

  @Test
  @Tag("slow")
  void everyCombinationKeepsTheTangents() {
    for (int bits = 0; bits < 1 << 8; bits++) {
      ImportOptions options = options(bits);
      Geometry sheet = geometries(options, sheet(9)).get(0);

      assertMirrored(options, sheet);
      assertThat(sheet.attribute("TANGENT").componentType())
          .isEqualTo(
              options.quantize() && !options.floatTriangles()
                  ? ComponentType.BYTE
                  : ComponentType.FLOAT);
      assertThat(sheet.lods()).hasSameSizeAs(options.lods());
    }
  }

  @Test
  @Tag("slow")
  void randomModelsGiveTheSameBytesEachTime() {
    for (int bits = 0; bits < 1 << 8; bits += 5) {
      ModelData random = Meshes.random(bits);
      assertThat(ModelDigest.of(apply(options(bits), random).toModel()))
          .isEqualTo(ModelDigest.of(apply(options(bits), random)));
    }
  }

  // Exporters differ a little in direction, but the wrong handedness would fail nearly all corners.
  @Test
  @Tag("slow")
  void theyMatchThoseThatExportersWrote(@TempDir Path store) {
    int compared = 0;
    int alike = 0;
    try (ModelCache cache =
        ModelCache.builder(store)
            .importOptions(TANGENTS.withTangents(false).withImages(false))
            .open()) {
      for (Path file : cache.findModels(List.of(Corpus.root().resolve("textured")))) {
        for (Mesh mesh : cache.loadModel(file).meshes()) {
          for (Primitive primitive : mesh.primitives()) {
            Geometry given = primitive.geometry();
            if (given.attribute("TANGENT") != null && given.isIndexed()) {
              compared += given.indexCount();
              alike += cornersAlike(given);
            }
          }
        }
      }
    }
    assertThat(alike).isGreaterThan(compared - compared / 20);
  }

  private static int cornersAlike(Geometry given) {
    Attribute exported = given.attribute("TANGENT");
    List<Attribute> others = new ArrayList<>(given.attributes());
    others.remove(exported);
    Geometry made =
        geometries(TANGENTS, ModelData.of(given.toBuilder().attributes(others).build())).get(0);
    int alike = 0;
    for (int i = 0; i < given.indexCount(); i++) {
      float[] products = new float[4];
      for (int k = 0; k < 4; k++) {
        products[k] =
            exported.getFloat(given.index(i), k)
                * made.attribute("TANGENT").getFloat(made.index(i), k);
      }
      alike += products[0] + products[1] + products[2] > 0.99 && products[3] > 0 ? 1 : 0;
    }
    return alike;
  }

  @Test
  @Tag("slow")
  void aSeamThatPasses65535VerticesWidensOrIsSplit() {
    ModelData full = sheet(256);
    for (ImportOptions options : List.of(TANGENTS, TANGENTS.withNarrow(true))) {
      Geometry wide = geometries(options, full).get(0);
      assertThat(wide.vertexCount()).isEqualTo(65_536 + 256);
      assertThat(wide.indexType()).isEqualTo(IndexType.UINT32);
      assertMirrored(options, wide);
    }
    List<Geometry> pieces = geometries(TANGENTS.withSplit16(true), full);
    assertThat(pieces)
        .extracting(Geometry::indexType)
        .containsExactly(IndexType.UINT16, IndexType.UINT16);
    pieces.forEach(piece -> assertMirrored(TANGENTS, piece));
  }
}
