package dev.meshcache.internal.store;

import dev.meshcache.internal.store.read.Counters;
import dev.meshcache.internal.store.read.ResidentSweeper;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A store's private daemon thread. It makes every Chronicle and file-lock call, because an
 * interrupt of a caller's thread would close a channel and drop the locks on it, and sweeps the
 * resident table.
 */
final class StoreThread implements Runnable {
  /** What a writer needs done between its tasks, and after the last. */
  interface Maintenance {
    void tick() throws IOException;

    void finish();
  }

  private static final long TICK_NS = TimeUnit.MILLISECONDS.toNanos(250);
  // Waking a parked thread takes longer than most puts, so both sides spin briefly first.
  // They do not yield: on a busy machine that gives away a whole time slice for each put.
  private static final long SPIN_NS = Runtime.getRuntime().availableProcessors() > 1 ? 100_000 : 0;

  private final Queue<FutureTask<?>> tasks = new ConcurrentLinkedQueue<>();
  private final WeakReference<Object> owner;
  private final ResidentSweeper sweeper;
  private final Counters counters;
  private final Thread thread;
  private volatile boolean started;
  private volatile boolean stopping;
  // Set by the first write.
  private volatile @Nullable Maintenance writer;

  /** The thread also ends once {@code owner} is unreachable. */
  StoreThread(Object owner, ResidentSweeper sweeper, Counters counters) {
    this.owner = new WeakReference<>(owner);
    this.sweeper = sweeper;
    this.counters = counters;
    this.thread = new Thread(null, this, "meshcache-store", 0, false);
    thread.setDaemon(true);
    // The caller's context loader may be one that should be collected before this thread ends.
    thread.setContextClassLoader(StoreThread.class.getClassLoader());
  }

  void start() {
    if (!started) {
      synchronized (this) {
        if (!started && !stopping) {
          started = true;
          thread.start();
        }
      }
    }
  }

  /** Runs a task later. {@link #stop} does not wait for it. */
  synchronized void submit(FutureTask<?> task) {
    if (stopping) {
      throw new IllegalStateException("the store is closed");
    }
    tasks.add(task);
    start();
    LockSupport.unpark(thread);
  }

  /** Runs a task later, and from now on the writer's maintenance. {@link #stop} waits for both. */
  synchronized void submit(FutureTask<?> task, Maintenance maintenance) {
    submit(task);
    writer = maintenance;
  }

  /** Waits for a task through any interrupt, which stays set. */
  static <R> R await(FutureTask<R> task) throws ExecutionException {
    for (long end = System.nanoTime() + SPIN_NS; !task.isDone() && System.nanoTime() - end < 0; ) {
      Thread.onSpinWait();
    }
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Waits for a task whose outcome no longer matters. */
  static void awaitQuietly(FutureTask<?> task) {
    try {
      await(task);
    } catch (ExecutionException superseded) {
      // The caller is already reporting an earlier failure.
    }
  }

  @Override
  public void run() {
    long nextTick = System.nanoTime() + TICK_NS;
    long spinUntil = System.nanoTime();
    while (!(stopping || owner.get() == null) || !tasks.isEmpty()) {
      Thread.interrupted();
      FutureTask<?> task = tasks.poll();
      if (task != null) {
        task.run();
        spinUntil = System.nanoTime() + SPIN_NS;
      }
      long now = System.nanoTime();
      if (now - nextTick >= 0) {
        tick();
        nextTick = System.nanoTime() + TICK_NS;
      } else if (task == null && now - spinUntil < 0) {
        Thread.onSpinWait();
      } else if (task == null) {
        LockSupport.parkNanos(nextTick - now);
      }
    }
    Maintenance last = writer;
    if (last != null) {
      last.finish();
    }
    sweeper.close();
  }

  private void tick() {
    try {
      sweeper.sweep();
      Maintenance current = writer;
      if (current != null) {
        current.tick();
      }
    } catch (IOException | RuntimeException | Error e) {
      // Callers wait for this thread, so nothing may end it. The next tick tries again.
      counters.failures.incrementAndGet();
    }
  }

  /** Ends the thread, and waits for it if anything was written. */
  void stop() {
    boolean wait;
    synchronized (this) {
      stopping = true;
      wait = writer != null;
    }
    LockSupport.unpark(thread);
    boolean interrupted = false;
    while (wait && thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
