package dev.meshcache;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.format.InfoItem;
import dev.meshcache.internal.format.RecordView;
import dev.meshcache.internal.store.layout.LooseEntry;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A model on its way into a store: what importers and procedural generators build. It is validated
 * when it is built, and immutable after that.
 *
 * <pre>{@code
 * ModelData triangle = ModelData.of(
 *     Geometry.builder().positions(0, 0, 0, 1, 0, 0, 0, 1, 0).indices(0, 1, 2).build());
 * }</pre>
 */
public final class ModelData implements Element {
  private final Builder parts;
  private @Nullable Hierarchy hierarchy;

  private ModelData(Builder parts) {
    this.parts = parts;
  }

  /** Returns a model of one scene, one node and one mesh, with a primitive for each geometry. */
  public static ModelData of(Geometry... geometries) {
    PrimitiveData[] primitives = new PrimitiveData[geometries.length];
    Arrays.setAll(primitives, i -> new PrimitiveData(geometries[i], -1));
    return builder()
        .meshes(List.of(MeshData.of("", primitives)))
        .nodes(List.of(NodeData.of("", Transform.IDENTITY, 0)))
        .scenes(List.of(new SceneData(Metadata.NONE, List.of(0))))
        .defaultScene(0)
        .build();
  }

  /** Returns a builder of an empty model. */
  public static Builder builder() {
    return new Builder();
  }

  static Builder builder(Metadata metadata, InfoItem info) {
    return builder()
        .metadata(metadata)
        .defaultScene(info.defaultScene())
        .asset(info.asset())
        .extensionsUsed(info.extensionsUsed())
        .extensionsRequired(info.extensionsRequired())
        .warnings(info.warnings());
  }

  /** Returns a builder that starts as a copy of this model and shares its buffers. */
  public Builder toBuilder() {
    Builder builder = builder(metadata(), ModelEncoder.info(this));
    builder.attachments.putAll(parts.attachments);
    builder.storedMisfits = parts.storedMisfits;
    return builder
        .trees(hasTrees())
        .scenes(scenes())
        .nodes(nodes())
        .meshes(meshes())
        .materials(materials())
        .textures(textures())
        .samplers(samplers())
        .images(images())
        .skins(skins())
        .animations(animations())
        .cameras(cameras())
        .compression(compression());
  }

  /**
   * Returns the model as a store would restore it, without a store. Copies every stream out of the
   * heap: not for a frame thread.
   */
  public Model toModel() {
    ScratchJob scratch = ScratchJob.open();
    try (scratch) {
      return new Model(LooseEntry.copyOf(ModelEncoder.encode(this)));
    }
  }

  @Override
  public Metadata metadata() {
    return parts.metadata;
  }

  /** Returns the scenes. */
  public List<SceneData> scenes() {
    return parts.scenes;
  }

  /** Returns the position of the scene to show, or -1. */
  public int defaultScene() {
    return parts.defaultScene;
  }

  /** Returns the nodes. */
  public List<NodeData> nodes() {
    return parts.nodes;
  }

  /** Returns the meshes. */
  public List<MeshData> meshes() {
    return parts.meshes;
  }

  /** Returns the materials. */
  public List<Material> materials() {
    return parts.materials;
  }

  /** Returns the textures. */
  public List<Texture> textures() {
    return parts.textures;
  }

  /** Returns the texture samplers. */
  public List<Sampler> samplers() {
    return parts.samplers;
  }

  /** Returns the images. */
  public List<Image> images() {
    return parts.images;
  }

  /** Returns the skins. */
  public List<Skin> skins() {
    return parts.skins;
  }

  /** Returns the animations. */
  public List<Animation> animations() {
    return parts.animations;
  }

  /** Returns the cameras. */
  public List<Camera> cameras() {
    return parts.cameras;
  }

  /** Returns glTF's {@code asset} object as JSON text, or an empty string. */
  public String asset() {
    return parts.asset;
  }

  /** Returns the names of the extensions in use. */
  public List<String> extensionsUsed() {
    return parts.extensionsUsed;
  }

  /** Returns the names of the extensions that a renderer must know. */
  public List<String> extensionsRequired() {
    return parts.extensionsRequired;
  }

  /** Returns what went wrong during the import without stopping it. */
  public List<String> warnings() {
    return parts.warnings;
  }

  /** Returns which streams a store compresses. */
  public Compression compression() {
    return parts.compression;
  }

  /** Returns a new read-only, little-endian view of the attachment with this name, or null. */
  public @Nullable ByteBuffer attachment(String name) {
    RecordView record = parts.attachments.get(name);
    return record == null ? null : record.view();
  }

  /** Returns a new list of the attachments' names, sorted. */
  public List<String> attachmentNames() {
    return List.copyOf(parts.attachments.keySet());
  }

  SortedMap<String, RecordView> attachments() {
    return parts.attachments;
  }

  /** Returns whether a store builds ray trees for the geometry. */
  boolean hasTrees() {
    return parts.trees;
  }

  /** Returns the links between the nodes, found once for the validation and every encoding. */
  Hierarchy hierarchy() {
    Hierarchy known = hierarchy;
    if (known == null) {
      known = new Hierarchy(nodes());
      hierarchy = known;
    }
    return known;
  }

