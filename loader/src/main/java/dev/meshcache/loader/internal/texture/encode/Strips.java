package dev.meshcache.loader.internal.texture.encode;

import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Works on an image in parallel. The strips depend on its size alone, and so does the result. */
final class Strips {
  /** The most texels in a strip. */
  static final int TEXELS = 1 << 17;

  /** The work on one strip, whose top is a multiple of 4. */
  interface Work {
    void run(int top, int rows);
  }

  private final Work work;
  private final int height;
  private final int rows;
  private final AtomicInteger nextTop = new AtomicInteger();
  private final AtomicInteger running = new AtomicInteger();
  private volatile boolean stopped;
  private volatile @Nullable Throwable failure;

  private Strips(Work work, int height, int rows) {
    this.height = height;
    this.rows = rows;
    this.work = work;
  }

  /** Returns or throws only once no strip is running, because the caller then frees memory. */
  static void forEach(RgbaImage image, Work work) {
    int rows = TEXELS / image.width() & ~3;
    if (rows >= image.height()) {
      work.run(0, image.height());
    } else {
      new Strips(work, image.height(), rows).runAll();
    }
  }

  private void runAll() {
    List<ForkJoinTask<?>> tasks = new ArrayList<>();
    for (int y = 0; y < height; y += rows) {
      tasks.add(ForkJoinTask.adapt(this::runNext));
    }
    try {
      ForkJoinTask.invokeAll(tasks);
    } catch (OutOfMemoryError noThread) {
      // A task left in the pool would keep it from starting a worker for the next one.
      tasks.forEach(ForkJoinTask::tryUnfork);
      tasks.forEach(task -> runNext());
      awaitRunning();
    } finally {
      // A pool that was shut down makes invokeAll leave early.
      stopped = true;
      awaitRunning();
    }
    if (failure instanceof Error error) {
      throw error;
    } else if (failure instanceof RuntimeException exception) {
      throw exception;
    }
  }

  private void awaitRunning() {
    while (running.get() > 0) {
      Thread.onSpinWait();
    }
  }

  private void runNext() {
    running.incrementAndGet();
    try {
      int top = nextTop.getAndAdd(rows);
      if (!stopped && top < height) {
        work.run(top, Math.min(rows, height - top));
      }
    } catch (RuntimeException | Error e) {
      failure = e;
      stopped = true;
    } finally {
      running.decrementAndGet();
    }
  }
}
