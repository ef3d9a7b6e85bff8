package dev.meshcache.loader;

import dev.meshcache.Model;
import dev.meshcache.Pixels;
import dev.meshcache.loader.internal.texture.decode.ImageFiles;
import java.nio.file.Path;
import java.util.StringJoiner;

/** The base of tests that load models with images. */
abstract class TexturedProject extends Project {
  static final ImportOptions RGBA = ImportOptions.DEFAULT.withTextures(TextureTarget.RGBA8);

  ModelCache open(ImportOptions options) {
    return open(settings().importOptions(options));
  }

  /** Writes a PNG whose texels are all of this grey and alpha. */
  Path png(String name, int width, int height, int grey, int alpha) {
    return write(
        name,
        ImageFiles.write("png", width, height, (x, y) -> ImageFiles.rgba(grey, grey, grey, alpha))
            .array());
  }

  /** Writes a triangle with further JSON, in which an apostrophe stands for a quotation mark. */
  Path model(String name, String json) {
    write("triangle.bin", GlbFiles.triangleBin(1));
    return write(name, GlbFiles.gltfWith("triangle.bin", json.replace('\'', '"')));
  }

  /** Writes a triangle with one material for each image, which is its base colour. */
  Path modelOf(String name, String... images) {
    StringJoiner files = new StringJoiner(",", "'images':[", "],");
    StringJoiner textures = new StringJoiner(",", "'textures':[", "],");
    StringJoiner materials = new StringJoiner(",", "'materials':[", "]");
    for (int i = 0; i < images.length; i++) {
      files.add("{'uri':'" + images[i] + "'}");
      textures.add("{'source':" + i + "}");
      materials.add("{'pbrMetallicRoughness':{'baseColorTexture':{'index':" + i + "}}}");
    }
    return model(name, "" + files + textures + materials);
  }

  static Pixels pixelsOfTexture(Model model, int texture) {
    return model.images().get(model.textures().get(texture).image()).pixels();
  }

  static int grey(Model model, int image) {
    return model.images().get(image).pixels().level(0).get(0) & 0xFF;
  }
}
