package dev.meshcache.internal.store;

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
 * A run of puts, in batches that each take the write lock once. The caller and one more thread each
 * encode, hash and copy batches of their own.
 */
final class BulkPut<V> {
  private static final int MAX_PUTS = 256;
  private static final long BATCH_BYTES = 1 << 20;
  private static final int BATCHES_AHEAD = 2;

  private final BiConsumer<List<Put>, Forecast> write;
  private final Function<V, EntryData> encode;
  private final int total;

  private final Deque<List<Map.Entry<String, V>>> handedOver = new ArrayDeque<>();
  private boolean ended;
  private int encoded;
  private long encodedBytes;

  BulkPut(int total, Function<V, EntryData> encode, BiConsumer<List<Put>, Forecast> write) {
    this.total = total;
    this.encode = encode;
    this.write = write;
  }

  /** Only the caller's thread touches the caller's map. */
  void run(Iterator<Map.Entry<String, V>> values) {
    boolean twoCores = Runtime.getRuntime().availableProcessors() > 1;
    Future<Boolean> second = null;
    try {
      while (values.hasNext() && (second == null || !second.isDone())) {
        List<Map.Entry<String, V>> batch = take(values);
        boolean share = twoCores && values.hasNext() && handOver(batch);
        if (!share) {
          store(batch);
        } else if (second == null) {
          second = Background.start("put", this::storeHandedOver);
        }
      }
      end(false);
      if (second == null || !second.isDone()) {
        storeHandedOver();
      }
    } catch (RuntimeException | Error e) {
      end(true);
      // After a failure, nothing may still be reading the caller's buffers.
      try {
        await(second);
      } catch (RuntimeException | Error superseded) {
        // The first failure is the one to report.
      }
      throw e;
    }
    await(second);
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

  /**
   * Takes as many as make a batch if they are like those before. The first goes alone, as a sample.
   */
  private List<Map.Entry<String, V>> take(Iterator<Map.Entry<String, V>> values) {
    long count;
    synchronized (this) {
      count = encoded == 0 ? 1 : Math.min(MAX_PUTS, 1 + BATCH_BYTES * encoded / encodedBytes);
    }
    List<Map.Entry<String, V>> batch = new ArrayList<>();
    while (batch.size() < count && values.hasNext()) {
      Map.Entry<String, V> value = values.next();
      batch.add(Map.entry(value.getKey(), value.getValue()));
    }
    return batch;
  }

  private synchronized boolean handOver(List<Map.Entry<String, V>> batch) {
    if (encoded == 0 || handedOver.size() == BATCHES_AHEAD) {
      return false;
    }
    handedOver.add(batch);
    notifyAll();
    return true;
  }

  private synchronized void end(boolean failed) {
    if (failed) {
      handedOver.clear();
    }
    ended = true;
    notifyAll();
  }

  private synchronized @Nullable List<Map.Entry<String, V>> next() {
    try {
      // Only the second thread ever waits, and nobody interrupts that.
      while (handedOver.isEmpty() && !ended) {
        wait();
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    return handedOver.poll();
  }

  private boolean storeHandedOver() {
    for (List<Map.Entry<String, V>> batch = next(); batch != null; batch = next()) {
      store(batch);
    }
    return true;
  }

  /** A batch of larger models than were expected is written in pieces, which bounds the memory. */
  private void store(List<Map.Entry<String, V>> batch) {
    List<Put> puts = new ArrayList<>(batch.size());
    long bytes = 0;
    for (int i = 0; i < batch.size(); i++) {
      Put put = new Put(batch.get(i).getKey(), encode.apply(batch.get(i).getValue()));
      puts.add(put);
      bytes += put.room.bytes();
      if (i == batch.size() - 1 || bytes >= 2 * BATCH_BYTES) {
        write.accept(puts, forecast(puts.size(), bytes));
        puts.clear();
        bytes = 0;
      }
    }
  }

  /** Counts these puts, and guesses that those still to come are like all before. */
  private synchronized Forecast forecast(int count, long bytes) {
    int entries = Math.max(count, total - encoded);
    encoded += count;
    encodedBytes += bytes;
    return new Forecast(entries, bytes + encodedBytes / encoded * (entries - count));
  }
}
