package dev.meshcache.loader;

import dev.meshcache.ModelStore;
import dev.meshcache.loader.Explanation.Reason;
import dev.meshcache.loader.internal.freshness.Content;
import dev.meshcache.loader.internal.freshness.Freshness;
import dev.meshcache.loader.internal.freshness.KeySuffix;
import dev.meshcache.loader.internal.freshness.LineEnds;
import dev.meshcache.loader.internal.freshness.Origin;
import dev.meshcache.loader.internal.freshness.SourceScan;
import dev.meshcache.loader.internal.load.MountedPacks;
import dev.meshcache.loader.internal.load.PathResolver;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.LoadRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares a file with its entry as a load would, and puts the first difference into words. */
final class Explainer {
  private final ModelStore store;
  private final PathResolver paths;
  private final Freshness freshness;
  private final @Nullable MountedPacks packs;

  Explainer(
      ModelStore store, PathResolver paths, Freshness freshness, @Nullable MountedPacks packs) {
    this.packs = packs;
    this.store = store;
    this.paths = paths;
    this.freshness = freshness;
  }

  Explanation explain(Path file) {
    LoadRequest request = paths.request(file);
    String key = paths.keyOf(file);
    try {
      MountedPacks.Found found = packs == null ? null : packs.find(file);
      if (found != null) {
        return new Explanation(
            found.key(),
            Reason.FRESH,
            "there is no such file, and the pack " + found.pack().name() + " has it");
      }
    } catch (ImportFailure refusal) {
      Reason reason = refusal.getCause() == null ? Reason.SOURCE_MISSING : Reason.DAMAGED;
      return new Explanation(key, reason, "it " + refusal.problem());
    }
    if (!Files.isRegularFile(file)) {
      return new Explanation(key, Reason.SOURCE_MISSING, "there is no such file");
    }
    if (request.importerVersion() == null) {
      return new Explanation(key, Reason.NO_IMPORTER, request.describeMissingImporter());
    }
    Origin origin = Origin.of(store, key);
    if (origin == null) {
      return absence(key, paths.plainKeyOf(file));
    }
    if (!freshness.hasSameImporter(request, origin)) {
      String versions =
          origin.importer() + ", and the importer is now " + request.importerVersion();
      return new Explanation(key, Reason.IMPORTER_CHANGED, "it was imported by " + versions);
    }
    if (!freshness.hasSameOptions(origin)) {
      return new Explanation(
          key, Reason.IMPORTER_CHANGED, "another version of the transforms processed it");
    }
    SourceScan difference = freshness.difference(file, origin);
    if (difference == null) {
      return new Explanation(key, Reason.FRESH, "the file and all that it refers to are unchanged");
    }
    int index = difference.changed();
    if (index == SourceScan.SOURCE) {
      String change = change(origin.source(), difference);
      return new Explanation(key, Reason.SOURCE_CHANGED, "the file " + change);
    }
    String change = change(origin.content(index), difference);
    return new Explanation(
        key, Reason.REFERENCE_CHANGED, "\"" + origin.reference(index) + "\" " + change);
  }

  private static String change(Content before, SourceScan difference) {
    Content now = difference.found();
    if (now.size() < 0) {
      return now.matches(Content.ABSENT) ? "is gone" : "can no longer be read";
    }
    if (before.size() < 0) {
      return "has appeared";
    }
    LineEnds ends = difference.changedLineEnds();
    return ends == null
        ? "has changed"
        : "has changed only in its line ends, from "
            + ends.other()
            + " to "
            + ends
            + ", as by Git's core.autocrlf; mark it -text in .gitattributes and check it out again";
  }

  private Explanation absence(String key, String plainKey) {
    KeySuffix wanted = KeySuffix.parse(key.substring(plainKey.length()));
    List<String> otherOptions = new ArrayList<>();
    List<String> otherProcessors = new ArrayList<>();
    for (String stored : store.keys()) {
      if (stored.equals(key)) {
        return new Explanation(
            key, Reason.DAMAGED, "its entry is damaged or does not say what it was made from");
      }
      if (stored.equals(plainKey) || stored.startsWith(plainKey + "?")) {
        String suffix = stored.substring(plainKey.length());
        otherOptions.add(suffix.isEmpty() ? "default" : suffix.substring(1));
        KeySuffix found = KeySuffix.parse(suffix);
        if (found.options().equals(wanted.options())) {
          otherProcessors.add(processors(found));
        }
      }
    }
    if (otherOptions.isEmpty()) {
      return new Explanation(key, Reason.NOT_CACHED, "it is not in the cache");
    }
    return new Explanation(
        key,
        Reason.OTHER_OPTIONS,
        otherProcessors.isEmpty()
            ? "it is cached with other import options only: " + String.join("; ", otherOptions)
            : "it is cached with "
                + String.join(" and with ", otherProcessors)
                + ", and this cache has "
                + processors(wanted));
  }

  private static String processors(KeySuffix suffix) {
    List<String> ids = suffix.processors();
    return ids.isEmpty()
        ? "no processor"
        : (ids.size() == 1 ? "processor \"" : "processors \"") + String.join("\", \"", ids) + "\"";
  }
}
