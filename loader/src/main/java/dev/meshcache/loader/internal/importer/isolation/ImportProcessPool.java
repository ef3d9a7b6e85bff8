package dev.meshcache.loader.internal.importer.isolation;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The child JVMs of one importer: one for each import that is running, kept for the next. */
public final class ImportProcessPool {
  private final Class<?> main;
  private final Duration timeLimit;
  private final Set<ImportProcess> all = new HashSet<>();
  private final Deque<ImportProcess> idle = new ArrayDeque<>();
  private boolean closed;

  /** Starts no JVM yet. The main class must call {@link ImportServer#serve}. */
  public ImportProcessPool(Class<?> main, Duration timeLimit) {
    this.main = main;
    this.timeLimit = timeLimit;
  }

  /** Has a child read the bytes, with this source to look other files up in. */
  public ModelData read(String format, SourceFiles source, ByteBuffer bytes) {
    for (boolean first = true; ; first = false) {
      ImportProcess child = take(source, first);
      try {
        return child.read(format, source, bytes, timeLimit);
      } catch (IOException e) {
        String problem = child.stopAndDescribe(timeLimit);
        if (isClosed()) {
          throw closed(source);
        }
        if (!first || !child.diedIdle()) {
          throw new ImportFailure(source.name(), problem, e);
        }
      } finally {
        if (!keep(child)) {
          child.kill();
        }
      }
    }
  }

  public void close() {
    List<ImportProcess> running;
    synchronized (this) {
      closed = true;
      running = new ArrayList<>(all);
      all.clear();
      idle.clear();
    }
    for (ImportProcess child : running) {
      child.kill();
    }
  }

  private synchronized ImportProcess take(SourceFiles source, boolean reuse) {
    if (closed) {
      throw closed(source);
    }
    if (reuse && !idle.isEmpty()) {
      return idle.pop();
    }
    try {
      ImportProcess child = new ImportProcess(main);
      all.add(child);
      return child;
    } catch (IOException e) {
      throw new ImportFailure(
          source.name(), "the JVM to run Assimp did not start: " + e.getMessage(), e);
    }
  }

  private synchronized boolean keep(ImportProcess child) {
    if (closed
        || !child.isReusable()
        || idle.size() >= Runtime.getRuntime().availableProcessors()) {
      all.remove(child);
      return false;
    }
    idle.push(child);
    return true;
  }

  private synchronized boolean isClosed() {
    return closed;
  }

  private static ImportFailure closed(SourceFiles source) {
    return new ImportFailure(source.name(), "was not imported, because the cache was closed");
  }
}
