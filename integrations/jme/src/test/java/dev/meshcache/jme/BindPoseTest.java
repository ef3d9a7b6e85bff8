package dev.meshcache.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.anim.SkinningControl;
import com.jme3.asset.AssetManager;
import com.jme3.bounding.BoundingBox;
import com.jme3.collision.CollisionResults;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer.Type;
import com.jme3.util.BufferUtils;
import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.MorphTarget;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Skin;
import dev.meshcache.Transform;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.testing.Corpus;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Skins whose bind pose is not their rest pose. */
class BindPoseTest {
  /** Twice the size, a quarter turn about Z, and 10 along X. */
  private static final Transform TURNED =
      Transform.ofMatrix(0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 10, 0, 0, 1);

  private final AssetManager assets = Spatials.assets();

  @Test
  void blendersFbxIsBoundedAndPickedLikeItsGlb(@TempDir Path store) {
    try (ModelCache cache = ModelCache.open(store)) {
      CachedModelLoader.register(assets, cache, Corpus.root().resolve("reported"));
      for (String name : List.of("blender-rig.glb", "blender-rig.fbx")) {
        Spatial model = assets.loadModel(name);
        Spatial rig = Spatials.control(model, SkinningControl.class).getSpatial();

        assertThat(rig.getWorldBound().getCenter().distance(new Vector3f(0, 1.01f, 0)))
            .isLessThan(1e-4f);
        rig.updateLogicalState(0);
        Spatials.assertBoundedWhereDrawn(name, rig);
        assertThat(hits(rig, 0.01f, 1.7f)).as(name).isPositive();
        assertThat(hits(rig, 0.01f, -0.1f)).as(name).isZero();
        assertThat(Spatials.geometries(rig).get(0).getParent().getParent().getUserDataKeys())
            .contains("hp", "collider");
      }
    }
  }

  @Test
  void oneMatrixForAllJointsGoesIntoTheVertices() {
    Spatial model = triangle(TURNED, TURNED);
    Mesh mesh = Spatials.geometries(model).get(0).getMesh();

    assertThat(mesh).isExactlyInstanceOf(Mesh.class);
    assertFirst(mesh.getFloatBuffer(Type.Position), 10, 0, 0);
    assertFirst(mesh.getFloatBuffer(Type.Normal), 0, 1, 0);
    assertFirst(mesh.getFloatBuffer(Type.BindPoseNormal), 0, 1, 0);
    assertFirst(mesh.getMorphTarget(0).getBuffer(Type.Position), 0, 2, 0);
    assertBoundedAndPicked(model, new Vector3f(8, 0, 0), new Vector3f(10, 2, 0), 9.5f, 0.5f);
  }

  @Test
  void jointsThatRestApartAreFollowedEach() {
    Spatial model = triangle(Transform.translation(10, 0, 0), Transform.translation(10, 4, 0));

    assertThat(Spatials.geometries(model).get(0).getMesh().getMorphTargets()).hasSize(1);
    assertBoundedAndPicked(model, new Vector3f(10, 0, 0), new Vector3f(11, 5, 0), 10.1f, 3);
  }

  @Test
  void aSkinThatRestsFlatCanStillUnfold() {
    Transform flat = Transform.ofMatrix(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 10, 0, 0, 1);
    Spatial model = triangle(flat, flat);

    assertFirst(Spatials.geometries(model).get(0).getMesh().getFloatBuffer(Type.Position), 0, 0, 0);
    assertThat(model.getWorldBound().getCenter()).isEqualTo(new Vector3f(10.5f, 0.5f, 0));
  }

  @Test
  void verticesThatSoftwareHasSkinnedAreNotSkinnedAgain() {
    Spatial model = triangle(Transform.translation(10, 0, 0), Transform.translation(10, 4, 0));
    SkinningControl skin = Spatials.control(model, SkinningControl.class);
    skin.setHardwareSkinningPreferred(false);
    skin.getArmature().getJoint(1).setLocalTranslation(new Vector3f(10, 8, 0));
    model.updateLogicalState(0);
    skin.render(null, null);

    model.updateModelBound();

    assertThat(model.getWorldBound().getCenter()).isEqualTo(new Vector3f(10.5f, 4.5f, 0));
  }

  private void assertBoundedAndPicked(Spatial model, Vector3f min, Vector3f max, float x, float y) {
    Spatial updated = model.clone();
    updated.updateModelBound();
    Spatial saved = BinaryExporter.saveAndLoad(assets, model);
    for (Spatial copy : List.of(model, model.clone(), model.deepClone(), updated, saved)) {
      copy.updateLogicalState(0);
      BoundingBox box = (BoundingBox) copy.getWorldBound();
      assertThat(box.getMin(null).distance(min) + box.getMax(null).distance(max)).isLessThan(1e-4f);
      Spatials.assertBoundedWhereDrawn("the triangle", copy);
      assertThat(hits(copy, x, y)).isOne();
      assertThat(hits(copy, 0.2f, 0.2f)).as("hits on the bind pose").isZero();
    }
  }

  private static void assertFirst(FloatBuffer vectors, float... expected) {
    assertThat(BufferUtils.getVector3Array(vectors)[0].toArray(null))
        .containsExactly(expected, within(1e-5f));
  }

  private static int hits(Spatial model, float x, float y) {
    Ray ray = new Ray(new Vector3f(x, y, 50), new Vector3f(0, 0, -1));
    return model.collideWith(ray, new CollisionResults());
  }

  /** A corner on each of two joints and one between them, in a node whose place is ignored. */
  private Spatial triangle(Transform first, Transform second) {
    float[] alongX = {1, 0, 0, 1, 0, 0, 1, 0, 0};
    Geometry body =
        Geometry.builder()
            .positions(0, 0, 0, 1, 0, 0, 0, 1, 0)
            .attribute(Attribute.ofFloats("NORMAL", 3, alongX))
            .attribute(Attribute.ofFloats("JOINTS_0", 2, new float[] {0, 1, 0, 1, 0, 1}))
            .attribute(Attribute.ofFloats("WEIGHTS_0", 2, new float[] {1, 0, 0.5f, 0.5f, 0, 1}))
            .morphTargets(
                List.of(new MorphTarget(List.of(Attribute.ofFloats("POSITION", 3, alongX)))))
            .build();
    Transform aside = Transform.translation(9, 9, 9);
    ModelData model =
        ModelData.builder()
            .meshes(List.of(MeshData.of("", new PrimitiveData(body, -1))))
            .nodes(
                List.of(
                    NodeData.of("first", first, -1),
                    NodeData.of("second", second, -1),
                    new NodeData(Metadata.NONE, aside, 0, 0, -1, List.of(), List.of(), List.of())))
            .skins(List.of(new Skin(Metadata.NONE, List.of(0, 1), -1, null)))
            .build();
    return CachedModelLoader.toSpatial(assets, model.toModel());
  }
}
