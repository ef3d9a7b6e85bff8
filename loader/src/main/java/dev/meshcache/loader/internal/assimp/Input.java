package dev.meshcache.loader.internal.assimp;

import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** A file as Assimp is to see it, and what was learnt while it was made ready. */
final class Input {
  final SourceFiles source;
  final Format format;

  /** The files that stand in for the model's own, by the name under which Assimp opens them. */
  final Map<String, ByteBuffer> files = new HashMap<>();

  /** The real names of nodes and meshes, by the name that Assimp reports. */
  final Map<String, String> names = new HashMap<>();

  /** The real texture files, by the name that Assimp reports. */
  final Map<String, TextureFile> textures = new HashMap<>();

  /** What Assimp gets wrong about cameras, by the name that it reports. */
  final Map<String, Lens> lenses = new HashMap<>();

  /** The morph targets of Collada's geometries, by ID. */
  final Map<String, List<ColladaMorphs.Target>> morphs = new LinkedHashMap<>();

  /** The names of a 3DS file's objects that are meshes. */
  final List<String> objectNames = new ArrayList<>();

  /** The files that Assimp asked for in vain. */
  final Set<String> missing = new LinkedHashSet<>();

  /** The root's transform, where Assimp does not bring the scene to metres with Y up. */
  @Nullable Matrix4d root;

  /** The base colour texture of a format that has one for the whole file. */
  @Nullable String onlyTexture;

  /** False if the file may rightly hold nothing but nodes, cameras or animations. */
  boolean hasGeometry = true;

  private String mainFile = "";

  Input(SourceFiles source, Format format) {
    this.source = source;
    this.format = format;
  }

  /**
   * A texture's file, with the offset and scale of its coordinates, whose origin is at the bottom.
   */
  record TextureFile(String path, float offsetU, float offsetV, float scaleU, float scaleV) {}

  /** A camera's pose below the root, if it is known, and its numbers under Collada's names. */
  record Lens(@Nullable Matrix4d pose, Map<String, Double> optics) {
    double get(String name) {
      return optics.getOrDefault(name, 0.0);
    }
  }

  /** Sets the file that Assimp starts from. The extension chooses its reader. */
  void main(String extension, ByteBuffer bytes) {
    mainFile = "meshcache-input." + extension;
    files.put(mainFile, bytes);
  }

  String mainFile() {
    return mainFile;
  }

  /** Returns the name to keep for one that Assimp reports: none for those that it made up. */
  String realName(String reported) {
    boolean madeUp =
        reported.equals(mainFile)
            || reported.startsWith("$ColladaAutoName$")
            || (reported.startsWith("<") && reported.endsWith(">"));
    return names.getOrDefault(reported, madeUp ? "" : reported);
  }

  /** Answers a read by Assimp. */
  @Nullable ByteBuffer open(String name) {
    ByteBuffer prepared = files.get(name);
    if (prepared != null || name.contains("meshcache-input")) {
      return prepared;
    }
    ByteBuffer found = findUri(name);
    if (found == null) {
      missing.add(name);
    }
    return found;
  }

  /** Finds a file, trying other code pages for a name that did not say which it is in. */
  @Nullable ByteBuffer find(String reference) {
    ByteBuffer found = source.find(reference);
    if (found == null) {
      for (String reading : Encodings.otherReadings(reference)) {
        found = source.find(reading);
        if (found != null) {
          break;
        }
      }
    }
    return found;
  }

  /** Like {@link #find}, for a reference that may have percent escapes. */
  @Nullable ByteBuffer findUri(String uri) {
    String escaped = uri.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
    String path = URLDecoder.decode(escaped, StandardCharsets.UTF_8);
    ByteBuffer found = path.equals(uri) ? null : source.find(path);
    return found != null ? found : find(uri);
  }

  void checkCount(long count, String kind) {
    if (count > source.limits().maxObjects()) {
      throw new IllegalArgumentException(
          "has more than " + source.limits().maxObjects() + " " + kind + " (the limit maxObjects)");
    }
  }

  void checkDecodedBytes(long bytes) {
    checkDecodedBytes(bytes, source.limits());
  }

  static void checkDecodedBytes(long bytes, Limits limits) {
    if (bytes < 0 || bytes > limits.maxDecodedBytes()) {
      throw new IllegalArgumentException(
          "decodes to more than "
              + limits.maxDecodedBytes()
              + " bytes (the limit maxDecodedBytes)");
    }
  }

  static void checkDepth(int depth) {
    if (depth > NativeScene.MAX_DEPTH) {
      throw new IllegalArgumentException(
          "is nested more than " + NativeScene.MAX_DEPTH + " levels deep, which is the limit");
    }
  }
}
