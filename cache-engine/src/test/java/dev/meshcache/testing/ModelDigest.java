package dev.meshcache.testing;

import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Image;
import dev.meshcache.Lod;
import dev.meshcache.MeshData;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.MorphTarget;
import dev.meshcache.NodeData;
import dev.meshcache.Pixels;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Skin;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;

/** Every value of a model as text, with a SHA-256 for each buffer: equal text, equal models. */
public final class ModelDigest {
  private final StringBuilder out = new StringBuilder();

  private ModelDigest() {}

  public static String of(Model model) {
    return of(model.toData());
  }

  public static String of(ModelData data) {
    ModelDigest digest = new ModelDigest();
    digest.model(data);
    return digest.out.toString();
  }

  /** Returns one short line in place of {@link #of}'s text. */
  public static String brief(Model model) {
    return sha(StandardCharsets.UTF_8.encode(of(model)));
  }

  public static String sha(ByteBuffer bytes) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      sha.update(bytes);
      return HexFormat.of().formatHex(sha.digest(), 0, 8);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  private void model(ModelData data) {
    line(
        data.metadata(),
        data.asset(),
        data.defaultScene(),
        data.extensionsUsed(),
        data.extensionsRequired(),
        data.warnings());
    line(data.scenes(), data.materials(), data.textures(), data.samplers(), data.cameras());
    for (NodeData node : data.nodes()) {
      line(
          "node",
          node.metadata(),
          node.transform(),
          node.mesh(),
          node.skin(),
          node.camera(),
          node.children(),
          node.weights());
      node.instances().forEach(this::attribute);
    }
    for (MeshData mesh : data.meshes()) {
      line("mesh", mesh.metadata(), mesh.weights());
      for (PrimitiveData primitive : mesh.primitives()) {
        line("primitive", primitive.metadata(), primitive.material());
        geometry(primitive.geometry());
      }
    }
    for (Image image : data.images()) {
      line("image", image.metadata(), image.mimeType(), image.uri(), sha(image.bytes()));
      Pixels pixels = image.pixels();
      if (pixels != null) {
        line("pixels", image.width(), image.height(), pixels, sha(pixels.levels()));
      }
    }
    for (Skin skin : data.skins()) {
      line("skin", skin.metadata(), skin.joints(), skin.skeleton());
      Optional.ofNullable(skin.inverseBindMatrices()).ifPresent(this::attribute);
    }
    for (Animation animation : data.animations()) {
      line("animation", animation.metadata(), animation.channels());
      for (Animation.Keyframes keys : animation.samplers()) {
        line("keyframes", keys.metadata(), keys.interpolation());
        attribute(keys.input());
        attribute(keys.output());
      }
    }
    data.attachmentNames().forEach(name -> line("attachment", name, sha(data.attachment(name))));
  }

  private void geometry(Geometry geometry) {
    line(geometry, geometry.isIndexed(), sha(geometry.indexBytes()), geometry.bounds());
    geometry.attributes().forEach(this::attribute);
    for (MorphTarget target : geometry.morphTargets()) {
      line("target");
      target.attributes().forEach(this::attribute);
    }
    for (Lod lod : geometry.lods()) {
      line("lod", lod.error());
      geometry(lod.geometry());
    }
  }

  private void attribute(Attribute attribute) {
    int size = attribute.components() * attribute.componentType().bytes();
    ByteBuffer bytes = attribute.bytes();
    if (attribute.stride() != size) {
      ByteBuffer tight = ByteBuffer.allocate(attribute.count() * size);
      for (int i = 0; i < attribute.count(); i++) {
        tight.put(i * size, bytes, i * attribute.stride(), size);
      }
      bytes = tight;
    }
    line(attribute, sha(bytes));
  }

  private void line(Object... values) {
    out.append(Arrays.toString(values)).append('\n');
  }
}
