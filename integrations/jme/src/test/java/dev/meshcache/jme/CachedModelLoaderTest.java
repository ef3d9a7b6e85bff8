package dev.meshcache.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.anim.AnimComposer;
import com.jme3.asset.AssetLoadException;
import com.jme3.asset.AssetManager;
import com.jme3.asset.ModelKey;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer.Type;
import com.jme3.texture.Texture;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CachedModelLoaderTest {
  private static final String TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

  @TempDir Path store;
  @TempDir Path folder;
  private final AssetManager assets = Spatials.assets();
  private ModelCache cache;

  @BeforeEach
  void register() {
    cache = ModelCache.builder(store).assetRoot(folder).open();
    CachedModelLoader.register(assets, cache, folder);
  }

  @AfterEach
  void close() {
    cache.close();
  }

  @Test
  void loadsOtherFormatsThroughTheCache() throws IOException {
    Path file = Files.writeString(folder.resolve("triangle.obj"), TRIANGLE);

    Geometry geometry = Spatials.geometries(assets.loadModel("triangle.obj")).get(0);

    assertThat(cache.getIfResident(file)).isNotNull();
    assertThat(Spatials.worldPositions(geometry))
        .containsExactly(Vector3f.ZERO, Vector3f.UNIT_X, Vector3f.UNIT_Y);
    assertThat(geometry.getMesh().getFloatBuffer(Type.Normal).get(2)).isEqualTo(1);
  }

  @Test
  void leavesModelsFromOtherLocatorsToTheEngine(@TempDir Path other) throws IOException {
    Path file = Files.writeString(other.resolve("triangle.obj"), TRIANGLE);
    assets.registerLocator(other.toString(), FileLocator.class);

    assertThat(assets.loadModel("triangle.obj").getTriangleCount()).isOne();
    assertThat(cache.getIfResident(file)).isNull();
  }

  @Test
  void aModelInALaterFolderCanBeReadAsAFile(@TempDir Path later) throws IOException {
    Files.writeString(later.resolve("triangle.obj"), TRIANGLE);
    CachedModelLoader.register(assets, cache, later);

    assertThat(assets.locateAsset(new ModelKey("triangle.obj")).openStream()).hasContent(TRIANGLE);
  }

  @Test
  void aVrmFromAnotherLocatorIsLeftToTheEngine(@TempDir Path other) throws IOException {
    Files.copy(Corpus.home().resolve("samples/crate.glb"), other.resolve("crate.vrm"));
    assets.registerLocator(other.toString(), FileLocator.class);

    assertThat(assets.loadModel("crate.vrm").getTriangleCount()).isPositive();
  }

  @Test
  void aBrokenFileIsNamed() throws IOException {
    Files.writeString(folder.resolve("broken.gltf"), "{\"asset\":");

    assertThatThrownBy(() -> assets.loadModel("broken.gltf"))
        .isInstanceOf(AssetLoadException.class)
        .hasMessageContaining("broken.gltf");
  }

  @Test
  void modelsShareEqualImages() {
    CachedModelLoader.register(assets, cache, Corpus.root().resolve("game"));
    Spatial first = assets.loadModel("characters/Knight.glb");
    assets.clearCache();

    assertThat(baseColor(assets.loadModel("characters/Knight.glb")).getImage())
        .isSameAs(baseColor(first).getImage());
  }

  @Test
  void anAnimatedModelSurvivesTheEnginesOwnFormat() {
    CachedModelLoader.register(assets, cache, Corpus.root().resolve("game"));
    Spatial knight = assets.loadModel("characters/Knight.glb");
    Spatial saved = BinaryExporter.saveAndLoad(assets, knight);
    Spatials.pose(knight, "Idle", 0.5);
    Spatials.pose(saved, "Idle", 0.5);

    assertThat(Spatials.geometries(saved).stream().map(Spatials::worldPositions).toList())
        .isEqualTo(Spatials.geometries(knight).stream().map(Spatials::worldPositions).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"gltf", "compressed", "large", "other", "fbx"})
  void everyCorpusModelConvertsAndPlays(String part) {
    Path root = Corpus.root().resolve(part);
    CachedModelLoader.register(assets, cache, root);
    List<Path> files = Corpus.files(part, "(?i).*\\.(glb|gltf|obj|fbx|dae|ply|stl|3ds|off|3mf)");
    assertThat(files).isNotEmpty();
    for (Path file : files) {
      Spatial spatial = assets.loadModel(root.relativize(file).toString().replace('\\', '/'));
      spatial.updateLogicalState(0);
      Spatials.assertBoundedWhereDrawn(file.toString(), spatial);
      // Its turned children of stretched parents are sheared, which no jME transform can be.
      if (!file.endsWith("blender_279_nested_meshes_7400_binary.fbx")) {
        RestPose.assertShownBy(file.toString(), cache.loadModel(file), spatial);
      }
      AnimComposer composer = spatial.getControl(AnimComposer.class);
      for (String clip : composer == null ? Set.<String>of() : composer.getAnimClipsNames()) {
        Spatials.pose(spatial, clip, composer.getAnimClip(clip).getLength() / 2);
        spatial.depthFirstTraversal(
            s ->
                assertThat(Vector3f.isValidVector(s.getWorldTranslation()))
                    .as("%s", file)
                    .isTrue());
      }
    }
  }

  private static Texture baseColor(Spatial model) {
    return Spatials.geometries(model).get(0).getMaterial().getParamValue("BaseColorMap");
  }
}
