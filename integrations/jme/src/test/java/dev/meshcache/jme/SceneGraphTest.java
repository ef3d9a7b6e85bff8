package dev.meshcache.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.MorphControl;
import com.jme3.anim.tween.action.LinearBlendSpace;
import com.jme3.asset.AssetLoadException;
import com.jme3.asset.AssetManager;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.math.Vector3f;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer.Format;
import com.jme3.scene.VertexBuffer.Type;
import dev.meshcache.Animation;
import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Image;
import dev.meshcache.Lod;
import dev.meshcache.Material;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.MorphTarget;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Skin;
import dev.meshcache.Texture;
import dev.meshcache.Transform;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the engine's own loader cannot vouch for, against values worked out from glTF's rules. */
class SceneGraphTest {
  private static final Geometry TRIANGLE =
      Geometry.builder().positions(0, 0, 0, 1, 0, 0, 0, 1, 0).indices(0, 1, 2).build();
  private final AssetManager assets = Spatials.assets();

  @Test
  void wideIndicesStayWideAndLevelsAreKept() {
    Geometry wide =
        Geometry.builder().positions(new float[70_000 * 3]).indices(0, 1, 69_999).build();
    Geometry both =
        wide.toBuilder().indices(0, 1, 69_999, 2, 3, 4).lods(List.of(new Lod(wide, 0))).build();

    Mesh mesh = Spatials.geometries(spatial(ModelData.of(both).toBuilder())).get(0).getMesh();

    assertThat(mesh.getBuffer(Type.Index).getFormat()).isEqualTo(Format.UnsignedInt);
    assertThat(mesh.getIndexBuffer().get(2)).isEqualTo(69_999);
    assertThat(List.of(mesh.getTriangleCount(0), mesh.getTriangleCount(1))).containsExactly(2, 1);
  }

  @Test
  void aMirroringMatrixKeepsItsMirror() {
    Transform mirror = Transform.ofMatrix(2, 0, 0, 0, 0, -3, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1);
    Spatial root =
        spatial(ModelData.of(TRIANGLE).toBuilder().nodes(List.of(NodeData.of("", mirror, 0))));

    assertNear(vertex(root, 0, 1), 7, 0, 0);
    assertNear(vertex(root, 0, 2), 5, -3, 0);
  }

  @ParameterizedTest
  @CsvSource({
    "LINEAR, 1.5, 2",
    "STEP, 1.5, 0",
    "STEP, 2.999, 0",
    "CUBICSPLINE, 1.5, 2.375",
    "LINEAR, 0.5, 0"
  })
  void curvesFollowTheirInterpolation(Interpolation kind, double time, float x) {
    // From x = 0 at 1 s to x = 8 at 3 s. The spline leaves at 4 per second and arrives at 0.
    float[] values =
        kind == Interpolation.CUBICSPLINE
            ? new float[] {9, 9, 9, 0, 0, 0, 4, 0, 0, 0, 0, 0, 8, 0, 0, 9, 9, 9}
            : new float[] {0, 0, 0, 8, 0, 0};
    Spatial root =
        spatial(
            ModelData.of(TRIANGLE).toBuilder().animations(clip(0, "translation", kind, 3, values)));

    Spatials.pose(root, "anim_0", time);

    assertNear(vertex(root, 0, 0), x, 0, 0);
  }

