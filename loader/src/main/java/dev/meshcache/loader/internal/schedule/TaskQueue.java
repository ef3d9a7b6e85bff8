package dev.meshcache.loader.internal.schedule;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A priority queue of tasks that run on an executor, within a number of threads and of bytes. A
 * task is chosen only when a thread is there for it, so it can be raised or dropped until then.
 *
 * <p>Tasks of equal priority go by their turn. Within a turn large ones go first, or one of them
 * could be left to run alone at the end. Sizes count in whole MiB, so small ones keep their order.
 */
final class TaskQueue {
  private static final int MIB = 1 << 20;

  /** A piece of work. */
  interface Task {
    /** Runs, and passes {@code more} any further bytes that it needs, which may wait for room. */
    void run(LongConsumer more);

    /** Is called in place of {@link #run} if the executor refuses, or can start no thread. */
    void reject(Throwable refusal);
  }

  /** A task's place in the queue. */
  static final class Handle implements Comparable<Handle> {
    private final Task task;
    private final long turn;
    private final long sequence;
    private int priority;
    private long bytes;

    private Handle(Task task, long turn, long sequence, int priority, long bytes) {
      this.task = task;
      this.turn = turn;
      this.sequence = sequence;
      this.priority = priority;
      this.bytes = bytes;
    }

    @Override
    public int compareTo(Handle other) {
      if (priority != other.priority) {
        return Integer.compare(other.priority, priority);
      }
      if (turn != other.turn) {
        return Long.compare(turn, other.turn);
      }
      int bySize = Long.compare(other.bytes / MIB, bytes / MIB);
      return bySize != 0 ? bySize : Long.compare(sequence, other.sequence);
    }
  }

  private final Executor executor;
  private final int maxThreads;
  private final long maxBytes;
  private final TreeSet<Handle> queue = new TreeSet<>();
  private final Deque<Handle> running = new ArrayDeque<>();
  private long sequence;
  private long bytesInFlight;
  private int workers;

  TaskQueue(Executor executor, int maxThreads, long maxBytes) {
    this.executor = executor;
    this.maxThreads = maxThreads;
    this.maxBytes = maxBytes;
  }

  /** Queues a task. Call {@link #dispatch} next, holding no lock. */
  synchronized Handle add(Task task, int priority, long turn, long bytes) {
    Handle handle = new Handle(task, turn, sequence++, priority, bytes);
    queue.add(handle);
    return handle;
  }

  /** Moves a task that is still queued. Call {@link #dispatch} next. */
  synchronized void prioritize(Handle handle, int priority) {
    if (queue.remove(handle)) {
      handle.priority = priority;
      queue.add(handle);
    }
  }

  /** Drops a task that is still queued. Call {@link #dispatch} next. */
  synchronized void drop(Handle handle) {
    queue.remove(handle);
  }

  /** Starts another worker if there is work and room for it. */
  void dispatch() {
    synchronized (this) {
      int idle = workers - running.size();
      if (workers >= maxThreads || queue.size() <= idle || !fits(queue.first())) {
        return;
      }
      workers++;
    }
    try {
      executor.execute(this::work);
    } catch (RuntimeException | OutOfMemoryError refusal) {
      abandonWorker().forEach(handle -> handle.task.reject(refusal));
    }
  }

  /** Returns the queued tasks if no other worker is left to run them. */
  private synchronized List<Handle> abandonWorker() {
    if (--workers > 0) {
      return List.of();
    }
    List<Handle> rejected = List.copyOf(queue);
    queue.clear();
    return rejected;
  }

  private void work() {
    while (true) {
      // Before taking a task: an executor may run the next worker on this very thread.
      dispatch();
      Handle handle = take();
      if (handle == null) {
        return;
      }
      handle.task.run(bytes -> grow(handle, bytes));
      finish(handle);
    }
  }

  private synchronized void finish(Handle handle) {
    running.remove(handle);
    bytesInFlight -= handle.bytes;
    notifyAll();
  }

  private synchronized @Nullable Handle take() {
    if (queue.isEmpty() || !fits(queue.first())) {
      workers--;
      return null;
    }
    Handle handle = requireNonNull(queue.pollFirst());
    running.add(handle);
    bytesInFlight += handle.bytes;
    return handle;
  }

  /** A task larger than the bound runs alone. */
  private boolean fits(Handle handle) {
    return running.isEmpty() || handle.bytes <= maxBytes - bytesInFlight;
  }

  /** The oldest task never waits, so all of them end. */
  private synchronized void grow(Handle handle, long bytes) {
    try {
      while (!handle.equals(running.peek()) && bytes > maxBytes - bytesInFlight) {
        wait();
      }
    } catch (InterruptedException shuttingDown) {
      Thread.currentThread().interrupt();
    }
    handle.bytes += bytes;
    bytesInFlight += bytes;
  }
}
