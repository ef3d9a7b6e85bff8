package dev.meshcache.loader.internal.watch;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;

/** The system's notices of changes in folders. */
public interface WatcherLibrary {
  /**
   * Watches these folders, but not those below them, until the result is closed. The listener gets
   * true if one of the folders themselves may have been replaced.
   */
  Closeable watch(Set<Path> folders, ThreadFactory threads, Consumer<Boolean> listener)
      throws IOException;
}