  @Test
  void clonesHaveMorphWeightsOfTheirOwn() {
    MorphTarget lift =
        new MorphTarget(
            List.of(Attribute.ofFloats("POSITION", 3, new float[] {0, 1, 0, 0, 2, 0, 0, 3, 0})));
    Geometry morphed = TRIANGLE.toBuilder().morphTargets(List.of(lift, lift)).build();
    Metadata names = new Metadata("face", null, "{\"targetNames\":[\"smile\",\"blink\"]}");
    Model model =
        ModelData.of(morphed).toBuilder()
            .meshes(
                List.of(
                    new MeshData(
                        names, List.of(new PrimitiveData(morphed, -1)), List.of(0.25f, 0f))))
            .animations(clip(0, "weights", Interpolation.LINEAR, 1, 0, 0, 1, 0.5f))
            .build()
            .toModel();
    Spatial template = SceneGraph.of(assets, model, "face", true);
    Spatial playing = template.clone();
    Spatial still = template.clone();

    Spatials.pose(playing, "anim_0", 2);

    assertThat(Spatials.geometries(playing).get(0).getMorphState()).containsExactly(0.5f, 0.25f);
    assertThat(Spatials.geometries(still).get(0).getMorphState("smile")).isEqualTo(0.25f);
    Spatial saved = BinaryExporter.saveAndLoad(assets, still);
    assertThat(saved.getControl(MorphControl.class)).isNotNull();
    assertThat(
            Spatials.geometries(saved)
                .get(0)
                .getMesh()
                .getMorphTarget(1)
                .getBuffer(Type.Position)
                .get(7))
        .isEqualTo(3);
  }

  @Test
  void aSavedModelPlaysAndBlendsItsClips() {
    List<Animation> clips =
        new ArrayList<>(clip(0, "translation", Interpolation.STEP, 3, 4, 0, 0, 9, 0, 0));
    clips.addAll(clip(0, "translation", Interpolation.LINEAR, 3, 0, 0, 0, 0, 0, 8));
    Spatial root =
        BinaryExporter.saveAndLoad(
            assets, spatial(ModelData.of(TRIANGLE).toBuilder().animations(clips)).clone());
    LinearBlendSpace space = new LinearBlendSpace(0, 1);
    root.getControl(AnimComposer.class)
        .actionBlended("both", space, "anim_0", "anim_1")
        .setTransitionLength(0);
    space.setValue(0.5f);

    root.getControl(AnimComposer.class).setCurrentAction("both");
    root.updateLogicalState(2);
    root.updateGeometricState();

    assertNear(vertex(root, 0, 0), 2, 0, 2);
  }

  @Test
  void aPrimitiveWithFewerMorphTargetsTakesTheFirstWeights() {
    MorphTarget target = new MorphTarget(TRIANGLE.attributes());
    Geometry one = TRIANGLE.toBuilder().morphTargets(List.of(target)).build();
    Geometry two = TRIANGLE.toBuilder().morphTargets(List.of(target, target)).build();
    Spatial root =
        spatial(
            ModelData.of(one, two).toBuilder()
                .animations(clip(0, "weights", Interpolation.LINEAR, 1, 0, 0, 1, 0.5f)));

    Spatials.pose(root, "anim_0", 2);

    assertThat(Spatials.geometries(root).get(0).getMorphState()).containsExactly(0.5f);
    assertThat(Spatials.geometries(root).get(1).getMorphState()).containsExactly(0.5f, 0.25f);
  }

  @Test
  void aSkinFollowsNodesAboveItsJointsAndCarriesAttachments() {
    Spatial root =
        spatial(
            skinned(0)
                .animations(clip(0, "translation", Interpolation.LINEAR, 3, 0, 0, 0, 0, 0, 8)));

    Spatials.pose(root, "anim_0", 2);

    assertNear(vertex(root, 0, 1), 1, 2, 4);
    assertNear(vertex(root, 1, 1), 4, 2, 4);
  }

  @Test
  void aJointThatIsNotInTheSkinIsAnError() {
    assertThatThrownBy(() -> spatial(skinned(3)))
        .isInstanceOf(AssetLoadException.class)
        .hasMessageContaining("vertex 0 uses joint 3, but its skin has 1");
  }

