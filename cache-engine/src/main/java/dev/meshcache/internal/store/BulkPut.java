package dev.meshcache.internal.store;

import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.segment.Put;
import dev.meshcache.internal.store.write.Background;
import dev.meshcache.internal.store.write.Forecast;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A run of puts, in batches that each take the write lock once. A batch is encoded and then
 * written. The caller and one more thread each take whichever step is due, and avoid writing at
 * once, which a file system would do in turns.
 */
final class BulkPut<V> {
  private static final int MAX_PUTS = 256;
  private static final long BATCH_BYTES = 1 << 20;
  private static final int BATCHES_AHEAD = 3;

  /** What is encoded while the first write waits for its segment to be made. */
  private static final long START_BYTES = 24 << 20;

  private record Batch(List<Put> puts, Forecast coming, ScratchJob scratch) {}

  private final int total;
  private final Function<V, EntryData> encode;
  private final BiConsumer<List<Put>, Forecast> write;

  private final Deque<List<Map.Entry<String, V>>> toEncode = new ArrayDeque<>();
  private final Deque<Batch> toWrite = new ArrayDeque<>();
  private int writing;
  private int encoded;
  private long encodedBytes;
  private boolean underWay;
  private boolean ended;
  private boolean failed;

  BulkPut(int total, Function<V, EntryData> encode, BiConsumer<List<Put>, Forecast> write) {
    this.total = total;
    this.encode = encode;
    this.write = write;
  }

  /** Only the caller's thread touches the caller's map. */
  void run(Iterator<Map.Entry<String, V>> values) {
    try {
      putAll(values);
    } finally {
      dropUnwritten();
    }
  }

  private void putAll(Iterator<Map.Entry<String, V>> values) {
    Future<Boolean> second = null;
    boolean asked = false;
    try {
      do {
        for (int count = wanted(); count > 0 && values.hasNext(); count = wanted()) {
          add(take(values, count));
        }
        if (!asked && isWorthTwoThreads()) {
          asked = true;
          second = Background.tryStart("put", this::help);
        }
      } while (step(false) || (values.hasNext() && !hasFailed()));
    } catch (RuntimeException | Error e) {
      end(true);
      try {
        // Nothing may still be reading the caller's buffers.
        await(second);
      } catch (RuntimeException | Error superseded) {
        // The first failure is the one to report.
      }
      throw e;
    }
    end(false);
    await(second);
  }

  private synchronized void dropUnwritten() {
    toWrite.forEach(batch -> batch.scratch().close());
  }

  private boolean help() {
    try {
      boolean more = true;
      while (more) {
        more = step(true);
      }
      return true;
    } catch (RuntimeException | Error e) {
      end(true);
      throw e;
    }
  }

  private static void await(@Nullable Future<Boolean> second) {
    try {
      if (second != null) {
        Background.await(second);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns how many make a batch if they are like those before, or 0 if none is wanted yet. */
  private synchronized int wanted() {
    if (encoded == 0) {
      // The first goes alone, as a sample.
      return toEncode.isEmpty() ? 1 : 0;
    }
    long each = encodedBytes / encoded;
    int count = (int) Math.min(MAX_PUTS, 1 + BATCH_BYTES / each);
    boolean starting = !underWay && encodedBytes + each * count * toEncode.size() < START_BYTES;
    return starting || toEncode.size() < BATCHES_AHEAD ? count : 0;
  }

  private List<Map.Entry<String, V>> take(Iterator<Map.Entry<String, V>> values, int count) {
    List<Map.Entry<String, V>> batch = new ArrayList<>();
    while (batch.size() < count && values.hasNext()) {
      Map.Entry<String, V> value = values.next();
      batch.add(Map.entry(value.getKey(), value.getValue()));
    }
    return batch;
  }

  private synchronized void add(List<Map.Entry<String, V>> batch) {
    toEncode.add(batch);
    notifyAll();
  }

  private synchronized boolean isWorthTwoThreads() {
    return toEncode.size() > 1 && Runtime.getRuntime().availableProcessors() > 1;
  }

  private synchronized boolean hasFailed() {
    return failed;
  }

  private synchronized void end(boolean failure) {
    failed |= failure;
    ended = true;
    notifyAll();
  }

  /** Encodes or writes one batch, and returns false if there is none. */
  private boolean step(boolean waitForOne) {
    Batch batch;
    List<Map.Entry<String, V>> values;
    synchronized (this) {
      while (waitForOne && !ended && toEncode.isEmpty() && toWrite.isEmpty()) {
        awaitWork();
      }
      boolean backlog =
          (underWay || encodedBytes >= START_BYTES) && toWrite.size() >= BATCHES_AHEAD;
      boolean due = writing == 0 || backlog || toEncode.isEmpty();
      batch = due && !failed ? toWrite.poll() : null;
      values = batch == null && !failed ? toEncode.poll() : null;
      writing += batch == null ? 0 : 1;
    }
    if (batch != null) {
      try {
        write.accept(batch.puts(), batch.coming());
      } finally {
        batch.scratch().close();
      }
      synchronized (this) {
        writing--;
        underWay = true;
      }
    } else if (values != null) {
      encode(values);
    }
    return batch != null || values != null;
  }

  @SuppressWarnings("WaitNotInLoop") // The caller has the loop.
  private void awaitWork() {
    try {
      wait();
    } catch (InterruptedException e) {
      throw new IllegalStateException("nobody interrupts the second thread", e);
    }
  }

  /** Models that are larger than was expected make several batches, which bounds the memory. */
  private void encode(List<Map.Entry<String, V>> values) {
    List<Put> puts = new ArrayList<>(values.size());
    long bytes = 0;
    ScratchJob scratch = new ScratchJob();
    try {
      while (puts.size() < values.size() && bytes < 2 * BATCH_BYTES) {
        Map.Entry<String, V> value = values.get(puts.size());
        Put put = new Put(value.getKey(), scratch.call(() -> encode.apply(value.getValue())));
        puts.add(put);
        bytes += put.room.bytes();
      }
    } catch (RuntimeException | Error e) {
      scratch.close();
      throw e;
    }
    synchronized (this) {
      if (puts.size() < values.size()) {
        toEncode.addFirst(values.subList(puts.size(), values.size()));
      }
      // Those still to come are guessed to be like all before.
      int entries = Math.max(puts.size(), total - encoded);
      encoded += puts.size();
      encodedBytes += bytes;
      toWrite.add(
          new Batch(
              puts,
              new Forecast(entries, bytes + encodedBytes / encoded * (entries - puts.size())),
              scratch));
      notifyAll();
    }
  }
}
