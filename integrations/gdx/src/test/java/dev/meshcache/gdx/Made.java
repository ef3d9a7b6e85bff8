package dev.meshcache.gdx;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Image;
import dev.meshcache.Material;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Texture;
import dev.meshcache.Transform;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Small models for {@link Studio#front}. */
final class Made {
  static final int RED = 0xFF0000;
  static final int GREEN = 0x00FF00;
  static final int YELLOW = 0xFFFF00;
  static final int WHITE = 0xFFFFFF;

  private Made() {}

  /** The whole picture, facing the camera, with an image upright on it. */
  static Geometry.Builder square() {
    return Geometry.builder()
        .positions(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0)
        .attribute(floats("TEXCOORD_0", 2, 0, 1, 1, 1, 1, 0, 0, 0))
        .indices(0, 1, 2, 0, 2, 3);
  }

  /** The same square, of this many vertices a side. */
  static Geometry.Builder grid(int side) {
    float[] positions = new float[3 * side * side];
    float[] normals = new float[positions.length];
    for (int i = 0; i < side * side; i++) {
      positions[3 * i] = i % side / (side - 1f);
      positions[3 * i + 1] = (i / side) / (side - 1f);
      normals[3 * i + 2] = 1;
    }
    int[] indices =
        IntStream.range(0, side * (side - 1))
            .filter(i -> i % side < side - 1)
            .flatMap(i -> IntStream.of(i, i + 1, i + side, i + 1, i + side + 1, i + side))
            .toArray();
    return Geometry.builder()
        .positions(positions)
        .attribute(floats("NORMAL", 3, normals))
        .indices(indices);
  }

  static Attribute floats(String name, int components, float... values) {
    return Attribute.ofFloats(name, components, values);
  }

  static Transform scale(float x, float y, float z, float shiftX) {
    return Transform.of(
        new float[] {shiftX, 0, 0}, new float[] {0, 0, 0, 1}, new float[] {x, y, z});
  }

  /** A model of one mesh. Its nodes without a parent are its scene. */
  static ModelData.Builder model(Geometry.Builder geometry, NodeData... nodes) {
    return ModelData.builder()
        .meshes(List.of(MeshData.of("mesh", new PrimitiveData(geometry.build(), -1))))
        .nodes(List.of(nodes));
  }

  /** A model whose material has the images as its textures. */
  static ModelData.Builder painted(Geometry.Builder geometry, Material material, byte[]... pngs) {
    return ModelData.builder()
        .meshes(List.of(MeshData.of("mesh", new PrimitiveData(geometry.build(), 0))))
        .nodes(List.of(NodeData.of("node", Transform.IDENTITY, 0)))
        .materials(List.of(material))
        .textures(
            IntStream.range(0, pngs.length)
                .mapToObj(i -> new Texture(Metadata.NONE, i, -1))
                .toList())
        .images(
            List.of(pngs).stream()
                .map(png -> Image.of(Metadata.NONE, "", "image/png", ByteBuffer.wrap(png)))
                .toList());
  }

  static Material material(
      String extensions, float alpha, TextureRef base, AlphaMode mode, boolean doubleSided) {
    return new Material(
        new Metadata("material", extensions, null),
        List.of(1f, 1f, 1f, alpha),
        base,
        0,
        1,
        null,
        null,
        null,
        null,
        List.of(0f, 0f, 0f),
        mode,
        0.5f,
        doubleSided,
        Metadata.NONE);
  }

  static Material textured(int set, String extensions) {
    TextureRef base = new TextureRef(new Metadata("", extensions, null), 0, set, 1);
    return material(null, 1, base, AlphaMode.OPAQUE, false);
  }

  /** Red and green above, yellow and white below. */
  static byte[] quarters() {
    BufferedImage image = new BufferedImage(16, 16, BufferedImage.TYPE_INT_RGB);
    for (int i = 0; i < 256; i++) {
      image.setRGB(i % 16, i / 16, new int[] {RED, GREEN, YELLOW, WHITE}[i / 128 * 2 + i % 16 / 8]);
    }
    return png(image);
  }

  static byte[] plain(int rgb) {
    BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, rgb);
    return png(image);
  }

  static byte[] png(BufferedImage image) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      ImageIO.write(image, "png", bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static Animation clip(
      String name, int node, String path, Interpolation how, float[] times, float... values) {
    return new Animation(
        Metadata.named(name),
        List.of(new Animation.Channel(Metadata.NONE, 0, node, path, Metadata.NONE)),
        List.of(keyframes(path, how, times, values)));
  }

  static Animation.Keyframes keyframes(
      String path, Interpolation how, float[] times, float... values) {
    Attribute output = floats("output", path.equals("rotation") ? 4 : 3, values);
    return new Animation.Keyframes(Metadata.NONE, floats("input", 1, times), output, how);
  }
}
