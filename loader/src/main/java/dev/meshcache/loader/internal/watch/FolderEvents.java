package dev.meshcache.loader.internal.watch;

import dev.meshcache.loader.internal.schedule.Threads;
import dev.meshcache.loader.internal.source.AssetRoot;
import io.methvin.watcher.DirectoryChangeEvent;
import io.methvin.watcher.DirectoryWatcher;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.helpers.NOPLogger;

/** Says that something happened in one of a changing set of folders. For one thread. */
final class FolderEvents implements Closeable {
  private final Runnable onEvent;
  private final AtomicBoolean replaced = new AtomicBoolean();
  private Set<Path> watched = Set.of();
  private @Nullable DirectoryWatcher watcher;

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
    watcher =
        DirectoryWatcher.builder()
            .paths(List.copyOf(folders))
            .fileHashing(false)
            .logger(NOPLogger.NOP_LOGGER)
            // No descent: a model may lie in a home folder with a million others below it.
            .fileTreeVisitor((folder, onFolder, onFile) -> onFolder.call(folder))
            .listener(event -> heard(event, folders))
            .build();
    CompletableFuture<Void> loop =
        watcher.watchAsync(task -> Threads.named("events").newThread(task).start());
    if (loop.isCompletedExceptionally()) {
      throw new IOException(loop.handle((none, failure) -> String.valueOf(failure)).join());
    }
  }

  private void heard(DirectoryChangeEvent event, Set<Path> folders) {
    if (event.eventType() == DirectoryChangeEvent.EventType.OVERFLOW
        || (event.eventType() != DirectoryChangeEvent.EventType.MODIFY
            && folders.contains(event.path()))) {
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
    DirectoryWatcher previous = watcher;
    watcher = null;
    watched = Set.of();
    if (previous != null) {
      previous.close();
    }
  }
}
