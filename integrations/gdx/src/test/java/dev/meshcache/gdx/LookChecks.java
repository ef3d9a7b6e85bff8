package dev.meshcache.gdx;

import static dev.meshcache.gdx.Made.GREEN;
import static dev.meshcache.gdx.Made.RED;
import static dev.meshcache.gdx.Made.WHITE;
import static dev.meshcache.gdx.Made.YELLOW;
import static dev.meshcache.gdx.Made.floats;
import static dev.meshcache.gdx.Made.painted;
import static dev.meshcache.gdx.Made.square;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.attributes.TextureAttribute;
import dev.meshcache.Compression;
import dev.meshcache.Geometry;
import dev.meshcache.Material;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.Sampler;
import dev.meshcache.loader.Glb;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.TextureTarget;
import dev.meshcache.testing.TexturedModels;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;

/** Materials and textures. The GPU of these checks lacks ASTC. */
final class LookChecks extends Checks {
  private static final List<Integer> UPRIGHT = List.of(RED, GREEN, YELLOW, WHITE);

  @Check
  void everyTargetIsUprightAndInItsColours() throws IOException {
    writeQuarters();
    for (TextureTarget target :
        List.of(TextureTarget.SOURCE, TextureTarget.RGBA8, TextureTarget.BC, TextureTarget.BC7)) {
      for (Compression compression : List.of(Compression.NONE, Compression.ALL)) {
        register(ImportOptions.DEFAULT.withTextures(target).withCompression(compression), folder);
        ModelInstance instance = new ModelInstance(load("quarters.glb"));

        assertThat(quarters(studio.front(instance))).as("%s", target).isEqualTo(UPRIGHT);
        // From afar, the last level is read.
        instance.transform.scl(1f / Studio.SIDE);
        int mean = studio.front(instance)[(Studio.SIDE - 1) * Studio.SIDE];
        assertThat(mean >> 16).as("%s", target).isBetween(0xB0, 0xF0);
        assets.unload("quarters.glb");
      }
    }
  }

  @Check
  void aFormatThatTheGpuLacksFailsTheLoad() throws IOException {
    writeQuarters();
    register(ImportOptions.DEFAULT.withTextures(TextureTarget.ASTC), folder);

    assertThatThrownBy(() -> load("quarters.glb"))
        .hasMessageContaining(
            "quarters.glb: this GPU lacks the texture format ASTC_4X4:"
                + " import with TextureTarget.BC or BC7 or RGBA8");
  }

  @Check
  void aShortChainIsSampled() throws IOException {
    register(ImportOptions.DEFAULT.withTextures(TextureTarget.BC), folder);
    for (int levels = 1; levels <= 2; levels++) {
      String name = TexturedModels.writeShortChain(folder, levels).getFileName().toString();

      assertThat(studio.front(new ModelInstance(load(name)))).containsOnly(GREEN);
    }
  }

  @Check
  void aTextureCanBeRestored() {
    ModelInstance instance = instance(withQuarters(square(), 0, null).build());
    TextureAttribute attribute =
        (TextureAttribute) instance.materials.first().get(TextureAttribute.Diffuse);
    Texture texture = attribute.textureDescription.texture;
    texture.bind();
    Gdx.gl.glTexImage2D(
        GL20.GL_TEXTURE_2D, 0, GL20.GL_RGB, 0, 0, 0, GL20.GL_RGB, GL20.GL_UNSIGNED_BYTE, null);

    texture.load(texture.getTextureData());

    assertThat(texture.isManaged()).isTrue();
    assertThat(quarters(studio.front(instance))).isEqualTo(UPRIGHT);
  }

  @Check
  void greyImagesAreGreyAndBrokenOnesAreLeftOut() {
    BufferedImage grey = new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_GRAY);
    grey.getRaster().setSample(0, 0, 0, 0x60);
    Material material = Made.textured(0, null);

