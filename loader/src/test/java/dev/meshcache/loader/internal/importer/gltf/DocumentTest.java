package dev.meshcache.loader.internal.importer.gltf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.Camera;
import dev.meshcache.Geometry;
import dev.meshcache.Image;
import dev.meshcache.Material;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.Sampler;
import dev.meshcache.Skin;
import dev.meshcache.Texture;
import dev.meshcache.Transform;
import dev.meshcache.loader.Glb;
import dev.meshcache.testing.ModelDigest;
import java.io.IOException;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every field of core glTF arrives in the model, and leaves it again in an export. */
class DocumentTest {
  private final Model model = Gltf.source(Gltf.everything()).load();

  @Test
  void scenesNodesAndCameras() {
    assertThat(model.scene().metadata()).isEqualTo(new Metadata("main", null, "{\"a\":true}"));
    assertThat(model.scene().roots())
        .extracting(Node::name)
        .containsExactly("дерево 🌲", "skinned", "crowd");
    assertThat(model.nodes().get(0).transform())
        .isEqualTo(
            Transform.of(
                new float[] {1, 2, 3}, new float[] {0, 0.6f, 0, 0.8f}, new float[] {2, 2, 2}));
    Node eye = model.nodes().get(0).children().get(0);
    assertThat(eye.transform())
        .isEqualTo(Transform.ofMatrix(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1));
    assertThat(eye.camera())
        .isEqualTo(new Camera(Metadata.named("flat"), false, 0, 0, 2, 3, 0, 9, Metadata.NONE));
    assertThat(model.cameras().get(0))
        .isEqualTo(
            new Camera(
                Metadata.NONE, true, 0.5f, 0, 0, 0, 0.25f, Float.POSITIVE_INFINITY, extras("7")));
  }

  @Test
  void meshesAndMorphTargets() {
    Geometry geometry = Gltf.geometry(model);
    assertThat(geometry.mode()).isEqualTo(PrimitiveMode.TRIANGLE_STRIP);
    assertThat(geometry.indices16()).isEqualTo(ShortBuffer.wrap(new short[] {2, 1, 0}));
    assertThat(geometry.attributes())
        .extracting(Attribute::name)
        .containsExactly("POSITION", "TEXCOORD_0", "TEXCOORD_1", "JOINTS_0", "WEIGHTS_0");
    assertThat(Gltf.values(geometry.attribute("TEXCOORD_1"))).containsExactly(1, 0, 1, 0, 1, 0);
    assertThat(Gltf.values(geometry.morphTargets().get(0).attribute("POSITION")))
        .containsExactly(0, 0, 0, 0, 0, 0, 1, 0, 0);
    assertThat(model.meshes().get(0).weights()).containsExactly(0.25f);
    assertThat(model.meshes().get(0).primitives().get(0).extras()).isEqualTo("{\"id\":4}");
    assertThat(model.nodes().get(2).weights()).containsExactly(0.75f);
  }

  @Test
  void materialsAndTextures() {
    TextureRef second = new TextureRef(Metadata.NONE, 1, 0, 1);
    TextureRef transformed =
        new TextureRef(
            new Metadata("", "{\"KHR_texture_transform\":{\"scale\":[2,2]}}", null), 0, 1, 1);
    assertThat(model.materials())
        .containsExactly(
            new Material(
                Metadata.named("painted"),
                List.of(0.5f, 0.25f, 1f, 0.75f),
                transformed,
                0.125f,
                0.375f,
                second,
                new TextureRef(Metadata.NONE, 1, 0, 2),
                new TextureRef(Metadata.NONE, 0, 0, 0.5f),
                second,
                List.of(1f, 0.5f, 0f),
                AlphaMode.MASK,
                0.25f,
                true,
                extras("\"pbr\"")),
            new Material(
                Metadata.NONE,
                List.of(1f, 1f, 1f, 1f),
                null,
                1,
                1,
                null,
                null,
                null,
                null,
                List.of(0f, 0f, 0f),
                AlphaMode.OPAQUE,
                0.5f,
                false,
                Metadata.NONE));
    assertThat(model.textures())
        .containsExactly(
            new Texture(Metadata.NONE, 0, 0), new Texture(Metadata.named("plain"), 0, -1));
    assertThat(model.samplers())
        .containsExactly(new Sampler(Metadata.NONE, 9728, 9987, 33071, 10497));
    assertThat(model.images().get(0))
        .extracting(Image::name, Image::mimeType, Image::uri, Image::byteSize)
        .containsExactly("pixel", "image/png", "", 69);
  }

