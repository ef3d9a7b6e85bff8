package dev.meshcache;

import dev.meshcache.Animation.Channel;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.format.AnimationItem;
import dev.meshcache.internal.format.AnimationItem.ChannelItem;
import dev.meshcache.internal.format.AnimationItem.KeyframesItem;
import dev.meshcache.internal.format.AttachmentItem;
import dev.meshcache.internal.format.AttributeItem;
import dev.meshcache.internal.format.CameraItem;
import dev.meshcache.internal.format.Document;
import dev.meshcache.internal.format.DocumentWriter;
import dev.meshcache.internal.format.GeometryItem;
import dev.meshcache.internal.format.GeometryItem.LodItem;
import dev.meshcache.internal.format.ImageItem;
import dev.meshcache.internal.format.InfoItem;
import dev.meshcache.internal.format.MaterialItem;
import dev.meshcache.internal.format.MaterialItem.TextureRefItem;
import dev.meshcache.internal.format.MeshItem;
import dev.meshcache.internal.format.MetadataItem;
import dev.meshcache.internal.format.NodeItem;
import dev.meshcache.internal.format.PrimitiveItem;
import dev.meshcache.internal.format.RecordView;
import dev.meshcache.internal.format.SamplerItem;
import dev.meshcache.internal.format.SceneItem;
import dev.meshcache.internal.format.SkinItem;
import dev.meshcache.internal.format.TextureItem;
import dev.meshcache.internal.format.TreeItem;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns the public types into the items of a {@link Document}. {@link ModelDecoder} turns them
 * back. Its loops use no lambda, each of which would cost a fresh JVM a millisecond.
 */
final class ModelEncoder {
  private static final byte[] NO_ORIGIN = {};
  private static final float[] IDENTITY = {};

  private final DocumentWriter out;

  // Objects that the model uses twice are laid out, hashed and written once.
  private final IdentityHashMap<Geometry, Integer> geometries = new IdentityHashMap<>(2);
  private final IdentityHashMap<Attribute, AttributeItem> attributes = new IdentityHashMap<>(8);

  private final List<Link> links = new ArrayList<>();
  private final Map<String, Integer> linksById = new HashMap<>();

  private ModelEncoder(Compression compression, boolean derived) {
    out =
        new DocumentWriter(
            compression != Compression.NONE, compression == Compression.ALL, derived);
  }

  static EntryData encode(ModelData data) {
    return encode(data, NO_ORIGIN);
  }

  /** {@code origin} is the loader's note of the model's sources. */
  static EntryData encode(ModelData data, byte[] origin) {
    ModelEncoder encoder =
        new ModelEncoder(data.compression(), data.hasTrees() || !data.attachments().isEmpty());
    encoder.write(data);
    return encoder.out.finish(origin, encoder.links);
  }

  /** Returns the content ID that a store would give a geometry. */
  static long contentId(Geometry geometry) {
    ModelEncoder encoder = new ModelEncoder(Compression.NONE, false);
    return geometry
        .header()
        .contentId(encoder.items(geometry.attributes()), encoder.targets(geometry));
  }

  /** Returns the most that a model's ray trees would take, without building them. */
  static long treeBytes(ModelData data) {
    ScratchJob scratch = ScratchJob.open();
    try (scratch) {
      return new ModelEncoder(Compression.NONE, false).plan(data).bytes();
    }
  }

  private TreePlan plan(ModelData data) {
    return new TreePlan(data, this::item);
  }

