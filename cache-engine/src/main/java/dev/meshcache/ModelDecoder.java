package dev.meshcache;

import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.internal.format.AnimationItem;
import dev.meshcache.internal.format.AnimationItem.ChannelItem;
import dev.meshcache.internal.format.AnimationItem.KeyframesItem;
import dev.meshcache.internal.format.AttachmentItem;
import dev.meshcache.internal.format.AttributeItem;
import dev.meshcache.internal.format.CameraItem;
import dev.meshcache.internal.format.Document;
import dev.meshcache.internal.format.DocumentReader;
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
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.Link;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the items of a {@link Document} into the public types. It has no lambda, which a fresh JVM
 * would pay for.
 */
final class ModelDecoder {
  private static final ComponentType[] COMPONENT_TYPES = ComponentType.values();

  private ModelDecoder() {}

  static Object decode(Model model, int section, int index) {
    DocumentReader in = model.document().item(section, index);
    return switch (section) {
      case Document.MESHES -> new Mesh(model, index, primitives(model, PrimitiveItem.readAll(in)));
      case Document.NODES -> node(model, index, in);
      case Document.SCENES -> scene(model, SceneItem.read(in));
      case Document.MATERIALS -> material(MaterialItem.read(in));
      case Document.TEXTURES -> texture(TextureItem.read(in));
      case Document.SAMPLERS -> sampler(SamplerItem.read(in));
      case Document.IMAGES -> image(in, model.document().entry().links());
      case Document.CAMERAS -> camera(CameraItem.read(in));
      case Document.SKINS -> skin(SkinItem.read(in));
      case Document.ANIMATIONS -> animation(AnimationItem.read(in));
      case Document.INFO -> info(InfoItem.read(in));
      case Document.ATTACHMENTS -> AttachmentItem.read(in);
      default -> throw new IllegalArgumentException("no list has section " + section);
    };
  }

  static Mesh.Details meshDetails(Document document, int index) {
    MeshItem mesh = MeshItem.read(document.item(Document.MESHES, index));
    return new Mesh.Details(metadata(mesh.metadata()), mesh.weights());
  }

  static Geometry.Vertices vertices(Document document, int position) {
    GeometryItem item = GeometryItem.read(document, position);
    // Most geometry has neither, and then loads neither class.
    List<MorphTarget> targets =
        item.morphTargets().isEmpty() ? List.of() : targets(item.morphTargets());
    List<Lod> lods = item.lods().isEmpty() ? List.of() : lods(document, item.lods());
    Bounds bounds =
        new Bounds(item.minX(), item.minY(), item.minZ(), item.maxX(), item.maxY(), item.maxZ());
    return new Geometry.Vertices(attributes(item.attributes()), targets, lods, bounds);
  }

  private static List<MorphTarget> targets(List<List<AttributeItem>> items) {
    MorphTarget[] all = new MorphTarget[items.size()];
    for (int i = 0; i < all.length; i++) {
      all[i] = new MorphTarget(attributes(items.get(i)));
    }
    return List.of(all);
  }

  private static List<Lod> lods(Document document, List<LodItem> items) {
    Lod[] all = new Lod[items.size()];
    for (int i = 0; i < all.length; i++) {
      all[i] = new Lod(new Geometry(document, items.get(i).geometry()), items.get(i).error());
    }
    return List.of(all);
  }

  private static List<Primitive> primitives(Model model, List<PrimitiveItem> items) {
    Primitive[] all = new Primitive[items.size()];
    for (int i = 0; i < all.length; i++) {
      PrimitiveItem item = items.get(i);
      all[i] =
          new Primitive(
              model,
              new Geometry(model.document(), item.geometry()),
              item.material(),
              metadata(item.metadata()));
    }
    return List.of(all);
  }

  private static List<Attribute> attributes(List<AttributeItem> items) {
    Attribute[] all = new Attribute[items.size()];
    for (int i = 0; i < all.length; i++) {
      AttributeItem item = items.get(i);
      all[i] =
          new Attribute(
              item.name(),
              COMPONENT_TYPES[item.componentType()],
              item.components(),
              item.normalized(),
              item.count(),
              item.stride(),
              item.record(),
              item.offset());
    }
    return List.of(all);
  }

