package dev.meshcache.jme;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.math.Vector3f;
import com.jme3.scene.VertexBuffer.Type;
import com.jme3.scene.mesh.IndexBuffer;
import com.jme3.util.mikktspace.MikkTSpaceContext;
import com.jme3.util.mikktspace.MikktspaceTangentGenerator;
import dev.meshcache.Attribute;
import dev.meshcache.Material;
import dev.meshcache.Mesh;
import dev.meshcache.Model;
import dev.meshcache.Primitive;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.testing.Corpus;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tangents of {@code withTangents}, corner by corner beside the engine's generator. */
@Tag("slow")
class StoredTangentsTest {
  private static final double ONE_DEGREE = Math.cos(Math.toRadians(1));
  private static final ImportOptions PLAIN = ImportOptions.DEFAULT.withImages(false);

  @TempDir Path store;
  private final List<String> differing = new ArrayList<>();
  private long compared;
  private long excused;

  @Test
  void theyAgreeOnTheSamples() {
    compare(List.of(Corpus.home().resolve("samples")));

    assertThat(differing).isEmpty();
    assertThat(compared).isPositive();
  }

  @Test
  void theyAgreeOnTheCorpus() {
    compare(
        Stream.of("game", "large", "gltf", "compressed", "textured", "edge")
            .map(Corpus.root()::resolve)
            .toList());

    assertThat(differing).isEmpty();
    assertThat(compared).isGreaterThan(1_000_000);
    assertThat(excused).isLessThan(compared / 50_000);
  }

  private void compare(List<Path> folders) {
    try (ModelCache plain = ModelCache.builder(store).importOptions(PLAIN).open();
        ModelCache added =
            ModelCache.builder(store).importOptions(PLAIN.withTangents(true)).open()) {
      for (Path file : plain.findModels(folders)) {
        Model before = plain.loadModel(file);
        Model after = added.loadModel(file);
        for (int m = 0; m < after.meshes().size(); m++) {
          Mesh mesh = after.meshes().get(m);
          for (int i = 0; i < mesh.primitives().size(); i++) {
            Primitive given = before.meshes().get(m).primitives().get(i);
            Primitive primitive = mesh.primitives().get(i);
            if (given.geometry().attribute("TANGENT") == null
                && primitive.geometry().attribute("TANGENT") != null) {
              MikktspaceTangentGenerator.genTangSpaceDefault(new Comparison(file, mesh, primitive));
            }
          }
        }
      }
    }
  }

  /**
   * Feeds the generator, with one spare triangle at the end: it leaves its last run of edges
   * unsorted, and so misses some neighbours there.
   */
  private final class Comparison implements MikkTSpaceContext {
    private final Path file;
    private final IndexBuffer corners;
    private final int faces;
    private final FloatBuffer positions;
    private final FloatBuffer normals;
    private final FloatBuffer uvs;
    private final FloatBuffer ours;

    Comparison(Path file, Mesh owner, Primitive primitive) {
      this.file = file;
      com.jme3.scene.Mesh mesh = Meshes.of(owner, primitive);
      corners = mesh.getIndicesAsList();
      faces = corners.size() / 3;
      positions = mesh.getFloatBuffer(Type.Position);
      normals = mesh.getFloatBuffer(Type.Normal);
      ours = mesh.getFloatBuffer(Type.Tangent).clear();
      assertThat(ours).isEqualTo(primitive.geometry().attribute("TANGENT").floats());
      Material material = primitive.material();
      if (material != null && material.normalTexture() != null) {
        uvs =
            mesh.getFloatBuffer(
                material.normalTexture().texCoord() == 0 ? Type.TexCoord : Type.TexCoord2);
      } else {
        // The adapter has applied another texture's transform.
        Attribute first = primitive.geometry().attribute("TEXCOORD_0");
        uvs = FloatBuffer.allocate(2 * first.count());
        first.copyTo(uvs, 0);
      }
    }

    @Override
    public int getNumFaces() {
      return faces + 1;
    }

    @Override
    public int getNumVerticesOfFace(int face) {
      return 3;
    }

    @Override
    public void getPosition(float[] out, int face, int corner) {
      read(positions, 3, out, face, corner);
    }

    @Override
    public void getNormal(float[] out, int face, int corner) {
      read(normals, 3, out, face, corner);
    }

    @Override
    public void getTexCoord(float[] out, int face, int corner) {
      read(uvs, 2, out, face, corner);
    }

    private float[] read(FloatBuffer values, int width, float[] out, int face, int corner) {
      for (int i = 0; i < width; i++) {
        // Unlike MikkTSpace itself, the generator would tell -0 from 0.
        out[i] =
            face < faces
                ? values.get(width * corners.get(3 * face + corner) + i) + 0f
                : i == corner ? 0.123f : 0;
      }
      return out;
    }

    private Vector3f vector(FloatBuffer values, int width, int face, int corner) {
      float[] xyz = read(values, width, new float[4], face, corner);
      return new Vector3f(xyz[0], xyz[1], xyz[2]);
    }

    private boolean hasArea(FloatBuffer values, int width, int face) {
      Vector3f origin = vector(values, width, face, 0);
      Vector3f edge = vector(values, width, face, 1).subtractLocal(origin);
      return edge.crossLocal(vector(values, width, face, 2).subtractLocal(origin)).length() > 0;
    }

    /** Which neighbours a triangle that covers no texel joins depends on the order of the work. */
    private boolean touchesUnmappedTriangle(Vector3f point) {
      return IntStream.range(0, 3 * faces)
          .anyMatch(
              i -> vector(positions, 3, i / 3, i % 3).equals(point) && !hasArea(uvs, 2, i / 3));
    }

    @Override
    public void setTSpaceBasic(float[] theirs, float sign, int face, int corner) {
      // MikkTSpace defines no tangent for the others.
      if (face < faces
          && hasArea(positions, 3, face)
          && hasArea(uvs, 2, face)
          && vector(normals, 3, face, corner).isUnitVector()) {
        float[] tangent = read(ours, 4, new float[4], face, corner);
        float cosine = theirs[0] * tangent[0] + theirs[1] * tangent[1] + theirs[2] * tangent[2];
        compared++;
        boolean alike = cosine > ONE_DEGREE && sign == tangent[3];
        if (!alike && touchesUnmappedTriangle(vector(positions, 3, face, corner))) {
          excused++;
        } else if (!alike) {
          differing.add(file + ", triangle " + face + ": " + Arrays.toString(tangent));
        }
      }
    }

    @Override
    public void setTSpace(
        float[] tangent,
        float[] bitangent,
        float s,
        float t,
        boolean preserving,
        int face,
        int corner) {}
  }
}
