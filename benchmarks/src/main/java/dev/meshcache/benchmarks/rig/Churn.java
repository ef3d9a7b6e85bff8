package dev.meshcache.benchmarks.rig;

import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.benchmarks.stores.Streams;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** Background threads that repeat a step, and a main class that fills a store for ever. */
public final class Churn {
  private final List<FutureTask<Void>> tasks = new ArrayList<>();
  private volatile boolean stopped;

  /** One write, given how many came before it. */
  public interface Step {
    void run(int number) throws Exception;
  }

  public void start(Step step) {
    FutureTask<Void> task =
        new FutureTask<>(
            () -> {
              for (int number = 0; !stopped; number++) {
                step.run(number);
              }
              return null;
            });
    tasks.add(task);
    Thread thread = new Thread(task, "churn");
    thread.setDaemon(true);
    thread.start();
  }

  /** Waits until the background work has had its effect, and throws if it fails or never does. */
  public void await(BooleanSupplier effect) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
    while (!effect.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0 || tasks.stream().anyMatch(Future::isDone)) {
        stop();
        throw new TimeoutException("the background work evicted nothing");
      }
      Thread.sleep(50);
    }
  }

  /** Ends the threads, and throws if one had failed. */
  public void stop() throws InterruptedException, ExecutionException {
    stopped = true;
    for (FutureTask<Void> task : tasks) {
      task.get();
    }
  }

  /** Returns a step that puts 256 KiB of bytes that the store has not seen. */
  public static Step puts(ModelStore store, String prefix) {
    Streams mesh = Streams.random(256 << 10, prefix.hashCode());
    return number -> {
      for (ByteBuffer floats : List.of(mesh.positions(), mesh.normals(), mesh.uvs())) {
        floats.putFloat(0, (float) number);
      }
      store.put(prefix + number, mesh.toData());
    };
  }

  /** Writes segments of a kind to the store in a directory until the input ends. */
  public static void main(String[] args) throws Exception {
    try (ModelStore store =
        ModelStore.builder(Path.of(args[0])).segments(SegmentKind.valueOf(args[1])).open()) {
      Churn churn = new Churn();
      churn.start(puts(store, "process/"));
      churn.await(() -> store.stats().evictions() > 0);
      System.out.println("ready");
      System.in.readAllBytes();
      churn.stop();
    }
  }
}