  private static Node node(Model model, int index, DocumentReader in) {
    NodeItem item = NodeItem.read(in);
    Transform transform =
        item.transform().length == 0 ? Transform.IDENTITY : new Transform(item.transform());
    NodeData data =
        new NodeData(
            metadata(item.metadata()),
            transform,
            item.mesh(),
            item.skin(),
            item.camera(),
            item.children(),
            item.weights(),
            attributes(item.instances()));
    return new Node(model, index, data, item.parent(), item.nextSibling(), in.position());
  }

  private static Scene scene(Model model, SceneItem item) {
    return new Scene(model, metadata(item.metadata()), item.roots());
  }

  private static Material material(MaterialItem item) {
    return new Material(
        metadata(item.metadata()),
        item.baseColor(),
        use(item.baseColorTexture()),
        item.metallic(),
        item.roughness(),
        use(item.metallicRoughnessTexture()),
        use(item.normalTexture()),
        use(item.occlusionTexture()),
        use(item.emissiveTexture()),
        item.emissive(),
        AlphaMode.values()[item.alphaMode()],
        item.alphaCutoff(),
        item.doubleSided(),
        metadata(item.pbrMetadata()));
  }

  private static @Nullable TextureRef use(@Nullable TextureRefItem item) {
    return item == null
        ? null
        : new TextureRef(metadata(item.metadata()), item.texture(), item.texCoord(), item.scale());
  }

  private static Texture texture(TextureItem item) {
    return new Texture(metadata(item.metadata()), item.image(), item.sampler());
  }

  private static Sampler sampler(SamplerItem item) {
    return new Sampler(
        metadata(item.metadata()), item.magFilter(), item.minFilter(), item.wrapS(), item.wrapT());
  }

  private static Image image(DocumentReader in, List<Link> links) {
    ImageItem item = ImageItem.read(in, !links.isEmpty());
    // Only an entry that is being checked by itself has links without targets.
    Entry texture = item.link() == -1 ? null : links.get(item.link()).target();
    return new Image(
        metadata(item.metadata()),
        item.mimeType(),
        item.uri(),
        item.record(),
        texture == null ? null : new Pixels(texture),
        item.width(),
        item.height());
  }

  private static Camera camera(CameraItem item) {
    return new Camera(
        metadata(item.metadata()),
        item.perspective(),
        item.yfov(),
        item.aspectRatio(),
        item.xmag(),
        item.ymag(),
        item.znear(),
        item.zfar(),
        metadata(item.projectionMetadata()));
  }

  private static Skin skin(SkinItem item) {
    List<Attribute> matrices = attributes(item.inverseBindMatrices());
    return new Skin(
        metadata(item.metadata()),
        item.joints(),
        item.skeleton(),
        matrices.isEmpty() ? null : matrices.get(0));
  }

  private static Animation animation(AnimationItem item) {
    List<Attribute> curves = attributes(item.curves());
    Interpolation[] interpolations = Interpolation.values();
    List<Keyframes> samplers = new ArrayList<>(item.samplers().size());
    for (KeyframesItem keys : item.samplers()) {
      samplers.add(
          new Keyframes(
              metadata(keys.metadata()),
              curves.get(keys.input()),
              curves.get(keys.output()),
              interpolations[keys.interpolation()]));
    }
    List<Channel> channels = new ArrayList<>(item.channels().size());
    for (ChannelItem channel : item.channels()) {
      channels.add(
          new Channel(
              metadata(channel.metadata()),
              channel.sampler(),
              channel.node(),
              channel.path(),
              metadata(channel.targetMetadata())));
    }
    return new Animation(metadata(item.metadata()), channels, samplers);
  }

  private static Model.Info info(InfoItem item) {
    return new Model.Info(metadata(item.metadata()), item);
  }

  private static Metadata metadata(MetadataItem item) {
    return item.isEmpty()
        ? Metadata.NONE
        : new Metadata(item.name(), item.extensions(), item.extras());
  }
}
