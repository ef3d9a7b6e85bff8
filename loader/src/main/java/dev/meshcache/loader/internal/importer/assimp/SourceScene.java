package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.internal.natives.assimp.AssimpScene;
import dev.meshcache.loader.internal.importer.prepared.Corrections;
import dev.meshcache.loader.internal.importer.prepared.PreparedFile;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.util.Map;

/** What a conversion reads from: Assimp's scene, the corrections to it, and the model's files. */
final class SourceScene {
  final SourceFiles source;
  final AssimpScene parsed;
  final Corrections corrections;

  private final String fileName;
  private final Map<String, String> realNames;

  SourceScene(SourceFiles source, PreparedFile file, AssimpScene parsed, Corrections corrections) {
    this.source = source;
    this.parsed = parsed;
    this.corrections = corrections;
    this.fileName = file.name();
    this.realNames = corrections.realNames(parsed);
  }

  /** Returns the name to keep for one that Assimp reports: none for those that it made up. */
  String realName(String reported) {
    boolean madeUp =
        reported.equals(fileName)
            || reported.startsWith("$ColladaAutoName$")
            || (reported.startsWith("<") && reported.endsWith(">"));
    return realNames.getOrDefault(reported, madeUp ? "" : reported);
  }
}
