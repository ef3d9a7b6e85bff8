package dev.meshcache.loader.internal.watch;

import dev.meshcache.internal.library.LibraryLoader;
import dev.meshcache.loader.internal.schedule.Threads;
import dev.meshcache.loader.internal.source.AssetRoot;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Says that something happened in one of a changing set of folders. For one thread. */
final class FolderEvents implements Closeable {
  private static @Nullable WatcherLibrary library;

  private final Runnable onEvent;
  private final AtomicBoolean replaced = new AtomicBoolean();
  private Set<Path> watched = Set.of();
  private @Nullable Closeable watcher;

  FolderEvents(Runnable onEvent) {
    this.onEvent = onEvent;
  }

  /** Watches these folders from now on. Returns true if events may have been missed until now. */
  boolean watch(Set<Path> folders) throws IOException {
    Set<Path> wanted = new HashSet<>();
    for (Path folder : folders) {
      // Only a folder's parent hears that it was made, renamed or linked elsewhere.
      wanted.add(nearestExisting(folder));
      wanted.add(nearestExisting(AssetRoot.folderOf(folder)));
    }
    if (!replaced.getAndSet(false) && wanted.equals(watched)) {
      return false;
    }
    close();
    if (!wanted.isEmpty()) {
      start(wanted);
    }
    watched = wanted;
    return true;
  }

  private void start(Set<Path> folders) throws IOException {
    try {
      watcher = library().watch(folders, Threads.named("events"), this::heard);
    } catch (ReflectiveOperationException | LinkageError missing) {
      throw new IOException("directory-watcher could not be loaded: " + missing, missing);
    }
  }

  private static synchronized WatcherLibrary library() throws ReflectiveOperationException {
    if (library == null) {
      library = loadLibrary();
    }
    return library;
  }

  private static WatcherLibrary loadLibrary() throws ReflectiveOperationException {
    Module loader = FolderEvents.class.getModule();
    if (!loader.isNamed()) {
      return new DirectoryWatcherLibrary();
    }
    String here = FolderEvents.class.getPackageName();
    String binding = here + ".DirectoryWatcherLibrary";
    ClassLoader classes = LibraryLoader.of(FolderEvents.class, binding, "io.methvin.");
    loader.addExports(here, classes.getUnnamedModule());
    return classes
        .loadClass(binding)
        .asSubclass(WatcherLibrary.class)
        .getConstructor()
        .newInstance();
  }

  private void heard(boolean foldersReplaced) {
    if (foldersReplaced) {
      replaced.set(true);
    }
    onEvent.run();
  }

  private static Path nearestExisting(Path folder) {
    Path path = AssetRoot.realOrNormal(folder);
    while (path.getParent() != null && !(Files.isDirectory(path) && Files.isReadable(path))) {
      path = path.getParent();
    }
    return path;
  }

  @Override
  public void close() throws IOException {
    Closeable previous = watcher;
    watcher = null;
    watched = Set.of();
    if (previous != null) {
      previous.close();
    }
  }
}
