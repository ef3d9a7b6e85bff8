package dev.meshcache.loader.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Material;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.Texture;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GenerateTangentsTest {
  private static final float[] UPRIGHT = {0, 1, 1, 1, 1, 0, 0, 0};

  private static List<Geometry> generate(ModelData data) {
    return Samples.geometries(GenerateTangents.apply(data, Samples.budget()));
  }

  private static Geometry generate(Geometry geometry) {
    return generate(ModelData.of(geometry)).get(0);
  }

  private static Geometry.Builder facingZ(float[] xyz, float[] uv) {
    float[] normals = new float[xyz.length];
    for (int i = 2; i < normals.length; i += 3) {
      normals[i] = 1;
    }
    return Geometry.builder()
        .positions(xyz)
        .attribute(Attribute.ofFloats("NORMAL", 3, normals))
        .attribute(Attribute.ofFloats("TEXCOORD_0", 2, uv));
  }

  private static Geometry.Builder square(float... uv) {
    return facingZ(new float[] {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, uv).indices(0, 1, 2, 0, 2, 3);
  }

  private static void assertTangent(Geometry geometry, int corner, float... wanted) {
    float[] found = new float[4];
    geometry.attribute("TANGENT").floats().get(4 * geometry.index(corner), found);
    assertThat(found).containsExactly(wanted, within(1e-4f));
  }

  private static Material normalMapped(int set, String transform) {
    Material plain = Material.ofColor("", 1, 1, 1, 1);
    Metadata extensions = new Metadata("", "{\"KHR_texture_transform\":" + transform + "}", null);
    return new Material(
        Metadata.NONE,
        plain.baseColorFactor(),
        null,
        0,
        1,
        null,
        new TextureRef(extensions, 0, set, 1),
        null,
        null,
        plain.emissiveFactor(),
        plain.alphaMode(),
        0,
        false,
        Metadata.NONE);
  }

  @Test
  void anUprightImageGivesABitangentThatPointsUp() {
    Geometry before = square(UPRIGHT).build();

    Geometry after = generate(before);

    assertTangent(after, 0, 1, 0, 0, 1);
    assertThat(after.attributes()).startsWith(before.attributes().toArray(Attribute[]::new));
    assertThat(after.indexBytes()).isEqualTo(before.indexBytes());
  }

  @Test
  void onlyTheSeamOfAMirroredImageIsSplit() {
    Geometry after = generate(square(0, 1, 1, 1, 1, 0, 1, 1).build());

    assertThat(Topology.list(after)).containsExactly(0, 1, 2, 4, 5, 3);
    assertTangent(after, 0, 1, 0, 0, 1);
    assertTangent(after, 3, 0, 1, 0, -1);
  }

  @Test
  void eachMaterialsNormalMapChoosesTheCoordinates() {
    Geometry square =
        square(UPRIGHT)
            .attribute(Attribute.ofFloats("TEXCOORD_1", 2, new float[] {0, 0, 0, 1, 1, 1, 1, 0}))
            .build();
    List<Material> materials =
        List.of(
            normalMapped(0, "{\"scale\":[3,0.5],\"offset\":[1,2]}"),
            normalMapped(1, "{}"),
            normalMapped(0, "{\"texCoord\":1}"),
            normalMapped(0, "{\"scale\":[-2,2]}"),
            normalMapped(0, "{\"rotation\":1.5707963}"),
            normalMapped(2, "{}"),
            normalMapped(0, "{\"scale\":7,\"rotation\":\"x\"}"));
    List<PrimitiveData> primitives = new ArrayList<>();
    for (int i = 0; i < materials.size(); i++) {
      primitives.add(new PrimitiveData(square, i));
    }

    List<Geometry> after =
        generate(
            ModelData.builder()
                .meshes(List.of(new MeshData(Metadata.NONE, primitives, List.of())))
                .materials(materials)
                .textures(List.of(new Texture(Metadata.NONE, -1, -1)))
                .build());

    assertTangent(after.get(0), 0, 1, 0, 0, 1);
    assertTangent(after.get(1), 0, 0, 1, 0, 1);
    assertThat(after.get(2)).isSameAs(after.get(1));
    assertTangent(after.get(3), 0, -1, 0, 0, -1);
    assertTangent(after.get(4), 0, 0, -1, 0, 1);
    assertThat(after.get(5)).isSameAs(square);
    assertThat(after.get(6)).isSameAs(after.get(0));
  }

  @Test
  void authoredTangentsAndLinesStay() {
    for (Geometry geometry :
        List.of(
            square(UPRIGHT).attribute(Attribute.ofFloats("TANGENT", 4, new float[16])).build(),
            square(UPRIGHT).mode(PrimitiveMode.LINES).build())) {
      assertThat(generate(geometry)).isSameAs(geometry);
    }
  }

  @Test
  void primitivesGoOnSharingTheirStreams() {
    Geometry.Builder mirrored = square(0, 1, 1, 1, 1, 0, 1, 1);
    Geometry lower = mirrored.indices(0, 1, 2).build();
    Geometry upper = mirrored.indices(0, 2, 3).build();
    Geometry unindexed = Geometry.builder().attributes(lower.attributes()).build();

    List<Geometry> after = generate(ModelData.of(lower, upper, unindexed, lower));

    assertThat(after).allMatch(each -> each.attributes().equals(after.get(0).attributes()));
    assertThat(after.get(3)).isSameAs(after.get(0));
    assertThat(Topology.list(after.get(1))).containsExactly(4, 5, 3);
    assertThat(Topology.list(after.get(2))).containsExactly(0, 1, 2);
  }

  @ParameterizedTest
  @EnumSource(names = {"TRIANGLES", "TRIANGLE_STRIP", "TRIANGLE_FAN"})
  void anyNumbersGiveUnitTangentsInTheSurface(PrimitiveMode mode) {
    Random random = new Random(3);
    for (int corners : new int[] {-1, 0, 2, 300, 301}) {
      Geometry skinned = Samples.random(corners, mode, 60, corners);
      List<Attribute> streams = new ArrayList<>(skinned.attributes());
      streams.add(odd("NORMAL", 3, random));
      streams.add(odd("TEXCOORD_0", 2, random));
      if (corners == 301) {
        streams.set(0, odd("POSITION", 3, random));
      }
      Geometry before = skinned.toBuilder().attributes(streams).build();

      Geometry after = generate(before);

      assertThat(Samples.shapes(Samples.without(after, Set.of("TANGENT"))))
          .isEqualTo(Samples.shapes(before));
      for (int vertex = 0; vertex < after.vertexCount(); vertex++) {
        Vector3d tangent = Samples.vector(after.attribute("TANGENT"), vertex);
        Vector3d normal = Samples.vector(after.attribute("NORMAL"), vertex);
        assertThat(tangent.length()).isCloseTo(1, within(1e-6));
        assertThat(Math.abs(after.attribute("TANGENT").getFloat(vertex, 3))).isEqualTo(1);
        if (normal.length() < 10) {
          assertThat(tangent.dot(normal)).isCloseTo(0, within(1e-6));
        }
      }
    }
  }

  private static Attribute odd(String name, int components, Random random) {
    float[] choices = {0, 0, 0, 1, 1, -1, 0.3f, 1e-30f, 3e38f, Float.NaN, Float.NEGATIVE_INFINITY};
    float[] values = new float[60 * components];
    for (int i = 0; i < values.length; i++) {
      values[i] = choices[random.nextInt(choices.length)];
    }
    return Attribute.ofFloats(name, components, values);
  }

  // Comparing all pairs at the hub would take minutes.
  @Test
  @Tag("slow")
  void aHugeFanIsCutIntoSectors() {
    int count = 400_000;
    FloatBuffer xyz = FloatBuffer.allocate(3 * count).put(new float[3]);
    FloatBuffer uv = FloatBuffer.allocate(2 * count).put(new float[2]);
    for (int i = 1; i < count; i++) {
      float x = (float) Math.cos(6.0 * i / count);
      float y = (float) Math.sin(6.0 * i / count);
      xyz.put(x).put(y).put(0);
      uv.put(x).put(-y);
    }

    Geometry after =
        generate(facingZ(xyz.array(), uv.array()).mode(PrimitiveMode.TRIANGLE_FAN).build());

    assertThat(after.vertexCount()).isLessThan(count + count / 100);
    assertThat(
            Arrays.stream(Topology.list(after))
                .mapToDouble(v -> after.attribute("TANGENT").getFloat(v, 0))
                .min()
                .orElseThrow())
        .isGreaterThan(0.999);
  }
}
