package dev.meshcache.internal.store;

import dev.meshcache.internal.store.read.Counters;
import dev.meshcache.internal.store.read.ResidentSweeper;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A store's daemon thread. It sweeps the resident table, and releases a writer's idle segment. */
final class StoreThread implements Runnable {
  /** What a writer needs done now and then, and at the end. */
  interface Maintenance {
    void tick() throws IOException;

    void finish();
  }

  private static final long TICK_NS = TimeUnit.MILLISECONDS.toNanos(250);
  private static final long RETRY_NS = TimeUnit.SECONDS.toNanos(1);

  private final WeakReference<Object> owner;
  private final ResidentSweeper sweeper;
  private final Counters counters;
  private volatile @Nullable Thread thread;
  private long nextTry = System.nanoTime();
  private volatile boolean stopping;
  // Set by the first write.
  private volatile @Nullable Maintenance writer;

  /** The thread also ends once {@code owner} is unreachable. */
  StoreThread(Object owner, ResidentSweeper sweeper, Counters counters) {
    this.owner = new WeakReference<>(owner);
    this.sweeper = sweeper;
    this.counters = counters;
  }

  /** Reads, writes and closing all work without it, so a failure only means another try later. */
  void start() {
    if (thread == null) {
      tryStart();
    }
  }

  private synchronized void tryStart() {
    if (thread != null || stopping || System.nanoTime() - nextTry < 0) {
      return;
    }
    Thread made = new Thread(null, this, "meshcache-store", 0, false);
    made.setDaemon(true);
    // The caller's context loader may be one that should be collected before this thread ends.
    made.setContextClassLoader(StoreThread.class.getClassLoader());
    try {
      made.start();
      thread = made;
    } catch (OutOfMemoryError noThread) {
      nextTry = System.nanoTime() + RETRY_NS;
      counters.log().warn("could not start its thread", noThread);
    }
  }

  /** From now on also runs a writer's maintenance. */
  void maintain(Maintenance maintenance) {
    writer = maintenance;
  }

  @Override
  public void run() {
    sweeper.prepare();
    while (!stopping && owner.get() != null) {
      Thread.interrupted();
      LockSupport.parkNanos(TICK_NS);
      if (!stopping) {
        tick();
      }
    }
    finish();
  }

  private void finish() {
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
      // The next tick tries again.
      counters.failed("failed in the background", e);
    }
  }

  /** Ends the thread. If anything was written, waits until it has finished the writer. */
  void stop() {
    boolean wait;
    synchronized (this) {
      stopping = true;
      wait = writer != null;
    }
    Thread running = thread;
    if (running == null) {
      finish();
      return;
    }
    LockSupport.unpark(running);
    boolean interrupted = false;
    while (wait && running.isAlive()) {
      try {
        running.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
