package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Image;
import dev.meshcache.loader.internal.importer.gltf.buffer.Buffers;
import dev.meshcache.loader.internal.importer.gltf.buffer.DecodedBytesBudget;
import dev.meshcache.loader.internal.importer.gltf.buffer.FileSignature;
import dev.meshcache.loader.internal.importer.gltf.json.DataUri;
import dev.meshcache.loader.internal.importer.gltf.json.Uri;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** Finds the bytes of images. One that cannot be found is empty, and leaves a warning. */
final class ImageLoader {
  private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

  private final Buffers buffers;
  private final DecodedBytesBudget budget;
  private final SourceFiles source;
  private final Map<ImageSpec, Image> loaded = new HashMap<>();

  ImageLoader(Buffers buffers, DecodedBytesBudget budget, SourceFiles source) {
    this.buffers = buffers;
    this.budget = budget;
    this.source = source;
  }

  Image load(ImageSpec spec) {
    Image image = loaded.get(spec);
    if (image == null) {
      image = read(spec);
      loaded.put(spec, image);
    }
    return image;
  }

  private Image read(ImageSpec spec) {
    Uri uri = spec.view() < 0 ? spec.uri() : null;
    String path = uri == null ? "" : uri.path();
    ByteBuffer bytes =
        uri != null ? buffers.load(uri) : spec.view() < 0 ? null : buffers.view(spec.view());
    String problem = bytes == null ? "is missing" : FileSignature.mistake(bytes);
    if (bytes == null || problem != null) {
      String name = path.isEmpty() ? "\"" + spec.metadata().name() + "\"" : path;
      source.warn("texture " + name + " " + problem);
      return Image.of(spec.metadata(), spec.mimeType(), path, NOTHING);
    }
    budget.spend(bytes.limit());
    // The content is believed first, because exporters label a JPEG as PNG and the reverse.
    String type = FileSignature.imageType(bytes);
    if (type.isEmpty()) {
      type =
          spec.mimeType().isEmpty() && uri instanceof DataUri data
              ? data.mediaType()
              : spec.mimeType();
    }
    return Image.of(spec.metadata(), type, path, bytes);
  }
}
