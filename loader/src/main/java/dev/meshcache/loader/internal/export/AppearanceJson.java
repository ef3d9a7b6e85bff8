package dev.meshcache.loader.internal.export;

import dev.meshcache.Material;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Model;
import dev.meshcache.Sampler;
import dev.meshcache.Texture;
import dev.meshcache.loader.internal.export.ImageFiles.ImageFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes materials, textures, samplers and images. All keep their positions, which extensions use.
 */
final class AppearanceJson {
  private static final int REPEAT = 10497;

  private final Model model;
  private final JsonOut out;
  private final BinaryChunk binary;
  private final List<ImageFile> files;

  AppearanceJson(Model model, List<ImageFile> files, JsonOut out, BinaryChunk binary) {
    this.model = model;
    this.files = files;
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
    use("normalTexture", material.normalTexture(), "scale");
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
    for (ImageExtension extension : ImageExtension.values()) {
      int named = extension.source(extensions, files.size());
      if (named >= 0 && !files.get(named).mimeType().equals(extension.mimeType)) {
        // The image is a PNG now, which the extension may not name.
        extensions.remove(extension.key);
        out.drop(extension.key);
        if (source < 0 || (files.get(source).standIn() && !files.get(named).standIn())) {
          source = named;
        }
      }
    }
    ImageExtension needed =
        source < 0 ? null : ImageExtension.forType(files.get(source).mimeType());
    if (needed != null) {
      extensions.putIfAbsent(needed.key, "{\"source\":" + source + "}");
      out.require(needed.key);
    } else {
      out.integer("source", source, -1);
    }
    out.integer("sampler", texture.sampler(), -1);
    out.metadata(texture.metadata(), extensions);
  }

  private void sampler(Sampler sampler) throws IOException {
    out.integer("magFilter", sampler.magFilter(), 0);
    out.integer("minFilter", sampler.minFilter(), 0);
    out.integer("wrapS", sampler.wrapS(), REPEAT);
    out.integer("wrapT", sampler.wrapT(), REPEAT);
    out.metadata(sampler.metadata());
  }

  private void image(int index) throws IOException {
    out.integer("bufferView", binary.view(Block.ofImage(files.get(index).bytes())));
    out.text("mimeType", files.get(index).mimeType());
    out.metadata(model.images().get(index).metadata());
  }
}
