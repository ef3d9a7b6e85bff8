package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.Metadata;
import dev.meshcache.Sampler;
import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject.Link;
import dev.meshcache.loader.internal.importer.fbx.document.FbxRecord;
import dev.meshcache.loader.internal.importer.fbx.document.Properties;
import dev.meshcache.loader.internal.importer.scene.TextureSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Finds the image behind a texture, in the file or beside it, and how it lies on the mesh. */
final class Textures {
  static final String TRANSFORM = "KHR_texture_transform";

  private static final int MAX_WRAPPERS = 16;

  /** A texture of the model, with the name of the coordinates that it asks for. */
  record Use(Metadata metadata, int texture, String uvSet) {}

  final TextureSet set;
  boolean transformed;

  private final Losses losses;
  private final Map<FbxObject, Optional<Use>> uses = new HashMap<>();

  /** Of the videos that show one file, only one holds it. */
  private final Map<String, FbxObject> holderOfPath = new HashMap<>();

  private final Map<String, FbxObject> holderOfName = new HashMap<>();
  private final Map<FbxObject, Integer> embedded = new HashMap<>();

  Textures(FbxDocument document, Losses losses) {
    this.losses = losses;
    set = new TextureSet(document.source());
    for (FbxObject video : document.objects("Video")) {
      if (holdsFile(video)) {
        holderOfPath.putIfAbsent(path(video), video);
        holderOfName.putIfAbsent(fileName(path(video)), video);
      }
    }
  }

  static boolean isTexture(FbxObject object) {
    return object.type().equals("Texture") || object.type().equals("LayeredTexture");
  }

  /** Returns null for a texture that has no image. */
  @Nullable Use use(FbxObject texture) {
    return uses.computeIfAbsent(texture, this::read).orElse(null);
  }

  /** Layers and the nodes of shaders have no file, and stand for the first texture below them. */
  private Optional<Use> read(FbxObject outermost) {
    FbxObject texture = outermost;
    for (int depth = 0; depth < MAX_WRAPPERS; depth++) {
      List<FbxObject> videos = texture.parts("Video");
      FbxObject video = videos.isEmpty() ? texture : videos.get(0);
      String path = path(texture).isEmpty() ? path(video) : path(texture);
      if (!path.isEmpty() || holdsFile(video)) {
        return Optional.of(use(texture, path, video));
      }
      List<FbxObject> inner =
          texture.inputs().stream().map(Link::other).filter(Textures::isTexture).toList();
      if (inner.isEmpty()) {
        break;
      }
      if (inner.size() > 1) {
        losses.add("of the textures that are mixed into one, only the first is kept", outermost);
      }
      texture = inner.get(0);
    }
    losses.add("textures without an image are left out", outermost);
    return Optional.empty();
  }

  private Use use(FbxObject texture, String path, FbxObject video) {
    Properties stated = texture.properties();
    Sampler sampler =
        new Sampler(Metadata.NONE, 0, 0, wrap(stated, "WrapModeU"), wrap(stated, "WrapModeV"));
    Metadata placed = new Metadata("", transform(texture), null);
    return new Use(placed, add(path, video, sampler), stated.text("UVSet"));
  }

  private static int wrap(Properties texture, String mode) {
    return texture.integer(mode, 0) == 1 ? TextureSet.CLAMP_TO_EDGE : TextureSet.REPEAT;
  }

  private int add(String path, FbxObject video, Sampler sampler) {
    FbxObject holder =
        holdsFile(video)
            ? video
            : holderOfPath.getOrDefault(path, holderOfName.get(fileName(path)));
    if (holder == null) {
      return set.add(path, set::file, sampler);
    }
    // Embedded files may share a path, or have none.
    String key = "*" + embedded.computeIfAbsent(holder, added -> embedded.size());
    FbxRecord content = holder.record().child("Content");
    String name = fileName(path(holder));
    String extension = name.substring(name.lastIndexOf('.') + 1);
    return set.add(key, added -> set.embedded(name, extension, content.content()), sampler);
  }

  /** FBX scales and turns about pivots, with V upwards; glTF about the corner, with V downwards. */
  private @Nullable String transform(FbxObject texture) {
    Properties stated = texture.properties();
    Vector3d scale = pair(texture, "Scaling", "ModelUVScaling", 1);
    double angle = Math.toRadians(stated.vector("Rotation", 0).z);
    Vector3d scalingPivot = stated.vector("TextureScalingPivot", 0);
    Vector3d rotationPivot = stated.vector("TextureRotationPivot", 0);
    Vector3d arm =
        new Vector3d(0, 1, 0).sub(scalingPivot).mul(scale).add(scalingPivot).sub(rotationPivot);
    double cos = StrictMath.cos(angle);
    double sin = StrictMath.sin(angle);
    Vector3d corner = pair(texture, "Translation", "ModelUVTranslation", 0).add(rotationPivot);
    double u = corner.x + cos * arm.x - sin * arm.y;
    double v = 1 - (corner.y + sin * arm.x + cos * arm.y);
    if (stated.integer("UVSwap", 0) != 0) {
      losses.add("textures that swap U and V are left unswapped", texture);
    }
    boolean none =
        (float) u == 0 && (float) (1 - v) == 1 && angle == 0 && scale.x == 1 && scale.y == 1;
    if (none || !Float.isFinite((float) (u + v + scale.x + scale.y))) {
      return null;
    }
    transformed = true;
    return "{\"%s\":{\"offset\":[%s,%s],\"rotation\":%s,\"scale\":[%s,%s]}}"
        .formatted(
            TRANSFORM,
            Extras.number(u),
            Extras.number(v),
            Extras.number(angle),
            Extras.number(scale.x),
            Extras.number(scale.y));
  }

  /** Returns a property, or else the record that older writers have in its place. */
  private static Vector3d pair(FbxObject texture, String property, String record, double absent) {
    FbxRecord older = texture.record().child(record);
    return texture.properties().states(property) || older.values().isEmpty()
        ? texture.properties().vector(property, absent)
        : new Vector3d(older.number(0, absent), older.number(1, absent), absent);
  }

  private static boolean holdsFile(FbxObject video) {
    return video.record().child("Content").hasContent();
  }

  private static String path(FbxObject object) {
    for (String name : List.of("RelativeFilename", "RelativeFileName", "FileName", "Filename")) {
      String path = object.record().child(name).text(0).strip();
      if (!path.isEmpty()) {
        return path;
      }
    }
    return "";
  }

  private static String fileName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }
}