  @Test
  void skinsAndAnimations() {
    Skin skin = model.nodes().get(2).skin();
    assertThat(skin)
        .extracting(Skin::name, Skin::joints, Skin::skeleton)
        .containsExactly("rig", List.of(0), 0);
    assertThat(skin.inverseBindMatrices().name()).isEqualTo("inverseBindMatrices");
    assertThat(Gltf.values(skin.inverseBindMatrices())).endsWith(-1, -2, -3, 1);
    Animation animation = model.animations().get(0);
    assertThat(animation.channels())
        .containsExactly(new Animation.Channel(extras("2"), 0, 2, "weights", extras("1")));
    Animation.Keyframes keys = animation.samplers().get(0);
    assertThat(
            List.of(
                keys.input().name(),
                keys.output().name(),
                keys.interpolation().name(),
                keys.extras()))
        .containsExactly("input", "output", "STEP", "3");
    assertThat(Gltf.values(keys.input())).containsExactly(0, 1);
    assertThat(Gltf.values(keys.output())).containsExactly(2 / 255f, 1 / 255f);
  }

  @Test
  void unknownJsonIsKeptDigitForDigit() {
    assertThat(model.extensions())
        .isEqualTo("{\"ACME_glow\":{\"power\":1.50,\"big\":12345678901234567890,\"off\":null}}");
    assertThat(model.extras()).isEqualTo("[1e-3,\"a\\nb\"]");
    assertThat(model.asset()).contains("\"copyright\":\"© nobody\"");
    assertThat(model.extensionsRequired()).containsExactly("KHR_texture_transform");
  }

  @Test
  void instancingBecomesTypedData() {
    Node crowd = model.nodes().get(3);
    assertThat(crowd.instances()).extracting(Attribute::name).containsExactly("TRANSLATION");
    assertThat(Gltf.values(crowd.instances().get(0))).containsExactly(0, 0, 0, 1, 0, 0, 0, 1, 0);
    assertThat(crowd.extensions()).isEqualTo("{\"ACME_glow\":{}}");
  }

  @Test
  void anExportLosesNothing(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("out.glb");
    assertThat(Glb.write(model, file)).isEmpty();
    assertThat(ModelDigest.of(new MemorySource(Files.readAllBytes(file)).load()))
        .isEqualTo(ModelDigest.of(model));
  }

  @Test
  void exportersHabitsAreRead() {
    Model loose =
        Gltf.text(
                "'scene':0,'nodes':[{'name':7,'mesh':-1,'skin':null,'children':[1.0],'extras':[NaN]},"
                    + "{'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1],'translation':[1,2,3]}],"
                    + "'materials':[{'normalTexture':{'index':-1}}],'buffers':[{'uri':'unused.bin','byteLength':4}]")
            .load();
    Node root = loose.scene().roots().get(0);
    assertThat(root)
        .extracting(Node::name, Node::mesh, Node::extras)
        .containsExactly("7", null, "[null]");
    assertThat(root.children().get(0).transform()).isEqualTo(Transform.translation(1, 2, 3));
    assertThat(loose.materials().get(0).normalTexture()).isNull();
  }

  private static Metadata extras(String json) {
    return new Metadata("", null, json);
  }
}
