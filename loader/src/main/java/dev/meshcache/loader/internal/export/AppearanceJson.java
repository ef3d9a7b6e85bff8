package dev.meshcache.loader.internal.export;

import dev.meshcache.Image;
import dev.meshcache.Material;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Model;
import dev.meshcache.Sampler;
import dev.meshcache.Texture;
import dev.meshcache.loader.internal.json.JsonMembers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes materials, textures, samplers and images. All keep their positions, which extensions use.
 */
final class AppearanceJson {
  private static final int REPEAT = 10497;
  private static final int WHITE = 0xFFFFFF;
  private static final int FLAT_NORMAL = 0x8080FF;
  private static final String PNG = "image/png";
  private static final Set<String> CORE_TYPES = Set.of(PNG, "image/jpeg");

  /** The extension through which a texture may use an image of another type. */
  private static final Map<String, String> IMAGE_EXTENSIONS =
      Map.of(
          "image/webp",
          "EXT_texture_webp",
          "image/ktx2",
          "KHR_texture_basisu",
          "image/avif",
          "EXT_texture_avif",
          "image/vnd-ms.dds",
          "MSFT_texture_dds");

  private final Model model;
  private final JsonOut out;
  private final BinaryChunk binary;
  private final BitSet normalMaps = new BitSet();

  AppearanceJson(Model model, JsonOut out, BinaryChunk binary) {
    this.model = model;
    this.out = out;
    this.binary = binary;
  }

  void write() throws IOException {
    out.objects("materials", model.materials(), this::material);
    out.objects("textures", model.textures(), this::texture);
    out.objects("samplers", model.samplers(), this::sampler);
    out.objects("images", IntStream.range(0, model.images().size()).boxed().toList(), this::image);
  }

  private void material(Material material) throws IOException {
    out.object("pbrMetallicRoughness", material, this::pbr);
    TextureRef normal = material.normalTexture();
    if (normal != null && model.textures().get(normal.texture()).image() >= 0) {
      normalMaps.set(model.textures().get(normal.texture()).image());
    }
    use("normalTexture", normal, "scale");
    use("occlusionTexture", material.occlusionTexture(), "strength");
    use("emissiveTexture", material.emissiveTexture(), null);
    if (!material.emissiveFactor().equals(List.of(0f, 0f, 0f))) {
      out.numbers("emissiveFactor", material.emissiveFactor());
    }
    if (material.alphaMode() != Material.AlphaMode.OPAQUE) {
      out.text("alphaMode", material.alphaMode().name());
    }
    if (material.alphaCutoff() != 0.5f) {
      // The schema allows a cutoff only beside a mode.
      out.text("alphaMode", material.alphaMode() == Material.AlphaMode.OPAQUE ? "OPAQUE" : "");
      out.number("alphaCutoff", material.alphaCutoff());
    }
    out.flag("doubleSided", material.doubleSided());
    out.metadata(material.metadata());
  }

  private void pbr(Material material) throws IOException {
    if (!material.baseColorFactor().equals(List.of(1f, 1f, 1f, 1f))) {
      out.numbers("baseColorFactor", material.baseColorFactor());
    }
    use("baseColorTexture", material.baseColorTexture(), null);
    out.number("metallicFactor", material.metallicFactor(), 1);
    out.number("roughnessFactor", material.roughnessFactor(), 1);
    use("metallicRoughnessTexture", material.metallicRoughnessTexture(), null);
    out.metadata(material.pbrMetadata());
  }

  private void use(String field, @Nullable TextureRef use, @Nullable String scaleField)
      throws IOException {
    if (use != null) {
      out.object(
          field,
          use,
          known -> {
            out.integer("index", known.texture());
            out.integer("texCoord", known.texCoord(), 0);
            if (scaleField != null) {
              out.number(scaleField, known.scale(), 1);
            }
            out.metadata(known.metadata());
          });
    }
  }

  private void texture(Texture texture) throws IOException {
    Map<String, String> extensions = out.extensions(texture.metadata());
    int source = texture.image();
    for (String name : IMAGE_EXTENSIONS.values()) {
      int missing = missingImage(extensions.get(name));
      if (missing >= 0) {
        // The stand-in is a PNG, which these extensions may not name.
        extensions.remove(name);
        source = source < 0 ? missing : source;
      }
    }
    Image image = source < 0 ? null : model.images().get(source);
    String extension =
        image == null || image.byteSize() == 0 ? null : IMAGE_EXTENSIONS.get(image.mimeType());
    if (extension == null) {
      out.integer("source", source, -1);
    } else {
      extensions.putIfAbsent(extension, "{\"source\":" + source + "}");
      out.require(extension);
    }
    out.integer("sampler", texture.sampler(), -1);
    out.metadata(texture.metadata(), extensions);
  }

  /** Returns the image that an extension names if its file was missing, or else -1. */
  private int missingImage(@Nullable String extension) {
    Map<String, String> fields = extension == null ? null : JsonMembers.read(extension);
    String source = fields == null ? "" : fields.getOrDefault("source", "");
    int image = source.matches("\\d{1,9}") ? Integer.parseInt(source) : Integer.MAX_VALUE;
    return image < model.images().size() && model.images().get(image).byteSize() == 0 ? image : -1;
  }

  private void sampler(Sampler sampler) throws IOException {
    out.integer("magFilter", sampler.magFilter(), 0);
    out.integer("minFilter", sampler.minFilter(), 0);
    out.integer("wrapS", sampler.wrapS(), REPEAT);
    out.integer("wrapT", sampler.wrapT(), REPEAT);
    out.metadata(sampler.metadata());
  }

  private void image(int index) throws IOException {
    Image image = model.images().get(index);
    ByteBuffer bytes = image.bytes();
    String type = image.mimeType().isEmpty() ? "application/octet-stream" : image.mimeType();
    String label = "image " + (image.uri().isEmpty() ? String.valueOf(index) : image.uri());
    if (image.byteSize() == 0) {
      out.changed(label + " was missing, and one neutral pixel stands in for it");
      bytes = Png.encode(1, 1, normalMaps.get(index) ? FLAT_NORMAL : WHITE);
      type = PNG;
    } else if (!CORE_TYPES.contains(type) && !IMAGE_EXTENSIONS.containsKey(type)) {
      out.changed(label + " is written as it is, but glTF viewers need not show " + type);
    }
    out.integer("bufferView", binary.view(Block.ofImage(bytes)));
    out.text("mimeType", type);
    out.metadata(image.metadata());
  }
}
