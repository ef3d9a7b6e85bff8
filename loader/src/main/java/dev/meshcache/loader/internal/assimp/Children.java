package dev.meshcache.loader.internal.assimp;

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
final class Children {
  private final Duration timeLimit;
  private final Set<Child> all = new HashSet<>();
  private final Deque<Child> idle = new ArrayDeque<>();
  private boolean closed;

  Children(Duration timeLimit) {
    this.timeLimit = timeLimit;
  }

  ModelData run(Job job, SourceFiles source, ByteBuffer bytes) {
    for (boolean first = true; ; first = false) {
      Child child = take(source, first);
      try {
        return child.run(job, source, bytes, timeLimit);
      } catch (IOException e) {
        String fate = child.postMortem(timeLimit);
        if (isClosed()) {
          throw closed(source);
        }
        if (!first || !child.diedIdle()) {
          throw new ImportFailure(source.name(), fate, e);
        }
      } finally {
        if (!keep(child)) {
          child.kill();
        }
      }
    }
  }

  void close() {
    List<Child> running;
    synchronized (this) {
      closed = true;
      running = new ArrayList<>(all);
      all.clear();
      idle.clear();
    }
    for (Child child : running) {
      child.kill();
    }
  }

  private synchronized Child take(SourceFiles source, boolean reuse) {
    if (closed) {
      throw closed(source);
    }
    if (reuse && !idle.isEmpty()) {
      return idle.pop();
    }
    try {
      Child child = new Child();
      all.add(child);
      return child;
    } catch (IOException e) {
      throw new ImportFailure(
          source.name(), "the JVM to run Assimp did not start: " + e.getMessage(), e);
    }
  }

  private synchronized boolean keep(Child child) {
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
