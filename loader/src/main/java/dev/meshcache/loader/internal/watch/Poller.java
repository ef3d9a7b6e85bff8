package dev.meshcache.loader.internal.watch;

import dev.meshcache.loader.internal.source.FileState;
import dev.meshcache.loader.internal.source.Stamp;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Tells listeners when their subjects change. Every subject is polled in turn, within a fixed share
 * of the time, so no change is missed for good; notices and recent changes only say where to look
 * first. For one thread.
 */
final class Poller {
  private static final long FOLDERS_NS = 500_000;
  private static final long FILES_WITHOUT_NOTICE_NS = 4_000_000;
  private static final long ALL_FILES_NS = 200_000;
  private static final long LISTINGS_NS = 300_000;
  private static final int MAX_RECENT = 32;

  /** So that a slow disk or a busy machine stops no round. */
  private static final int MIN_VISITS = 16;

  private final Notices notices;
  private final Predicate<String> isModel;
  private final Map<Runnable, Map<Subject, Probe>> interests = new HashMap<>();
  private final Map<Path, WatchedFolder> byPath = new HashMap<>();
  private final Set<WatchedFolder> folders = new HashSet<>();
  private final Set<Probe> files = new HashSet<>();

  /** The files that changed last, which are the likeliest to change next. */
  private final Set<Probe> recent = new LinkedHashSet<>();

  private final Set<WatchedFolder> dueFolders = new HashSet<>();
  private final Set<Probe> dueFiles = new HashSet<>();
  private final Round<WatchedFolder> allFolders =
      new Round<>(folders, any -> true, FOLDERS_NS, MIN_VISITS);
  private final Round<Probe> filesWithoutNotice =
      new Round<>(files, Poller::lacksNotice, FILES_WITHOUT_NOTICE_NS, MIN_VISITS);

  /** Notices say nothing of a write through a hard link, or by another machine. */
  private final Round<Probe> otherFiles =
      new Round<>(files, file -> !lacksNotice(file), ALL_FILES_NS, MIN_VISITS);

  /** On FAT under Windows, and on some mounts, a new file changes no time of its folder. */
  private final Round<WatchedFolder> listings =
      new Round<>(folders, WatchedFolder::hasListings, LISTINGS_NS, 0);

  Poller(Notices notices, Predicate<String> isModel) {
    this.notices = notices;
    this.isModel = isModel;
  }

  private static boolean lacksNotice(Probe file) {
    return file.link || (file.folder.isPresent() && !file.folder.notified);
  }

  /**
   * Replaces what a listener depends on. It is also called for a subject that is new to it, which
   * may have changed since the caller looked. It must not call this poller.
   */
  void listen(Runnable listener, Set<Subject> subjects) {
    Map<Subject, Probe> probes = interests.computeIfAbsent(listener, added -> new HashMap<>(2));
    for (Subject subject : subjects) {
      if (probes.computeIfAbsent(subject, this::probe).listeners.add(listener)) {
        listener.run();
      }
    }
    for (Probe probe : List.copyOf(probes.values())) {
      if (!subjects.contains(probe.subject)) {
        probes.remove(probe.subject);
        probe.listeners.remove(listener);
        if (probe.listeners.isEmpty()) {
          remove(probe);
        }
      }
    }
    if (probes.isEmpty()) {
      interests.remove(listener);
    }
  }

  private Probe probe(Subject subject) {
    WatchedFolder folder =
        byPath.computeIfAbsent(subject.folder(), path -> new WatchedFolder(path, isModel));
    folders.add(folder);
    dueFolders.add(folder);
    Probe probe = folder.probe(subject);
    if (subject instanceof Subject.File && files.add(probe)) {
      dueFiles.add(probe);
    }
    return probe;
  }

  private void remove(Probe probe) {
    files.remove(probe);
    recent.remove(probe);
    if (probe.folder.remove(probe)) {
      byPath.remove(probe.folder.path);
      folders.remove(probe.folder);
      notices.drop(probe.folder);
    }
  }

  /** Looks at what is due, and at the next slice of all else. */
  void poll() {
    notices.drain(this::noticed, this::noticedAny);
    dueFolders.stream().filter(folders::contains).forEach(this::check);
    dueFolders.clear();
    allFolders.advance(this::check);
    listings.advance(WatchedFolder::list);
    dueFiles.addAll(recent);
    dueFiles.stream().filter(files::contains).forEach(this::check);
    dueFiles.clear();
    filesWithoutNotice.advance(this::check);
    otherFiles.advance(this::check);
  }

  private void noticed(WatchedFolder folder, Path path) {
    dueFolders.add(folder);
    Probe file = folder.files.get(new Subject.File(path));
    if (file != null) {
      dueFiles.add(file);
    }
  }

  private void noticedAny(WatchedFolder folder) {
    dueFolders.add(folder);
    dueFiles.addAll(folder.files.values());
  }

  private void check(WatchedFolder folder) {
    if (folder.check()) {
      dueFiles.addAll(folder.files.values());
      notices.follow(folder);
    }
  }

  private void check(Probe file) {
    Path path = ((Subject.File) file.subject).path();
    Stamp stamp = new Stamp();
    stamp.add(FileState.ifPresent(path));
    boolean known = file.isKnown();
    if (file.update(stamp.value())) {
      file.link = Files.isSymbolicLink(path);
      if (known) {
        recent.remove(file);
        recent.add(file);
        if (recent.size() > MAX_RECENT) {
          recent.remove(recent.iterator().next());
        }
      }
    }
  }

  void close() {
    notices.close();
  }
}
