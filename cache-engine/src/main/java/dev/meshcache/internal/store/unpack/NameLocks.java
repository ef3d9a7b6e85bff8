package dev.meshcache.internal.store.unpack;

import dev.meshcache.internal.bytes.ContentHash;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Locks on names, among all threads and processes that use one folder. Each name is a byte of one
 * file, which is never deleted, as that would race with opening it. Nor is it closed: POSIX would
 * drop the locks of another copy of meshcache in this JVM. A dead process holds none.
 */
final class NameLocks {
  private static final String FILE = "packs.lock";

  private static final Map<Path, NameLocks> OPEN = new HashMap<>();
  // Kept from the collector, which would close them.
  private static final List<NameLocks> REPLACED = new ArrayList<>();

  /** A lock and how many hold it. It is null where the file system has no locks. */
  private static final class Held {
    final @Nullable FileLock lock;
    final boolean shared;
    int count = 1;

    Held(@Nullable FileLock lock, boolean shared) {
      this.lock = lock;
      this.shared = shared;
    }
  }

  private final FileChannel channel;
  private final Map<String, Held> held = new HashMap<>();

  private NameLocks(Path file) throws IOException {
    channel = new RandomAccessFile(file.toFile(), "rw").getChannel();
  }

  static synchronized NameLocks in(Path folder) throws IOException {
    Path file = folder.resolve(FILE);
    NameLocks known = OPEN.get(file);
    // Users may empty their cache folder.
    if (known == null || !Files.exists(file)) {
      if (known != null) {
        REPLACED.add(known);
      }
      known = new NameLocks(file);
      OPEN.put(file, known);
    }
    return known;
  }

  /** Returns whether the name is now held, together with whoever else shares it. */
  boolean tryShare(String name) {
    return tryLock(name, true);
  }

  /** Returns whether the name is now held by the caller alone. */
  boolean tryTake(String name) {
    return tryLock(name, false);
  }

  private synchronized boolean tryLock(String name, boolean shared) {
    Held known = held.get(name);
    if (known != null) {
      boolean joins = shared && known.shared;
      known.count += joins ? 1 : 0;
      return joins;
    }
    FileLock lock = null;
    try {
      long position = ContentHash.of(name.getBytes(StandardCharsets.UTF_8), 0) >>> 33;
      lock = channel.tryLock(position, 1, shared);
      if (lock == null) {
        return false;
      }
    } catch (OverlappingFileLockException heldInThisJvm) {
      return false;
    } catch (IOException noLocks) {
      // Then all may read, and nobody may delete.
      if (!shared) {
        return false;
      }
    }
    held.put(name, new Held(lock, shared));
    return true;
  }

  synchronized void release(String name) {
    Held known = held.get(name);
    if (known != null && --known.count == 0) {
      held.remove(name);
      try {
        if (known.lock != null) {
          known.lock.release();
        }
      } catch (IOException stillLocked) {
        // It ends with the process, and only keeps a copy from being deleted until then.
      }
    }
  }
}
