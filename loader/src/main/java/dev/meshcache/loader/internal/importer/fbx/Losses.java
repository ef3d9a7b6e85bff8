package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What could not be kept: one warning for each kind, which names the first few objects. */
final class Losses {
  private static final int NAMED = 5;
  private static final int NAME_CHARS = 100;

  private final Map<String, Set<String>> byKind = new LinkedHashMap<>();

  void add(String kind, FbxObject object) {
    add(kind, label(object));
  }

  void add(String kind, String property, FbxObject object) {
    add(kind, quoted(property) + " of " + label(object));
  }

  void report(SourceFiles source) {
    byKind.forEach(
        (kind, all) -> {
          String named = all.stream().limit(NAMED).collect(Collectors.joining(", "));
          int more = all.size() - NAMED;
          source.warn(kind + ": " + named + (more > 0 ? " and " + more + " more" : ""));
        });
  }

  private void add(String kind, String what) {
    byKind.computeIfAbsent(kind, added -> new LinkedHashSet<>()).add(what);
  }

  /** Geometries and attributes often have no name, but the model that they belong to does. */
  private static String label(FbxObject object) {
    boolean borrows = object.name().isEmpty() && !object.outputs().isEmpty();
    return quoted((borrows ? object.outputs().get(0).other() : object).name());
  }

  private static String quoted(String name) {
    return '"' + (name.length() > NAME_CHARS ? name.substring(0, NAME_CHARS) + "..." : name) + '"';
  }
}
