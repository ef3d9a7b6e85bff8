package dev.meshcache.jme;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.math.Vector2f;
import com.jme3.math.Vector4f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer.Type;
import com.jme3.scene.mesh.IndexBuffer;
import com.jme3.scene.shape.Quad;
import com.jme3.util.BufferUtils;
import com.jme3.util.mikktspace.MikktspaceTangentGenerator;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.testing.TexturedModels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TangentsTest {
  private static final double ONE_DEGREE = Math.cos(Math.toRadians(1));

  @Test
  void theyAgreeWithTheEnginesGenerator(@TempDir Path store) {
    int compared = 0;
    ImportOptions options = ImportOptions.DEFAULT.withImages(false);
    try (ModelCache cache = ModelCache.builder(store).importOptions(options).open()) {
      for (Path file : cache.findModels(List.of(TexturedModels.folder()))) {
        List<Boolean> agree = new ArrayList<>();
        for (Geometry geometry :
            Spatials.geometries(
                CachedModelLoader.toSpatial(Spatials.assets(), cache.loadModel(file)))) {
          if (geometry.getMesh().getBuffer(Type.TexCoord) != null) {
            compare(geometry.getMesh(), agree);
          }
        }
        assertThat(Collections.frequency(agree, false))
            .as("%s", file)
            .isLessThanOrEqualTo(agree.size() / 100);
        compared += agree.size();
      }
    }
    assertThat(compared).isPositive();
  }

  @Test
  void coordinatesWithoutAreaStillGiveADirectionInTheSurface() {
    Mesh square = new Quad(1, 1);
    square.setBuffer(Type.TexCoord, 2, new float[8]);

    Tangents.addTo(square);

    assertThat(tangent(square, 3)).isEqualTo(new Vector4f(1, 0, 0, -1));
  }

  @Test
  void mirroredCoordinatesTurnTheTangentAlsoForATwinWithoutArea() {
    Mesh mesh = new Mesh();
    mesh.setBuffer(Type.Position, 3, new float[] {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0});
    mesh.setBuffer(Type.Normal, 3, new float[] {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    mesh.setBuffer(Type.TexCoord, 2, new float[] {1, 0, 0, 0, 1, 1, 1, 0});
    mesh.setBuffer(Type.Index, 3, new int[] {0, 1, 2, 3, 3, 3});
    Tangents.addTo(mesh);
    for (int vertex = 0; vertex < 4; vertex++) {
      assertThat(tangent(mesh, vertex).distance(new Vector4f(-1, 0, 0, 1))).isZero();
    }
  }

  private static void compare(Mesh mesh, List<Boolean> agree) {
    Mesh theirs = mesh.deepClone();
    theirs.clearBuffer(Type.Tangent);
    Mesh ours = theirs.deepClone();
    MikktspaceTangentGenerator.generate(theirs);
    Tangents.addTo(ours);
    for (int vertex : verticesWithADirection(mesh)) {
      Vector4f a = tangent(theirs, vertex);
      Vector4f b = tangent(ours, vertex);
      agree.add(a.w == b.w && a.x * b.x + a.y * b.y + a.z * b.z > ONE_DEGREE);
    }
  }

  /** Leaves out the corners of triangles that cover no part of the image. */
  private static int[] verticesWithADirection(Mesh mesh) {
    Vector2f[] uvs = BufferUtils.getVector2Array(mesh.getFloatBuffer(Type.TexCoord));
    BitSet usable = new BitSet();
    usable.set(0, uvs.length);
    IndexBuffer corners = mesh.getIndicesAsList();
    for (int i = 0; i < corners.size(); i += 3) {
      int[] at = {corners.get(i), corners.get(i + 1), corners.get(i + 2)};
      if (uvs[at[1]].subtract(uvs[at[0]]).determinant(uvs[at[2]].subtract(uvs[at[0]])) == 0) {
        Arrays.stream(at).forEach(usable::clear);
      }
    }
    return usable.stream().toArray();
  }

  private static Vector4f tangent(Mesh mesh, int vertex) {
    Vector4f tangent = new Vector4f();
    BufferUtils.populateFromBuffer(tangent, mesh.getFloatBuffer(Type.Tangent), vertex);
    return tangent;
  }
}