    assertThat(picture(painted(square(), material, Made.png(grey)).build())).containsOnly(0x606060);
    assertThat(picture(painted(square(), material, new byte[] {1, 2}).build())).containsOnly(WHITE);
  }

  @Check
  void textureCoordinatesAreChosenAndTransformed() {
    Geometry.Builder twoSets = square().attribute(floats("TEXCOORD_1", 2, 1, 1, 0, 1, 0, 0, 1, 0));

    assertThat(quarters(withQuarters(twoSets, 1, null))).containsExactly(GREEN, RED, WHITE, YELLOW);
    assertThat(quarters(withQuarters(square(), 0, "\"offset\":[0.5,0],\"scale\":[0.5,1]")))
        .containsExactly(GREEN, GREEN, WHITE, WHITE);
    assertThat(quarters(withQuarters(square(), 0, "\"offset\":[0,1],\"rotation\":1.5708")))
        .containsExactly(YELLOW, RED, WHITE, GREEN);
  }

  @Check
  void modelsThatShareATextureKeepTheirSamplers() {
    String shift = "\"offset\":[0.5,0]";
    ModelInstance repeated = instance(withQuarters(square(), 0, shift).build());
    ModelInstance clamped =
        instance(
            withQuarters(square(), 0, shift)
                .samplers(List.of(new Sampler(Metadata.NONE, 9728, 9728, 33071, 33071)))
                .textures(List.of(new dev.meshcache.Texture(Metadata.NONE, 0, 0)))
                .build());

    assertThat(studio.front(clamped)).containsOnly(GREEN, WHITE);
    assertThat(quarters(studio.front(repeated))).containsExactly(GREEN, RED, WHITE, YELLOW);
  }

  @Check
  void linearColoursAreShownInSrgb() {
    Material half = Material.ofColor("half", 1, 0.5f, 0, 1);
    Geometry.Builder colored =
        square().attribute(floats("COLOR_0", 3, 0.5f, 1, 0, 0.5f, 1, 0, 0.5f, 1, 0, 0.5f, 1, 0));

    assertThat(picture(painted(square(), half).build())).containsOnly(0xFFBC00);
    assertThat(picture(ModelData.of(colored.build()))).containsOnly(0xBCFF00);
  }

  @Check
  void alphaFollowsItsMode() {
    assertThat(withAlpha(AlphaMode.OPAQUE, 0.2f)).containsOnly(WHITE);
    assertThat(withAlpha(AlphaMode.BLEND, 0.2f)).containsOnly(0x3333FF);
    assertThat(withAlpha(AlphaMode.MASK, 0.49f)).containsOnly(Studio.BACKGROUND);
    assertThat(withAlpha(AlphaMode.MASK, 0.5f)).containsOnly(WHITE);
  }

  @Check
  void onlyADoubleSidedMaterialShowsItsBack() {
    Geometry.Builder away = square().indices(2, 1, 0, 3, 2, 0);
    String unlit = "{\"KHR_materials_unlit\":{}}";

    assertThat(
            picture(painted(away, Made.material(unlit, 1, null, AlphaMode.OPAQUE, true)).build()))
        .containsOnly(WHITE);
    assertThat(
            picture(painted(away, Made.material(unlit, 1, null, AlphaMode.OPAQUE, false)).build()))
        .containsOnly(Studio.BACKGROUND);
  }

  @Check
  void emissionIsAdded() {
    Material glowing =
        new Material(
            Metadata.NONE,
            List.of(0f, 0f, 0f, 1f),
            null,
            0,
            1,
            null,
            null,
            null,
            new Material.TextureRef(Metadata.NONE, 0, 0, 1),
            List.of(1f, 0f, 0f),
            AlphaMode.OPAQUE,
            0.5f,
            false,
            Metadata.NONE);

    assertThat(quarters(painted(square(), glowing, Made.quarters())))
        .containsExactly(RED, 0, RED, RED);
  }

  private int[] withAlpha(AlphaMode mode, float alpha) {
    return picture(painted(square(), Made.material(null, alpha, null, mode, false)).build());
  }

  private void writeQuarters() throws IOException {
    Glb.write(withQuarters(square(), 0, null).build().toModel(), folder.resolve("quarters.glb"));
  }

  private static ModelData.Builder withQuarters(
      Geometry.Builder geometry, int set, String transform) {
    String extensions =
        transform == null ? null : "{\"KHR_texture_transform\":{" + transform + "}}";
    return painted(geometry, Made.textured(set, extensions), Made.quarters());
  }

  private List<Integer> quarters(ModelData.Builder model) {
    return quarters(picture(model.build()));
  }

  /** Rounds away what compression changes in a full or empty channel. */
  private static List<Integer> quarters(int[] picture) {
    return List.of(0, 1, 2, 3).stream()
        .map(i -> Studio.at(picture, 0.25 + i % 2 * 0.5, 0.75 - (i / 2) * 0.5))
        .map(color -> (color >> 7 & 0x010101) * 0xFF)
        .toList();
  }
}
