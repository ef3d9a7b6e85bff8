package dev.meshcache.loader.internal.texture;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The threads and the memory that all imports of a JVM share for textures. A job that needs more
 * than the whole bound runs alone.
 */
final class EncoderPool {
  private static final int MAX_MIB = 1024;
  private static final Semaphore MEMORY = new Semaphore(MAX_MIB, true);
  // Its threads are daemons, and end when idle.
  private static final Pool THREADS = new Pool();

  private EncoderPool() {}

  /** The caller waits for the memory: a worker that did could hold up the strips of another job. */
  static void execute(long bytes, Runnable job) {
    int mib = (int) Math.min(MAX_MIB, (bytes >> 20) + 1);
    MEMORY.acquireUninterruptibly(mib);
    AtomicBoolean claimed = new AtomicBoolean();
    Runnable once =
        () -> {
          if (!claimed.getAndSet(true)) {
            try {
              job.run();
            } finally {
              MEMORY.release(mib);
            }
          }
        };
    try {
      THREADS.execute(once);
    } catch (RuntimeException | Error noThread) {
      // It may be queued all the same, and must not run after its import has freed the files.
      once.run();
      THREADS.runQueued();
    }
  }

  private static final class Pool extends ForkJoinPool {
    Pool() {
      super(Runtime.getRuntime().availableProcessors(), Worker::new, null, false);
    }

    /** A task that is added behind another starts no worker. */
    void runQueued() {
      for (ForkJoinTask<?> task = pollSubmission(); task != null; task = pollSubmission()) {
        task.quietlyInvoke();
      }
    }
  }

  private static final class Worker extends ForkJoinWorkerThread {
    private static final AtomicInteger COUNT = new AtomicInteger();

    Worker(ForkJoinPool pool) {
      super(pool);
      setName("meshcache-texture-" + COUNT.incrementAndGet());
      setContextClassLoader(EncoderPool.class.getClassLoader());
    }
  }
}