  /** Collects the parts of a model. Lists are copied. For one thread at a time. */
  public static final class Builder {
    private Metadata metadata = Metadata.NONE;
    private List<SceneData> scenes = List.of();
    private int defaultScene = -1;
    private List<NodeData> nodes = List.of();
    private List<MeshData> meshes = List.of();
    private List<Material> materials = List.of();
    private List<Texture> textures = List.of();
    private List<Sampler> samplers = List.of();
    private List<Image> images = List.of();
    private List<Skin> skins = List.of();
    private List<Animation> animations = List.of();
    private List<Camera> cameras = List.of();
    private String asset = "";
    private List<String> extensionsUsed = List.of();
    private List<String> extensionsRequired = List.of();
    private List<String> warnings = List.of();
    private Compression compression = Compression.NONE;
    private final SortedMap<String, RecordView> attachments = new TreeMap<>();
    private boolean trees;
    private Set<Animation.Channel> storedMisfits = Set.of();

    private Builder() {}

    /** Sets the extensions and extras of the model as a whole. */
    public Builder metadata(Metadata metadata) {
      this.metadata = requireNonNull(metadata, "metadata");
      return this;
    }

    /** Sets the scenes. */
    public Builder scenes(List<SceneData> scenes) {
      this.scenes = List.copyOf(scenes);
      return this;
    }

    /** Sets the position of the scene to show, or -1. */
    public Builder defaultScene(int defaultScene) {
      this.defaultScene = defaultScene;
      return this;
    }

    /** Sets the nodes. */
    public Builder nodes(List<NodeData> nodes) {
      this.nodes = List.copyOf(nodes);
      return this;
    }

    /** Sets the meshes. */
    public Builder meshes(List<MeshData> meshes) {
      this.meshes = List.copyOf(meshes);
      return this;
    }

    /** Sets the materials. */
    public Builder materials(List<Material> materials) {
      this.materials = List.copyOf(materials);
      return this;
    }

    /** Sets the textures. */
    public Builder textures(List<Texture> textures) {
      this.textures = List.copyOf(textures);
      return this;
    }

    /** Sets the texture samplers. */
    public Builder samplers(List<Sampler> samplers) {
      this.samplers = List.copyOf(samplers);
      return this;
    }

    /** Sets the images. */
    public Builder images(List<Image> images) {
      this.images = List.copyOf(images);
      return this;
    }

    /** Sets the skins. */
    public Builder skins(List<Skin> skins) {
      this.skins = List.copyOf(skins);
      return this;
    }

    /** Sets the animations. */
    public Builder animations(List<Animation> animations) {
      this.animations = List.copyOf(animations);
      return this;
    }

    /** Sets the cameras. */
    public Builder cameras(List<Camera> cameras) {
      this.cameras = List.copyOf(cameras);
      return this;
    }

    /** Sets glTF's {@code asset} object as JSON text, or an empty string. */
    public Builder asset(String asset) {
      this.asset = requireNonNull(asset, "asset");
      return this;
    }

    /** Sets the names of the extensions in use. */
    public Builder extensionsUsed(List<String> extensionsUsed) {
      this.extensionsUsed = List.copyOf(extensionsUsed);
      return this;
    }

    /** Sets the names of the extensions that a renderer must know. */
    public Builder extensionsRequired(List<String> extensionsRequired) {
      this.extensionsRequired = List.copyOf(extensionsRequired);
      return this;
    }

    /** Sets what went wrong during the import without stopping it. */
    public Builder warnings(List<String> warnings) {
      this.warnings = List.copyOf(warnings);
      return this;
    }

    /** Sets which streams a store compresses: none at first. */
    public Builder compression(Compression compression) {
      this.compression = requireNonNull(compression, "compression");
      return this;
    }

    /**
     * Attaches the buffer's remaining bytes under a name, in the place of any that have it already.
     * They are not copied, and must not change afterwards. They come back as little-endian.
     *
     * @throws IllegalArgumentException if the name is empty or is not valid Unicode
     */
    public Builder attachment(String name, ByteBuffer bytes) {
      return attachment(name, RecordView.of(requireNonNull(bytes, "bytes")));
    }

    Builder attachment(String name, RecordView record) {
      // Half a surrogate pair would be stored as a question mark.
      if (name.isEmpty() || !StandardCharsets.UTF_8.newEncoder().canEncode(name)) {
        throw new IllegalArgumentException(
            "an attachment needs a name of valid Unicode, not \"" + name + "\"");
      }
      attachments.put(name, record);
      return this;
    }

    Builder trees(boolean trees) {
      this.trees = trees;
      return this;
    }

    /**
     * Returns the model.
     *
     * @throws IllegalArgumentException if an object refers to one that is not there, the nodes do
     *     not form trees, or an animation channel has too few or too many values for its keyframes
     */
    public ModelData build() {
      ModelData data = buildWithAnyKeyframes();
      new KeyframeCounts(data).check(storedMisfits);
      return data;
    }

    /**
     * Returns a model that was stored. Earlier releases did not count keyframes, so a channel that
     * does not fit is let through, here and in every model that is made from this one.
     */
    ModelData buildStored() {
      ModelData data = buildWithAnyKeyframes();
      data.parts.storedMisfits = new KeyframeCounts(data).misfits();
      return data;
    }

    private ModelData buildWithAnyKeyframes() {
      ModelData data = new ModelData(new ModelData(this).toBuilder());
      Validation.check(data);
      return data;
    }
  }
}
