package dev.meshcache;

import dev.meshcache.Animation.Channel;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.internal.format.AnimationItem;
import dev.meshcache.internal.format.AnimationItem.ChannelItem;
import dev.meshcache.internal.format.AnimationItem.KeyframesItem;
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
import dev.meshcache.internal.format.SamplerItem;
import dev.meshcache.internal.format.SceneItem;
import dev.meshcache.internal.format.SkinItem;
import dev.meshcache.internal.format.TextureItem;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns the public types into the items of a {@link Document}. {@link ModelDecoder} turns them
 * back.
 */
final class ModelEncoder {
  private static final byte[] NO_ORIGIN = {};
  private static final float[] IDENTITY = {};

  private final DocumentWriter out;

  // Objects that the model uses twice are laid out, hashed and written once.
  private final IdentityHashMap<Geometry, Integer> geometries = new IdentityHashMap<>();
  private final IdentityHashMap<Attribute, AttributeItem> attributes = new IdentityHashMap<>();

  private final List<Link> links = new ArrayList<>();
  private final Map<String, Integer> linksById = new HashMap<>();

  private ModelEncoder(Compression compression) {
    out = new DocumentWriter(compression != Compression.NONE, compression == Compression.ALL);
  }

  static EntryData encode(ModelData data) {
    return encode(data, NO_ORIGIN);
  }

  /** {@code origin} is the loader's note of the model's sources. */
  static EntryData encode(ModelData data, byte[] origin) {
    ModelEncoder encoder = new ModelEncoder(data.compression());
    encoder.write(data);
    EntryData own = encoder.out.finish(origin);
    return new EntryData(own.document(), own.records(), List.copyOf(encoder.links), false);
  }

  /** Returns the content ID that a store would give a geometry. */
  static long contentId(Geometry geometry) {
    ModelEncoder encoder = new ModelEncoder(Compression.NONE);
    return geometry
        .header()
        .contentId(encoder.items(geometry.attributes()), encoder.targets(geometry));
  }

  // Equal models must give equal bytes in every release, so this order never changes.
  private void write(ModelData data) {
    for (MeshData mesh : data.meshes()) {
      mesh.primitives().forEach(primitive -> position(primitive.geometry()));
    }
    section(Document.MESHES, data.meshes(), mesh -> item(mesh).write(out));
    writeNodes(data);
    section(Document.SCENES, data.scenes(), scene -> item(scene).write(out));
    section(Document.MATERIALS, data.materials(), material -> item(material).write(out));
    section(Document.TEXTURES, data.textures(), texture -> item(texture).write(out));
    section(Document.SAMPLERS, data.samplers(), sampler -> item(sampler).write(out));
    List<ImageItem> images = map(data.images(), image -> item(image, data.compression()));
    section(Document.IMAGES, images, image -> image.write(out, !links.isEmpty()));
    section(Document.CAMERAS, data.cameras(), camera -> item(camera).write(out));
    section(Document.SKINS, data.skins(), skin -> item(skin).write(out));
    section(Document.ANIMATIONS, data.animations(), animation -> item(animation).write(out));
    out.section(Document.INFO, 1, only -> info(data).write(out));
  }

  private <T> void section(int section, List<T> objects, Consumer<T> write) {
    out.section(section, objects.size(), i -> write.accept(objects.get(i)));
  }

  /** Returns the position of a geometry, having written it if it is new. */
  private int position(Geometry geometry) {
    Integer position = geometries.get(geometry);
    if (position == null) {
      List<LodItem> lods =
          map(geometry.lods(), lod -> new LodItem(position(lod.geometry()), lod.error()));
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
    return map(geometry.morphTargets(), target -> items(target.attributes()));
  }

  private List<AttributeItem> items(List<Attribute> all) {
    return map(all, this::item);
  }

  private AttributeItem item(Attribute attribute) {
    return attributes.computeIfAbsent(
        attribute,
        it ->
            new AttributeItem(
                it.name(),
                it.componentType().ordinal(),
                it.components(),
                it.normalized(),
                it.count(),
                it.padded(out.scratch()),
                0));
  }

  private MeshItem item(MeshData mesh) {
    return new MeshItem(
        map(
            mesh.primitives(),
            it -> new PrimitiveItem(position(it.geometry()), it.material(), item(it.metadata()))),
        item(mesh.metadata()),
        mesh.weights());
  }

  private void writeNodes(ModelData data) {
    Hierarchy tree = data.hierarchy();
    float[] world = tree.worldMatrices();
    out.section(
        Document.NODES,
        data.nodes().size(),
        i ->
            item(data.nodes().get(i), tree.parent(i), tree.nextSibling(i))
                .write(out, world, i * Transform.MATRIX_FLOATS));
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
    Function<Attribute, Integer> add =
        curve -> {
          curves.add(item(curve));
          return curves.size() - 1;
        };
    List<KeyframesItem> samplers =
        map(
            animation.samplers(),
            keys ->
                new KeyframesItem(
                    item(keys.metadata()),
                    indices.computeIfAbsent(keys.input(), add),
                    indices.computeIfAbsent(keys.output(), add),
                    keys.interpolation().ordinal()));
    return new AnimationItem(
        item(animation.metadata()),
        curves,
        samplers,
        map(animation.channels(), ModelEncoder::item));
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

  private static <T, R> List<R> map(List<T> from, Function<T, R> convert) {
    List<R> to = new ArrayList<>(from.size());
    for (T each : from) {
      to.add(convert.apply(each));
    }
    return to;
  }
}
