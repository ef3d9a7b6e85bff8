package dev.meshcache.loader.internal.importer.isolation;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.SourceFiles;
import dev.meshcache.loader.internal.texture.JobRunner;
import dev.meshcache.loader.internal.texture.TextureJob;
import dev.meshcache.loader.internal.texture.encode.EncodedTexture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The child JVMs of one importer: one for each import that is running, kept for the next. */
public final class ImportProcessPool {
  private interface Task<T> {
    T run(ImportProcess child) throws IOException;
  }

  /** There is no answer. {@code byTask} if the child crashed or ran out of time over it. */
  private interface Failure {
    RuntimeException of(String problem, @Nullable IOException cause, boolean byTask);
  }

  private static final String CLOSED = "was not imported, because the cache was closed";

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
    return run(
        "the importer",
        child -> child.read(format, source, bytes, timeLimit),
        (problem, cause, byTask) -> new ImportFailure(source.name(), problem, cause));
  }

  /** Has a child run a job. A texture may be for many models, so its failure names none. */
  public EncodedTexture encode(TextureJob job) {
    return run(
        "the image decoders",
        child -> child.encode(job, timeLimit),
        (problem, cause, byTask) ->
            byTask
                ? new JobRunner.StoppedException(problem)
                : new IllegalArgumentException(problem, cause));
  }

  private <T> T run(String library, Task<T> task, Failure failure) {
    for (boolean first = true; ; first = false) {
      ImportProcess child = take(first, library, failure);
      try {
        return task.run(child);
      } catch (IOException e) {
        String problem = child.stopAndDescribe(timeLimit, library);
        if (isClosed()) {
          throw failure.of(CLOSED, null, false);
        }
        if (!first || !child.diedIdle()) {
          throw failure.of(problem, e, child.hasStarted());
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

  private synchronized ImportProcess take(boolean reuse, String library, Failure failure) {
    if (closed) {
      throw failure.of(CLOSED, null, false);
    }
    if (reuse && !idle.isEmpty()) {
      return idle.pop();
    }
    try {
      ImportProcess child = new ImportProcess(main);
      all.add(child);
      return child;
    } catch (IOException e) {
      throw failure.of("the JVM to run " + library + " did not start: " + e.getMessage(), e, false);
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
}
