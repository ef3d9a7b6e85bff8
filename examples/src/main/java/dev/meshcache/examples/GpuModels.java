package dev.meshcache.examples;

import static org.lwjgl.opengl.GL33C.GL_TEXTURE0;
import static org.lwjgl.opengl.GL33C.glActiveTexture;

import dev.meshcache.Geometry;
import dev.meshcache.Image;
import dev.meshcache.Material;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Mesh;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.Primitive;
import dev.meshcache.Sampler;
import dev.meshcache.Texture;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The meshes and textures of the models that are drawn. A model is uploaded whole, as a game would
 * need it, though the example's shader reads only a part. Equal data is uploaded once.
 */
final class GpuModels {
  private static final Sampler AUTOMATIC = new Sampler(Metadata.NONE, 0, 0, 0, 0);

  private final GpuBuffers buffers = new GpuBuffers();
  private final GpuObjects<GpuMesh> meshes = new GpuObjects<>(GpuMesh::delete);
  private final GpuObjects<GpuTexture> textures = new GpuObjects<>(GpuTexture::delete);
  private final GpuObjects<GpuSampler> samplers = new GpuObjects<>(GpuSampler::delete);
  private final Set<Model> drawn = Collections.newSetFromMap(new IdentityHashMap<>());
  // Made once, so that a draw allocates nothing.
  private final Function<Geometry, GpuMesh> uploadMesh = this::upload;
  private final Function<Image, GpuTexture> uploadColor = this::uploadColor;
  private final Function<Image, GpuTexture> uploadData = this::uploadData;
  private long textureBytes;
  private int textureCount;

  /** Uploads what the GPU lacks of a model, and keeps all of it through the next sweep. */
  void use(Model model) {
    if (!drawn.add(model)) {
      return;
    }
    for (Mesh mesh : model.meshes()) {
      for (Primitive primitive : mesh.primitives()) {
        mesh(primitive.geometry());
      }
    }
    boolean[] data = new boolean[model.images().size()];
    for (Material material : model.materials()) {
      mark(data, model, material.normalTexture());
      mark(data, model, material.metallicRoughnessTexture());
      mark(data, model, material.occlusionTexture());
    }
    for (int i = 0; i < data.length; i++) {
      texture(model.images().get(i), !data[i]);
    }
  }

  GpuMesh mesh(Geometry geometry) {
    return meshes.get(geometry.contentId(), geometry, uploadMesh);
  }

  /** Binds a material's texture and its sampler to a unit. Returns false if there is no image. */
  boolean bind(int unit, Model model, @Nullable TextureRef use, boolean srgb) {
    Texture texture = use == null ? null : model.textures().get(use.texture());
    if (texture == null || texture.image() < 0) {
      return false;
    }
    Sampler sampler = texture.sampler() < 0 ? AUTOMATIC : model.samplers().get(texture.sampler());
    samplers.get(GpuSampler.id(sampler), sampler, GpuSampler::new).bind(unit);
    glActiveTexture(GL_TEXTURE0 + unit);
    GpuTexture image = texture(model.images().get(texture.image()), srgb);
    image.bind();
    return image.byteSize() > 0;
  }

  /** Frees what no model has needed since the last sweep. */
  void sweep() {
    drawn.clear();
    meshes.sweep();
    textures.sweep();
    samplers.sweep();
  }

  /** Says what has been uploaded so far, counting the mipmaps that the driver made. */
  String summary() {
    long meshBytes = buffers.uploadedBytes();
    return "uploaded %d bytes: %d of meshes, %d of %d textures"
        .formatted(meshBytes + textureBytes, meshBytes, textureBytes, textureCount);
  }

  private GpuTexture texture(Image image, boolean srgb) {
    // A source file that serves as colour and as data needs a texture for each.
    return srgb || image.pixels() != null
        ? textures.get(image.contentId(), image, uploadColor)
        : textures.get(~image.contentId(), image, uploadData);
  }

  private GpuMesh upload(Geometry geometry) {
    return new GpuMesh(geometry, buffers);
  }

  private GpuTexture uploadColor(Image image) {
    return upload(image, true);
  }

  private GpuTexture uploadData(Image image) {
    return upload(image, false);
  }

  private GpuTexture upload(Image image, boolean srgb) {
    GpuTexture texture = new GpuTexture(image, srgb);
    textureBytes += texture.byteSize();
    textureCount += texture.byteSize() > 0 ? 1 : 0;
    return texture;
  }

  private static void mark(boolean[] images, Model model, @Nullable TextureRef use) {
    int image = use == null ? -1 : model.textures().get(use.texture()).image();
    if (image >= 0) {
      images[image] = true;
    }
  }
}
