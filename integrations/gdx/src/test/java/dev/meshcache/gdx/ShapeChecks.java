package dev.meshcache.gdx;

import static dev.meshcache.gdx.Made.WHITE;
import static dev.meshcache.gdx.Made.floats;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.BoundingBox;
import dev.meshcache.Geometry;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.MorphTarget;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.Transform;
import dev.meshcache.loader.testing.ReferencePose;
import java.util.List;
import java.util.stream.IntStream;

/** Meshes and nodes at rest. */
final class ShapeChecks extends Checks {
  @Check
  void aMeshAbove65535VerticesIsWhole() {
    ModelData data = ModelData.of(Made.grid(270).build());
    ModelInstance instance = instance(data);

    assertThat(studio.front(instance)).containsOnly(WHITE);
    new Drawn(instance).assertMatches(ReferencePose.atRest(data), 1e-4);
    assertThat(instance.model.meshes).hasSize(3);
    for (MeshPart part : instance.model.meshParts) {
      MeshPart byLibGdx = new MeshPart(part);
      byLibGdx.update();
      assertThat(part.center).isEqualTo(byLibGdx.center);
      assertThat(part.radius).isEqualTo(byLibGdx.radius);
    }
  }

  @Check
  void stripsAndFansWithoutIndicesOrNormalsFaceTheLight() {
    Geometry.Builder strip =
        Geometry.builder()
            .mode(PrimitiveMode.TRIANGLE_STRIP)
            .positions(0, 1, 0, 0, 0, 0, 0.5f, 1, 0, 0.5f, 0, 0, 1, 1, 0, 1, 0, 0);
    Geometry.Builder fan =
        Geometry.builder()
            .mode(PrimitiveMode.TRIANGLE_FAN)
            .positions(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0);
    // Tilted by 60 degrees, it gets half the light.
    Geometry.Builder tilted =
        Geometry.builder().positions(0, 0, 0, 2, 0, 0, 0, 2, 2 * (float) Math.sqrt(3));

    assertThat(picture(ModelData.of(strip.build()))).containsOnly(WHITE);
    assertThat(picture(ModelData.of(fan.build()))).containsOnly(WHITE);
    assertThat(Studio.at(picture(ModelData.of(tilted.build())), 0.5, 0.5)).isIn(0x7F7F7F, 0x808080);
  }

  @Check
  void linesAndPointsCoverTheirLengths() {
    float low = 40.5f / Studio.SIDE;
    float high = 140.5f / Studio.SIDE;
    Geometry.Builder corners =
        Geometry.builder().positions(low, low, 0, high, low, 0, high, high, 0, low, high, 0);

    assertThat(pixelsOf(corners.mode(PrimitiveMode.POINTS))).isEqualTo(4);
    assertThat(pixelsOf(corners.mode(PrimitiveMode.LINES))).isCloseTo(200, within(4L));
    assertThat(pixelsOf(corners.mode(PrimitiveMode.LINE_STRIP))).isCloseTo(300, within(4L));
    assertThat(pixelsOf(corners.mode(PrimitiveMode.LINE_LOOP))).isCloseTo(400, within(4L));
  }

  private long pixelsOf(Geometry.Builder geometry) {
    return IntStream.of(picture(ModelData.of(geometry.build()))).filter(p -> p == WHITE).count();
  }

  @Check
  void aMirroredNodeShowsItsFront() {
    ModelData data =
        Made.model(
                Made.square(),
                NodeData.of("plain", Made.scale(0.5f, 1, 1, 0), 0),
                NodeData.of("mirror", Made.scale(-0.5f, 1, 1, 1), -1, 2),
                NodeData.of("child", Transform.IDENTITY, 0))
            .build();

    assertThat(picture(data)).containsOnly(WHITE);
  }

  @Check
  void aShearIsKept() {
    Transform shear = Transform.ofMatrix(1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    ModelData data = Made.model(Made.square(), NodeData.of("a", shear, 0)).build();

    new Drawn(instance(data)).assertMatches(ReferencePose.atRest(data), 1e-5);
  }

  @Check
  void gpuInstancesShareOneMesh() {
    NodeData node =
        new NodeData(
            Metadata.named("row"),
            Made.scale(0.25f, 1, 1, 0),
            0,
            -1,
            -1,
            List.of(),
            List.of(),
            List.of(
                floats("TRANSLATION", 3, 0, 0, 0, 2, 0, 0), floats("SCALE", 3, 1, 1, 1, 2, 1, 1)));
    ModelInstance instance = instance(Made.model(Made.square(), node).build());
    int[] picture = studio.front(instance);

    assertThat(Studio.shareDrawn(picture)).isEqualTo(0.75);
    assertThat(Studio.at(picture, 0.4, 0.5)).isEqualTo(Studio.BACKGROUND);
    assertThat(instance.model.meshes).hasSize(1);
  }

  @Check
  void defaultMorphWeightsAreBakedForEachNode() {
    MorphTarget right =
        new MorphTarget(List.of(floats("POSITION", 3, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0)));
    NodeData morphed =
        new NodeData(
            Metadata.NONE, Transform.IDENTITY, 0, -1, -1, List.of(), List.of(0.5f), List.of());
    ModelData data =
        Made.model(
                Made.square().morphTargets(List.of(right)),
                morphed,
                NodeData.of("unmorphed", Transform.IDENTITY, 0))
            .build();

    BoundingBox box = instance(data).calculateBoundingBox(new BoundingBox());

    assertThat(List.of(box.min, box.max)).containsExactly(new Vector3(), new Vector3(3, 1, 0));
  }

  @Check
  void aVeryDeepSceneFitsTheStack() {
    int depth = 20_000;
    Transform step = Transform.translation(0.25f, 0, 0);
    NodeData[] chain =
        IntStream.range(0, depth)
            .mapToObj(
                i -> i + 1 < depth ? NodeData.of("", step, -1, i + 1) : NodeData.of("", step, 0))
            .toArray(NodeData[]::new);

    ModelInstance instance = instance(Made.model(Made.square(), chain).build());

    assertThat(instance.calculateBoundingBox(new BoundingBox()).min.x).isEqualTo(depth / 4f);
  }

  @Check
  void nodesOfInstancesLeadToTheirExtras() {
    Metadata metadata = new Metadata("wall", null, "{\"collider\":\"box\"}");
    NodeData node =
        new NodeData(metadata, Transform.IDENTITY, 0, -1, -1, List.of(), List.of(), List.of());
    ModelInstance instance = instance(Made.model(Made.square(), node).build()).copy();

    assertThat(CachedModelLoader.source(instance.getNode("wall")).extras()).contains("collider");
    assertThat(CachedModelLoader.source(instance.model).nodes()).hasSize(1);
    assertThat(CachedModelLoader.source(new Model())).isNull();
  }
}
