package dev.meshcache.loader.internal.watch;

import dev.meshcache.loader.internal.source.FileState;
import dev.meshcache.loader.internal.source.FolderListings;
import dev.meshcache.loader.internal.source.Stamp;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** The probes of one folder, whose own times say when to list it at once. For one thread. */
final class WatchedFolder {
  private static final long UNREADABLE = -1;

  final Path path;
  final Map<Subject, Probe> files = new HashMap<>();
  private final Map<Subject, Probe> listings = new HashMap<>();
  private final Predicate<String> isModel;

  /** Whether the system gives notice of changes here. */
  volatile boolean notified;

  private boolean present;
  private long identity;
  private long stamp;
  private boolean listed;

  WatchedFolder(Path path, Predicate<String> isModel) {
    this.path = path;
    this.isModel = isModel;
  }

  Probe probe(Subject subject) {
    return probesOf(subject)
        .computeIfAbsent(
            subject,
            added -> {
              listed &= added instanceof Subject.File;
              return new Probe(added, this);
            });
  }

  /** Returns whether that was the last probe. */
  boolean remove(Probe probe) {
    probesOf(probe.subject).remove(probe.subject);
    return files.isEmpty() && listings.isEmpty();
  }

  private Map<Subject, Probe> probesOf(Subject subject) {
    return subject instanceof Subject.File ? files : listings;
  }

  boolean hasListings() {
    return present && !listings.isEmpty();
  }

  boolean isPresent() {
    return present;
  }

  /**
   * Updates the probes of the listing, and returns whether another folder, or none, is here now.
   */
  boolean check() {
    Stamp now = new Stamp();
    FileState state = FileState.ifPresent(path);
    now.add(state);
    if (!listings.isEmpty() && !(listed && now.value() == stamp)) {
      stamp = now.value();
      listed = false;
      listed = (list() || state == null || !state.isDirectory()) && now.isSettled();
    }
    long found = state == null ? 0 : state.identity();
    boolean replaced = present != (state != null) || identity != found;
    present = state != null;
    identity = found;
    return replaced;
  }

  /** Returns false if the folder could not be read, which may pass with no change of its times. */
  boolean list() {
    Subject contents = new Subject.Contents(path);
    boolean wantsContents = listings.containsKey(contents);
    Map<Subject, Long> sums = new HashMap<>();
    try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
      for (Path child : children) {
        String name = String.valueOf(child.getFileName());
        Subject spelling = new Subject.Name(path, FolderListings.fold(name));
        if (listings.containsKey(spelling)) {
          sums.merge(spelling, Stamp.of(name), Long::sum);
        }
        if (wantsContents && (isModel.test(name) || !Files.isRegularFile(child))) {
          sums.merge(contents, Stamp.of(name), Long::sum);
        }
      }
    } catch (IOException | DirectoryIteratorException unreadable) {
      listings.values().forEach(probe -> probe.update(UNREADABLE));
      return false;
    }
    listings.forEach((subject, probe) -> probe.update(sums.getOrDefault(subject, 0L)));
    return true;
  }
}
