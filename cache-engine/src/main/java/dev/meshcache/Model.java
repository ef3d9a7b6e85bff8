package dev.meshcache;

import dev.meshcache.internal.bridge.Bridges;
import dev.meshcache.internal.format.AttachmentItem;
import dev.meshcache.internal.format.Document;
import dev.meshcache.internal.format.InfoItem;
import dev.meshcache.internal.store.layout.Entry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A model whose buffers point into a memory-mapped segment. It stays valid and unchanged for as
 * long as it is reachable, whatever happens to the store. All lists are in source order.
 */
public final class Model implements Element {
  /** The one item of the info section, with its metadata decoded once. */
  record Info(Metadata metadata, InfoItem item) {}

  static {
    Bridges.install(ModelInternals.INSTANCE);
  }

  private final Document document;
  private final SectionList<Mesh> meshes;
  // Made on demand: many users read only the meshes.
  private @Nullable SectionList<?> @Nullable [] sections;
  private @Nullable Scene scene;
  private boolean decoded;
  private volatile @Nullable Map<Class<?>, Object> derived;

  Model(Entry entry) {
    this.document = new Document(entry, ModelInternals.TRANSLATOR);
    this.meshes = new SectionList<>(this, Document.MESHES);
  }

  /**
   * Returns the scene to show: the default one, else the first, else one made of all root nodes.
   */
  public Scene scene() {
    Scene known = scene;
    if (known == null) {
      known =
          scenes().isEmpty()
              ? sceneOfRoots()
              : scenes().get(Math.max(0, info().item().defaultScene()));
      scene = known;
    }
    return known;
  }

  private Scene sceneOfRoots() {
    List<Integer> roots = new ArrayList<>();
    for (Node node : nodes()) {
      if (node.parent() == null) {
        roots.add(node.index());
      }
    }
    return new Scene(this, Metadata.NONE, List.copyOf(roots));
  }

  /** Returns the scenes. */
  public List<Scene> scenes() {
    return section(Document.SCENES);
  }

  /** Returns the nodes of all scenes. */
  public List<Node> nodes() {
    return section(Document.NODES);
  }

  /** Returns the meshes. */
  public List<Mesh> meshes() {
    return meshes;
  }

  /** Returns the materials. */
  public List<Material> materials() {
    return section(Document.MATERIALS);
  }

  /** Returns the textures. */
  public List<Texture> textures() {
    return section(Document.TEXTURES);
  }

  /** Returns the texture samplers. */
  public List<Sampler> samplers() {
    return section(Document.SAMPLERS);
  }

  /** Returns the images. */
  public List<Image> images() {
    return section(Document.IMAGES);
  }

  /** Returns the skins. */
  public List<Skin> skins() {
    return section(Document.SKINS);
  }

  /** Returns the animations. */
  public List<Animation> animations() {
    return section(Document.ANIMATIONS);
  }

  /** Returns the cameras. */
  public List<Camera> cameras() {
    return section(Document.CAMERAS);
  }

  @Override
  public Metadata metadata() {
    return info().metadata();
  }

  /**
   * Returns glTF's {@code asset} object (generator, copyright) as JSON text, or an empty string.
   */
  public String asset() {
    return info().item().asset();
  }

  /** Returns the names of the extensions that the model's data relies on or its JSON texts use. */
  public List<String> extensionsUsed() {
    return info().item().extensionsUsed();
  }

  /** Returns the names of the extensions without which the model cannot be shown correctly. */
  public List<String> extensionsRequired() {
    return info().item().extensionsRequired();
  }

  /** Returns what went wrong during the import without stopping it, such as a missing texture. */
  public List<String> warnings() {
    return info().item().warnings();
  }

  /**
   * Returns a new view of the attachment with this name, or null if there is none. It is read-only
   * and little-endian, and starts on a 64-byte boundary. Allocates the view, and copies nothing,
   * unless it is {@link Compression#ALL compressed} and has to be decoded into {@link
   * DecodedMemory}.
   */
  public @Nullable ByteBuffer attachment(String name) {
    List<AttachmentItem> sorted = attachments();
    for (int low = 0, high = sorted.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      int order = name.compareTo(sorted.get(middle).name());
      if (order == 0) {
        return sorted.get(middle).record().view();
      } else if (order < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return null;
  }

  /** Returns a new list of the attachments' names, sorted. */
  public List<String> attachmentNames() {
    List<String> names = new ArrayList<>();
    for (AttachmentItem attachment : attachments()) {
      names.add(attachment.name());
    }
    return List.copyOf(names);
  }

  /**
   * Returns this model in the form that can be changed and stored again. Shares the buffers, but
   * decodes and checks every object: not for a frame thread.
   */
  public ModelData toData() {
    ModelData.Builder data = ModelData.builder(metadata(), info().item());
    attachments().forEach(attachment -> data.attachment(attachment.name(), attachment.record()));
    return data.trees(document.count(Document.TREES) > 0)
        .scenes(scenes().stream().map(Scene::toData).toList())
        .nodes(nodes().stream().map(Node::toData).toList())
        .meshes(meshes.stream().map(Mesh::toData).toList())
        .materials(materials())
        .textures(textures())
        .samplers(samplers())
        .images(images())
        .skins(skins())
        .animations(animations())
        .cameras(cameras())
        .buildStored();
  }

  /**
   * Decodes every part now, so that a later accessor allocates only a view that it returns, or for
   * a compressed stream that has left {@link DecodedMemory} since.
   */
  void decodeAll() {
    for (int section = Document.NODES; section <= Document.INFO; section++) {
      section(section).forEach(Objects::requireNonNull);
    }
    attachments().forEach(Objects::requireNonNull);
    scene();
    for (Mesh mesh : meshes) {
      mesh.metadata();
      for (Primitive primitive : mesh.primitives()) {
        primitive.geometry().lods().forEach(lod -> lod.geometry().attributes());
      }
    }
    RecordWalk.prepare(this);
    decoded = true;
  }

  boolean isDecoded() {
    return decoded;
  }

  /** Returns what has been computed from this model and lives as long as it does, by type. */
  Map<Class<?>, Object> derived() {
    Map<Class<?>, Object> known = derived;
    if (known != null) {
      return known;
    }
    synchronized (meshes) {
      known = Objects.requireNonNullElse(derived, new ConcurrentHashMap<>(2));
      derived = known;
      return known;
    }
  }

  Document document() {
    return document;
  }

  List<AttachmentItem> attachments() {
    return section(Document.ATTACHMENTS);
  }

  private Info info() {
    return this.<Info>section(Document.INFO).get(0);
  }

  @SuppressWarnings("unchecked") // Each accessor names its section's item type.
  private <T> SectionList<T> section(int section) {
    @Nullable SectionList<?>[] all = sections;
    SectionList<?> known = all == null ? null : all[section];
    return (SectionList<T>)
        (known != null ? known : publish(section, new SectionList<>(this, section)));
  }

  private SectionList<?> publish(int section, SectionList<?> list) {
    synchronized (meshes) {
      if (sections == null) {
        sections = new SectionList<?>[Document.SECTIONS];
      }
      SectionList<?> first = sections[section];
      if (first != null) {
        return first;
      }
      sections[section] = list;
      return list;
    }
  }
}