  // Equal models must give equal bytes in every release, so this order never changes.
  private void write(ModelData data) {
    for (MeshData mesh : data.meshes()) {
      for (PrimitiveData primitive : mesh.primitives()) {
        position(primitive.geometry());
      }
    }
    for (MeshData mesh : data.meshes()) {
      item(mesh).write(out.item());
    }
    out.endSection(Document.MESHES);
    writeNodes(data);
    for (SceneData scene : data.scenes()) {
      item(scene).write(out.item());
    }
    out.endSection(Document.SCENES);
    for (Material material : data.materials()) {
      item(material).write(out.item());
    }
    out.endSection(Document.MATERIALS);
    for (Texture texture : data.textures()) {
      item(texture).write(out.item());
    }
    out.endSection(Document.TEXTURES);
    for (Sampler sampler : data.samplers()) {
      item(sampler).write(out.item());
    }
    out.endSection(Document.SAMPLERS);
    writeImages(data);
    for (Camera camera : data.cameras()) {
      item(camera).write(out.item());
    }
    out.endSection(Document.CAMERAS);
    for (Skin skin : data.skins()) {
      item(skin).write(out.item());
    }
    out.endSection(Document.SKINS);
    for (Animation animation : data.animations()) {
      item(animation).write(out.item());
    }
    out.endSection(Document.ANIMATIONS);
    info(data).write(out.item());
    out.endSection(Document.INFO);
    for (Map.Entry<String, RecordView> attachment : data.attachments().entrySet()) {
      new AttachmentItem(attachment.getKey(), attachment.getValue()).write(out.item());
    }
    out.endSection(Document.ATTACHMENTS);
    if (data.hasTrees()) {
      for (TreeItem tree : plan(data).build(out.scratch())) {
        tree.write(out.item());
      }
      out.endSection(Document.TREES);
    }
  }

  /** How an image is written depends on whether any has a link. */
  private void writeImages(ModelData data) {
    List<ImageItem> images = new ArrayList<>();
    for (Image image : data.images()) {
      images.add(item(image, data.compression()));
    }
    for (ImageItem image : images) {
      image.write(out.item(), !links.isEmpty());
    }
    out.endSection(Document.IMAGES);
  }

  /** Returns the position of a geometry, having written it if it is new. */
  private int position(Geometry geometry) {
    Integer position = geometries.get(geometry);
    if (position == null) {
      List<LodItem> lods = new ArrayList<>();
      for (Lod lod : geometry.lods()) {
        lods.add(new LodItem(position(lod.geometry()), lod.error()));
      }
      Bounds box = geometry.bounds();
      GeometryItem item =
          new GeometryItem(
              box.minX(),
              box.minY(),
              box.minZ(),
              box.maxX(),
              box.maxY(),
              box.maxZ(),
              items(geometry.attributes()),
              targets(geometry),
              lods);
      position = geometry.header().write(out, item);
      geometries.put(geometry, position);
    }
    return position;
  }

  private List<List<AttributeItem>> targets(Geometry geometry) {
    List<List<AttributeItem>> targets = new ArrayList<>();
    for (MorphTarget target : geometry.morphTargets()) {
      targets.add(items(target.attributes()));
    }
    return targets;
  }

  private List<AttributeItem> items(List<Attribute> all) {
    List<AttributeItem> items = new ArrayList<>(all.size());
    for (Attribute attribute : all) {
      items.add(item(attribute));
    }
    return items;
  }

  private AttributeItem item(Attribute attribute) {
    AttributeItem item = attributes.get(attribute);
    if (item == null) {
      item =
          new AttributeItem(
              attribute.name(),
              attribute.componentType().ordinal(),
              attribute.components(),
              attribute.normalized(),
              attribute.count(),
              attribute.padded(out.scratch()),
              0);
      attributes.put(attribute, item);
    }
    return item;
  }

  private MeshItem item(MeshData mesh) {
    List<PrimitiveItem> primitives = new ArrayList<>(mesh.primitives().size());
    for (PrimitiveData it : mesh.primitives()) {
      primitives.add(
          new PrimitiveItem(position(it.geometry()), it.material(), item(it.metadata())));
    }
    return new MeshItem(primitives, item(mesh.metadata()), mesh.weights());
  }

  private void writeNodes(ModelData data) {
    Hierarchy tree = data.hierarchy();
    float[] world = tree.worldMatrices();
    for (int i = 0; i < data.nodes().size(); i++) {
      item(data.nodes().get(i), tree.parent(i), tree.nextSibling(i))
          .write(out.item(), world, i * Transform.MATRIX_FLOATS);
    }
    out.endSection(Document.NODES);
  }

  private NodeItem item(NodeData node, int parent, int nextSibling) {
    float[] transform =
        node.transform().equals(Transform.IDENTITY) ? IDENTITY : node.transform().values();
    return new NodeItem(
        item(node.metadata()),
        transform,
        node.mesh(),
        node.skin(),
        node.camera(),
        node.children(),
        node.weights(),
        items(node.instances()),
        parent,
        nextSibling);
  }

