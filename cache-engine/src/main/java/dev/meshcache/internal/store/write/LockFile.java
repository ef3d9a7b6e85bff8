package dev.meshcache.internal.store.write;

import dev.meshcache.internal.store.layout.StoreDirectory;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file whose bytes are locked one by one, which the system unlocks when the process dies.
 *
 * <p>Closing any descriptor of a file drops all of the process's locks on it, so the stores of a
 * JVM share one descriptor per file. It is only ever asked to try a lock, to release it and to
 * close, none of which an interrupt can break.
 */
final class LockFile {
  private static final Map<Object, LockFile> OPEN = new HashMap<>();

  private final Object key;
  private final Object identity;
  private final FileChannel channel;
  private int users;

  private LockFile(Object key, Object identity, FileChannel channel) {
    this.key = key;
    this.identity = identity;
    this.channel = channel;
  }

  static LockFile open(Path path) throws IOException {
    synchronized (OPEN) {
      // This opens a descriptor only for a file that is new, and so holds no lock.
      path.toFile().createNewFile();
      Object identity = StoreDirectory.identity(path);
      if (identity == null) {
        throw new NoSuchFileException(path.toString());
      }
      // A time, as on Windows, does not tell two files apart.
      Object key = identity instanceof FileTime ? List.of(path.toRealPath(), identity) : identity;
      LockFile file = OPEN.get(key);
      if (file == null) {
        file = new LockFile(key, identity, FileChannel.open(path, StandardOpenOption.WRITE));
        OPEN.put(key, file);
      }
      file.users++;
      return file;
    }
  }

  /** Returns whether the path still leads to this file. */
  boolean isAt(Path path) {
    return identity.equals(StoreDirectory.identity(path));
  }

  /** Returns the lock, or null if a process, this one included, holds it. */
  @Nullable FileLock tryLock(int position) throws IOException {
    try {
      return channel.tryLock(position, 1, false);
    } catch (OverlappingFileLockException heldInThisJvm) {
      return null;
    }
  }

  void close() throws IOException {
    synchronized (OPEN) {
      if (--users == 0) {
        OPEN.remove(key);
        channel.close();
      }
    }
  }
}
