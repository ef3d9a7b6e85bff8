package dev.meshcache.loader.internal.watch;

import io.methvin.watcher.DirectoryChangeEvent;
import io.methvin.watcher.DirectoryWatcher;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.slf4j.helpers.NOPLogger;

/**
 * Watches through directory-watcher, because the JDK only polls on macOS. It may run in a class
 * loader of its own.
 */
public final class DirectoryWatcherLibrary implements WatcherLibrary {
  @Override
  public Closeable watch(Set<Path> folders, ThreadFactory threads, Consumer<Boolean> listener)
      throws IOException {
    DirectoryWatcher watcher =
        DirectoryWatcher.builder()
            .paths(List.copyOf(folders))
            .fileHashing(false)
            .logger(NOPLogger.NOP_LOGGER)
            // No descent: a model may lie in a home folder with a million others below it.
            .fileTreeVisitor((folder, onFolder, onFile) -> onFolder.call(folder))
            .listener(event -> listener.accept(mayReplace(event, folders)))
            .build();
    CompletableFuture<Void> loop = watcher.watchAsync(task -> threads.newThread(task).start());
    if (loop.isCompletedExceptionally()) {
      watcher.close();
      throw new IOException(loop.handle((none, failure) -> String.valueOf(failure)).join());
    }
    return watcher::close;
  }

  private static boolean mayReplace(DirectoryChangeEvent event, Set<Path> folders) {
    return event.eventType() == DirectoryChangeEvent.EventType.OVERFLOW
        || (event.eventType() != DirectoryChangeEvent.EventType.MODIFY
            && folders.contains(event.path()));
  }
}