  private static SceneItem item(SceneData scene) {
    return new SceneItem(item(scene.metadata()), scene.roots());
  }

  private static MaterialItem item(Material material) {
    return new MaterialItem(
        item(material.metadata()),
        material.baseColorFactor(),
        refItem(material.baseColorTexture()),
        material.metallicFactor(),
        material.roughnessFactor(),
        refItem(material.metallicRoughnessTexture()),
        refItem(material.normalTexture()),
        refItem(material.occlusionTexture()),
        refItem(material.emissiveTexture()),
        material.emissiveFactor(),
        material.alphaMode().ordinal(),
        material.alphaCutoff(),
        material.doubleSided(),
        item(material.pbrMetadata()));
  }

  private static @Nullable TextureRefItem refItem(@Nullable TextureRef use) {
    return use == null
        ? null
        : new TextureRefItem(use.texture(), item(use.metadata()), use.texCoord(), use.scale());
  }

  private static TextureItem item(Texture texture) {
    return new TextureItem(item(texture.metadata()), texture.image(), texture.sampler());
  }

  private static SamplerItem item(Sampler sampler) {
    return new SamplerItem(
        item(sampler.metadata()),
        sampler.magFilter(),
        sampler.minFilter(),
        sampler.wrapS(),
        sampler.wrapT());
  }

  private ImageItem item(Image image, Compression compression) {
    Pixels pixels = image.pixels();
    MetadataItem metadata = item(image.metadata());
    if (pixels == null) {
      return new ImageItem(metadata, image.mimeType(), image.uri(), image.record(), -1, 0, 0);
    }
    int link = linksById.computeIfAbsent(pixels.item().id(), id -> links.size());
    if (link == links.size()) {
      links.add(pixels.link(compression == Compression.ALL));
    }
    return new ImageItem(
        metadata,
        image.mimeType(),
        image.uri(),
        image.record(),
        link,
        image.width(),
        image.height());
  }

  private static CameraItem item(Camera camera) {
    return new CameraItem(
        item(camera.metadata()),
        camera.perspective(),
        camera.yfov(),
        camera.aspectRatio(),
        camera.xmag(),
        camera.ymag(),
        camera.znear(),
        camera.zfar(),
        item(camera.projectionMetadata()));
  }

  private SkinItem item(Skin skin) {
    Attribute matrices = skin.inverseBindMatrices();
    return new SkinItem(
        item(skin.metadata()),
        skin.joints(),
        skin.skeleton(),
        matrices == null ? List.of() : List.of(item(matrices)));
  }

  private AnimationItem item(Animation animation) {
    List<AttributeItem> curves = new ArrayList<>();
    IdentityHashMap<Attribute, Integer> indices = new IdentityHashMap<>();
    List<KeyframesItem> samplers = new ArrayList<>(animation.samplers().size());
    for (Animation.Keyframes keys : animation.samplers()) {
      samplers.add(
          new KeyframesItem(
              item(keys.metadata()),
              curve(keys.input(), curves, indices),
              curve(keys.output(), curves, indices),
              keys.interpolation().ordinal()));
    }
    List<ChannelItem> channels = new ArrayList<>(animation.channels().size());
    for (Channel channel : animation.channels()) {
      channels.add(item(channel));
    }
    return new AnimationItem(item(animation.metadata()), curves, samplers, channels);
  }

  /** Returns a curve's place in the list, having added it if it is new. */
  private int curve(Attribute curve, List<AttributeItem> curves, Map<Attribute, Integer> indices) {
    Integer known = indices.putIfAbsent(curve, curves.size());
    if (known != null) {
      return known;
    }
    curves.add(item(curve));
    return curves.size() - 1;
  }

  private static ChannelItem item(Channel channel) {
    return new ChannelItem(
        item(channel.metadata()),
        channel.sampler(),
        channel.node(),
        channel.path(),
        item(channel.targetMetadata()));
  }

  static InfoItem info(ModelData data) {
    return new InfoItem(
        item(data.metadata()),
        data.defaultScene(),
        data.asset(),
        data.extensionsUsed(),
        data.extensionsRequired(),
        data.warnings());
  }

  private static MetadataItem item(Metadata metadata) {
    return new MetadataItem(metadata.name(), metadata.extensions(), metadata.extras());
  }
}
