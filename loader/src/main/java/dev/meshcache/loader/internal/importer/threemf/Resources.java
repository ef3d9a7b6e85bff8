package dev.meshcache.loader.internal.importer.threemf;

import dev.meshcache.loader.internal.importer.geometry.Workspace;
import dev.meshcache.loader.internal.importer.prepared.InstanceGraph;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.scene.Warnings;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.XmlTags;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the model parts of a 3MF file add up to. Each part numbers its resources on its own. */
final class Resources {
  /** The heap that a byte of a tag can take once it is strings in a map. */
  private static final int ATTRIBUTE_BYTES = 24;

  final SourceFiles source;
  final ParserBudget budget;
  final Warnings warnings;
  final InstanceGraph instances;
  final Properties properties;
  final Meshes meshes;
  private final ZipArchive archive;
  private final Map<String, ModelObject> objects = new HashMap<>();
  private final Map<String, String> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Deque<String> pending = new ArrayDeque<>();
  private int longestTag;

  Resources(SourceFiles source, ByteBuffer bytes) {
    this.source = source;
    budget = new ParserBudget(source);
    warnings = new Warnings(source);
    archive = new ZipArchive(source, bytes, budget);
    instances = new InstanceGraph(budget);
    Workspace workspace = new Workspace(source, budget);
    properties = new Properties(workspace, archive, budget, warnings);
    meshes = new Meshes(workspace, properties, warnings);
  }

  /** Has a part read in its turn, and returns the one spelling of its path. */
  String need(String path) {
    String part = path.replaceFirst("^/", "");
    String known = parts.putIfAbsent(part, part);
    if (known != null) {
      return known;
    }
    pending.add(part);
    return part;
  }

  boolean has(String part) {
    return archive.has(part);
  }

  @Nullable String nextPart() {
    return pending.poll();
  }

  XmlTags xml(String part) {
    return new XmlTags(Encodings.utf8(archive.read(part)));
  }

  Map<String, String> attributes(XmlTags tags) {
    int length = tags.end() - tags.start();
    budget.spend((double) ATTRIBUTE_BYTES * Math.max(0, length - longestTag));
    longestTag = Math.max(longestTag, length);
    return tags.attributes();
  }

  /** Returns what a resource goes by among those of all parts. */
  static String key(String part, @Nullable String id) {
    return String.valueOf(id).strip().replaceFirst("^\\+?0*(?=\\d)", "") + " of " + part;
  }

  ModelObject addObject(String key, String name) {
    LimitChecks.count(source, objects.size() + 1L, "objects");
    ModelObject object = new ModelObject(name, instances.add(key));
    if (objects.putIfAbsent(key, object) != null) {
      throw new IllegalArgumentException("has the object " + key + " twice");
    }
    return object;
  }

  ModelObject object(String key) {
    ModelObject object = objects.get(key);
    if (object == null) {
      throw new IllegalArgumentException("refers to the object " + key + ", which is not there");
    }
    return object;
  }
}
