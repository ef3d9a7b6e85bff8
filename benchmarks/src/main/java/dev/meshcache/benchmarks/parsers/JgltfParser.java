package dev.meshcache.benchmarks.parsers;

import de.javagl.jgltf.model.AccessorByteData;
import de.javagl.jgltf.model.AccessorData;
import de.javagl.jgltf.model.AccessorFloatData;
import de.javagl.jgltf.model.AccessorIntData;
import de.javagl.jgltf.model.AccessorModel;
import de.javagl.jgltf.model.AccessorShortData;
import de.javagl.jgltf.model.GltfModel;
import de.javagl.jgltf.model.ImageModel;
import de.javagl.jgltf.model.MeshModel;
import de.javagl.jgltf.model.MeshPrimitiveModel;
import de.javagl.jgltf.model.io.GltfModelReader;
import java.io.IOException;
import java.nio.file.Path;

/** JglTF, with one reader for all files. */
final class JgltfParser implements Parser {
  private final Path root;
  private final GltfModelReader reader = new GltfModelReader();

  JgltfParser(Path root) {
    this.root = root;
  }

  @Override
  public Object read(String file) throws IOException {
    return reader.read(root.resolve(file).toUri());
  }

  @Override
  public void collect(Object model, Triangles triangles) {
    for (MeshModel mesh : ((GltfModel) model).getMeshModels()) {
      for (MeshPrimitiveModel primitive : mesh.getMeshPrimitiveModels()) {
        AccessorModel positions = primitive.getAttributes().get("POSITION");
        AccessorModel indices = primitive.getIndices();
        if (positions != null) {
          triangles.add(
              primitive.getMode(),
              indices == null ? positions.getCount() : indices.getCount(),
              corner -> indices == null ? corner : index(indices.getAccessorData(), corner),
              ((AccessorFloatData) positions.getAccessorData())::get);
        }
      }
    }
  }

  @Override
  public void findImages(Object model, Path file, StbParser decoder) throws IOException {
    for (ImageModel image : ((GltfModel) model).getImageModels()) {
      if (image.getUri() == null || image.getUri().startsWith("data:")) {
        decoder.decode(image.getImageData());
      } else {
        decoder.decodeOnce(file, image.getUri(), image.getImageData());
      }
    }
  }

  private static int index(AccessorData data, int at) {
    if (data instanceof AccessorByteData bytes) {
      return bytes.getInt(at);
    }
    return data instanceof AccessorShortData shorts
        ? shorts.getInt(at)
        : ((AccessorIntData) data).get(at);
  }
}
