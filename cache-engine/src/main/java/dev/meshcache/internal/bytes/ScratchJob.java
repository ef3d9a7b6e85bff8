package dev.meshcache.internal.bytes;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Owns the working memory of an import or another job, and frees it on closing, with no wait for
 * the collector. Touching that memory afterwards can crash the JVM, so whatever outlives the job or
 * reaches a user is copied out of it, and every thread that reads it must have finished.
 *
 * <p>Memory belongs to a job only if it is asked for by {@link Scratch#forJob} or here. Outside a
 * job, the same calls leave it to the collector. Thread-safe.
 */
public final class ScratchJob implements AutoCloseable {
  private static final int FILE_BYTES = 4 << 20;
  private static final ThreadLocal<@Nullable ScratchJob> CURRENT = new ThreadLocal<>();

  private final List<DirectMemory> memory = new ArrayList<>(0);
  private final List<OwnedBuffer> files = new ArrayList<>(0);
  private @Nullable ScratchJob outer;
  private @Nullable ByteBuffer spill;
  private boolean owning = true;

  /** Makes a job that no thread is in until it {@link #call calls}. */
  public ScratchJob() {}

  /** Starts a job that is this thread's until the thread closes it. Jobs nest. */
  public static ScratchJob open() {
    ScratchJob job = new ScratchJob();
    job.outer = CURRENT.get();
    CURRENT.set(job);
    return job;
  }

  static ScratchJob endless() {
    ScratchJob job = new ScratchJob();
    job.abandon();
    return job;
  }

  public static @Nullable ScratchJob current() {
    return CURRENT.get();
  }

  /** Runs work on this thread as a part of the job. */
  public <T> T call(Supplier<T> work) {
    ScratchJob before = CURRENT.get();
    CURRENT.set(this);
    try {
      return work.get();
    } finally {
      CURRENT.set(before);
    }
  }

  public Scratch scratch() {
    return new Scratch(this);
  }

  /** Returns {@link DirectMemory} that ends with this thread's job. */
  public static ByteBuffer direct(int size) {
    ScratchJob job = current();
    return job == null ? DirectMemory.allocate(size) : job.own(size);
  }

  /** Returns a read-only, little-endian mapping that ends with this thread's job. */
  public static ByteBuffer map(FileChannel file, long position, long size) throws IOException {
    ScratchJob job = current();
    return job == null
        ? file.map(FileChannel.MapMode.READ_ONLY, position, size).order(ByteOrder.LITTLE_ENDIAN)
        : job.adopt(OwnedBuffer.map(file, FileChannel.MapMode.READ_ONLY, position, size));
  }

  private synchronized ByteBuffer own(int size) {
    if (!owning) {
      return DirectMemory.allocate(size);
    }
    DirectMemory block = DirectMemory.own(size);
    memory.add(block);
    return block.bytes();
  }

  private synchronized ByteBuffer adopt(OwnedBuffer file) {
    if (owning) {
      files.add(file);
    }
    return file.bytes();
  }

  /** Returns a piece of a temporary file. */
  synchronized ByteBuffer spill(int size) throws IOException {
    if (spill == null || spill.remaining() < size) {
      int fileBytes = Math.max(DirectMemory.align(size), FILE_BYTES);
      spill = owning ? adopt(TemporaryFile.own(fileBytes)) : TemporaryFile.allocate(fileBytes);
    }
    return DirectMemory.cut(spill, size);
  }

  /** Leaves all to the collector, for when another thread may still be reading. */
  public synchronized void abandon() {
    owning = false;
    disown();
  }

  /**
   * Leaves to the collector what this thread's jobs own so far, as a user is about to see some of
   * it. They own what is asked for later.
   */
  public static void shareWithUser() {
    for (ScratchJob job = current(); job != null; job = job.outer) {
      job.disown();
    }
  }

  private synchronized void disown() {
    spill = null;
    for (DirectMemory block : memory) {
      block.leaveToCollector();
    }
    for (OwnedBuffer file : files) {
      Overflow.charge(file.bytes());
    }
    memory.clear();
    files.clear();
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A job is itself alone.
  public synchronized void close() {
    if (CURRENT.get() == this) {
      CURRENT.set(outer);
    }
    for (DirectMemory block : memory) {
      block.close();
    }
    memory.clear();
    if (!files.isEmpty() && OwnedBuffer.canFree()) {
      for (OwnedBuffer file : files) {
        file.close();
      }
      files.clear();
    }
    abandon();
  }
}