  @Test
  void aTextureTransformIsBakedAndABadImageLeftOut() {
    Metadata transform =
        new Metadata("", "{\"KHR_texture_transform\":{\"offset\":[1,0],\"scale\":[2,4]}}", null);
    Material material =
        new Material(
            new Metadata("", "{\"KHR_materials_unlit\":{}}", null),
            List.of(1f, 1f, 1f, 1f),
            new Material.TextureRef(transform, 0, 0, 1),
            0,
            1,
            null,
            null,
            null,
            null,
            List.of(0f, 0f, 0f),
            Material.AlphaMode.MASK,
            0.3f,
            false,
            Metadata.NONE);
    Geometry mapped =
        TRIANGLE.toBuilder()
            .attribute(Attribute.ofFloats("TEXCOORD_0", 2, new float[] {0, 0, 1, 0, 0, 1}))
            .build();
    var geometry =
        Spatials.geometries(
                spatial(
                    ModelData.of(mapped).toBuilder()
                        .meshes(List.of(MeshData.of("", new PrimitiveData(mapped, 0))))
                        .materials(List.of(material))
                        .textures(List.of(new Texture(Metadata.NONE, 0, -1)))
                        .images(
                            List.of(
                                Image.of(Metadata.NONE, "image/png", "", ByteBuffer.allocate(9))))))
            .get(0);

    assertThat(geometry.getMesh().getBuffer(Type.TexCoord).getDataReadOnly())
        .isEqualTo(FloatBuffer.wrap(new float[] {1, 0, 3, 0, 1, 4}));
    assertThat(geometry.getMaterial().getMaterialDef().getName()).isEqualTo("Unshaded");
    assertThat(geometry.getMaterial().getParam("AlphaDiscardThreshold").getValue()).isEqualTo(0.3f);
    assertThat(geometry.getMaterial().getParam("ColorMap")).isNull();
  }

  /**
   * A root that is no joint, a joint 2 above it with a sword, and a body whose place is ignored.
   */
  private static ModelData.Builder skinned(int joint) {
    Geometry body =
        TRIANGLE.toBuilder()
            .attribute(Attribute.ofFloats("JOINTS_0", 1, new float[] {joint, joint, joint}))
            .attribute(Attribute.ofFloats("WEIGHTS_0", 1, new float[] {1, 1, 1}))
            .build();
    return ModelData.builder()
        .meshes(
            List.of(
                MeshData.of("", new PrimitiveData(body, -1)),
                MeshData.of("", new PrimitiveData(TRIANGLE, -1))))
        .nodes(
            List.of(
                NodeData.of("root", Transform.IDENTITY, -1, 1),
                NodeData.of("hand", Transform.translation(0, 2, 0), -1, 2),
                NodeData.of("sword", Transform.translation(3, 0, 0), 1),
                new NodeData(
                    Metadata.named("body"),
                    Transform.translation(9, 9, 9),
                    0,
                    0,
                    -1,
                    List.of(),
                    List.of(),
                    List.of())))
        .skins(List.of(new Skin(Metadata.NONE, List.of(1), -1, null)));
  }

  private static List<Animation> clip(
      int node, String path, Interpolation kind, int components, float... values) {
    Keyframes keyframes =
        new Keyframes(
            Metadata.NONE,
            Attribute.ofFloats("input", 1, new float[] {1, 3}),
            Attribute.ofFloats("output", components, values),
            kind);
    return List.of(
        new Animation(
            Metadata.NONE,
            List.of(new Channel(Metadata.NONE, 0, node, path, Metadata.NONE)),
            List.of(keyframes)));
  }

  private Spatial spatial(ModelData.Builder model) {
    return CachedModelLoader.toSpatial(assets, model.build().toModel());
  }

  private static Vector3f vertex(Spatial root, int geometry, int vertex) {
    return Spatials.worldPositions(Spatials.geometries(root).get(geometry)).get(vertex);
  }

  private static void assertNear(Vector3f actual, float x, float y, float z) {
    assertThat(actual.toArray(null)).containsExactly(new float[] {x, y, z}, within(1e-4f));
  }
}
