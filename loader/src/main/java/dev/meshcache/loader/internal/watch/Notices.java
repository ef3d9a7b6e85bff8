package dev.meshcache.loader.internal.watch;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import dev.meshcache.loader.internal.load.FailureReporter;
import dev.meshcache.loader.internal.schedule.Threads;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The system's notices of changes in folders. They only bring a look forward, so any may be lost.
 *
 * <p>Whatever waits for the JDK's own thread runs on a thread apart, which that one's death would
 * block for ever. The methods are for one thread.
 */
final class Notices {
  /** Opens the service. */
  interface Source {
    WatchService open() throws IOException;
  }

  private final @Nullable Source source;
  private final ExecutorService thread = Threads.pool("events", 1);

  /** Several paths may lead to one folder, which has one key. */
  private final Map<WatchKey, Set<WatchedFolder>> folders = new ConcurrentHashMap<>();

  private final Queue<WatchedFolder> registered = new ConcurrentLinkedQueue<>();
  private volatile @Nullable WatchService service;

  // These belong to the thread apart.
  private final Map<WatchedFolder, WatchKey> keys = new HashMap<>();
  private boolean warned;

  /** Takes null to give no notices. */
  Notices(@Nullable Source source) {
    this.source = source;
  }

  /**
   * Returns Linux's notices, and none elsewhere. Windows refuses to rename any folder above one
   * that is watched, and on macOS the JDK would only list every folder every few seconds.
   */
  static Notices ofThisSystem() {
    boolean linux = "Linux".equals(System.getProperty("os.name"));
    return new Notices(linux ? FileSystems.getDefault()::newWatchService : null);
  }

  /** Asks for notices of the folder that is at this one's path now. */
  void follow(WatchedFolder folder) {
    Source from = source;
    if (from != null) {
      folder.notified = false;
      thread.execute(() -> register(folder, from));
    }
  }

  void drop(WatchedFolder folder) {
    if (source != null) {
      thread.execute(() -> cancel(folder));
    }
  }

  /** Passes on the paths that may have changed, and the folders in which any may have. */
  void drain(BiConsumer<WatchedFolder, Path> onPath, Consumer<WatchedFolder> onAny) {
    for (WatchedFolder folder = registered.poll(); folder != null; folder = registered.poll()) {
      onAny.accept(folder);
    }
    WatchService open = service;
    // A key that is written to without pause comes back at once, so each gets about one turn.
    for (int turns = folders.size(); open != null && turns > 0; turns--) {
      WatchKey key = open.poll();
      if (key == null) {
        return;
      }
      List<WatchEvent<?>> events = key.pollEvents();
      boolean deleted = !key.reset();
      for (WatchedFolder folder : folders.getOrDefault(key, Set.of())) {
        for (WatchEvent<?> event : events) {
          if (event.context() instanceof Path name) {
            onPath.accept(folder, folder.path.resolve(name));
          } else {
            onAny.accept(folder);
          }
        }
        if (deleted) {
          // The next folder of this name may well get the same inode, and so look the same.
          follow(folder);
        }
      }
    }
  }

  private void register(WatchedFolder folder, Source from) {
    cancel(folder);
    try {
      WatchService open = service;
      if (open == null) {
        open = from.open();
        service = open;
      }
      WatchKey key = folder.path.register(open, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
      keys.put(folder, key);
      folders.computeIfAbsent(key, added -> ConcurrentHashMap.newKeySet()).add(folder);
      folder.notified = key.isValid();
      registered.add(folder);
    } catch (NoSuchFileException | NotDirectoryException | AccessDeniedException expected) {
      // Its files are polled.
    } catch (IOException refused) {
      if (!warned) {
        warned = true;
        FailureReporter.warn("polling for changes, which is slower: " + refused.getMessage(), null);
      }
    }
  }

  private void cancel(WatchedFolder folder) {
    folder.notified = false;
    WatchKey key = keys.remove(folder);
    Set<WatchedFolder> sharing = key == null ? null : folders.get(key);
    if (key != null && sharing != null && sharing.remove(folder) && sharing.isEmpty()) {
      folders.remove(key);
      key.cancel();
    }
  }

  void close() {
    if (source != null) {
      thread.execute(this::closeService);
    }
    thread.shutdown();
  }

  private void closeService() {
    WatchService open = service;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException e) {
      FailureReporter.warn("a watch could not be closed", e);
    }
  }
}
