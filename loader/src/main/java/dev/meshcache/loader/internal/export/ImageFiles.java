package dev.meshcache.loader.internal.export;

import dev.meshcache.Image;
import dev.meshcache.Material;
import dev.meshcache.Model;
import dev.meshcache.Pixels;
import dev.meshcache.Texture;
import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.loader.internal.json.JsonMembers;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses the file that an export holds for each image: its own where glTF allows it, or a PNG. */
final class ImageFiles {
  /** What is written for one image. A stand-in is one neutral texel. */
  record ImageFile(ByteBuffer bytes, String mimeType, boolean standIn) {}

  private static final int WHITE = 0xFFFFFF;
  private static final int FLAT_NORMAL = 0x8080FF;
  private static final String PNG = "image/png";

  private final JsonOut out;
  private final PngConversion pngs;
  private final BitSet normalMaps = new BitSet();
  private final BitSet plainSources = new BitSet();
  private final Set<Integer> withoutFallback = new HashSet<>();
  private final Map<Integer, ImageExtension> namedBy = new HashMap<>();
  private final Map<Long, ByteBuffer> pngsByContent = new HashMap<>();

  private ImageFiles(JsonOut out, PngConversion pngs) {
    this.out = out;
    this.pngs = pngs;
  }

  /** Returns a file for each of the model's images, converting equal ones once. */
  static List<ImageFile> of(Model model, JsonOut out, PngConversion pngs) throws IOException {
    ImageFiles chooser = new ImageFiles(out, pngs);
    chooser.findUses(model);
    List<ImageFile> files = new ArrayList<>();
    for (Image image : model.images()) {
      files.add(chooser.choose(image, files.size()));
    }
    return files;
  }

  private void findUses(Model model) {
    for (Material material : model.materials()) {
      Material.TextureRef normal = material.normalTexture();
      if (normal != null && model.textures().get(normal.texture()).image() >= 0) {
        normalMaps.set(model.textures().get(normal.texture()).image());
      }
    }
    for (Texture texture : model.textures()) {
      if (texture.image() >= 0) {
        plainSources.set(texture.image());
      }
      String json = texture.metadata().extensions();
      Map<String, String> extensions = json == null ? null : JsonMembers.read(json);
      for (ImageExtension extension : ImageExtension.values()) {
        int named = extension.source(extensions, model.images().size());
        namedBy.put(named, extension);
        if (texture.image() < 0) {
          withoutFallback.add(named);
        }
      }
    }
  }

  private ImageFile choose(Image image, int index) throws IOException {
    String label = "image " + (image.uri().isEmpty() ? String.valueOf(index) : image.uri());
    Pixels pixels = image.pixels();
    if (pixels == null && image.byteSize() == 0) {
      return standIn(index, label + " was missing");
    }
    String kept = pixels == null ? typeIfKept(image, index) : "";
    if (!kept.isEmpty()) {
      return new ImageFile(image.bytes(), kept, false);
    }
    ByteBuffer png = pngsByContent.get(image.contentId());
    if (png == null) {
      try {
        png = pngs.of(image);
      } catch (BadImageException e) {
        return standIn(index, label + " " + e.getMessage());
      } catch (LinkageError e) {
        if (pixels == null && ImageExtension.forType(image.mimeType()) != null) {
          // Its textures are given its extension.
          return new ImageFile(image.bytes(), image.mimeType(), false);
        }
        return standIn(index, label + " has no decoder (" + e.getMessage() + ")");
      }
      pngsByContent.put(image.contentId(), png);
    }
    if (pixels == null) {
      out.changed(label + " is converted from " + ImageHeader.of(image.bytes()).type() + " to PNG");
    } else if (pixels.format().isCompressed()) {
      out.changed(
          "textures in " + pixels.format() + " become PNG, with the loss that encoding caused");
    }
    return new ImageFile(png, PNG, false);
  }

  /** Returns the media type under which a file may stay as it is, or an empty string. */
  private String typeIfKept(Image image, int index) {
    ImageHeader header = ImageHeader.of(image.bytes());
    if (header.width() == 0) {
      // Nothing here reads AVIF, so it stays, and its textures are given its extension.
      return image.mimeType().equals(ImageExtension.AVIF.mimeType) ? image.mimeType() : "";
    }
    return switch (header.type()) {
      case PNG -> Png.isWhole(image.bytes()) ? PNG : "";
      case JPEG -> "image/jpeg";
      case WEBP -> typeIfOnlyNamedBy(ImageExtension.WEBP, index);
      // Few viewers read DDS.
      case DDS ->
          withoutFallback.contains(index) ? "" : typeIfOnlyNamedBy(ImageExtension.DDS, index);
      case KTX2 -> typeIfOnlyNamedBy(ImageExtension.BASISU, index);
      default -> "";
    };
  }

  private String typeIfOnlyNamedBy(ImageExtension extension, int index) {
    return namedBy.get(index) == extension && !plainSources.get(index) ? extension.mimeType : "";
  }

  private ImageFile standIn(int index, String reason) {
    out.changed(reason + ", and one neutral pixel stands in for it");
    return new ImageFile(Png.encode(1, 1, normalMaps.get(index) ? FLAT_NORMAL : WHITE), PNG, true);
  }
}
