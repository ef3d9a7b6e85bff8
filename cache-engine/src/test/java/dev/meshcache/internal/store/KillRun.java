package dev.meshcache.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.ModelStore;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Waiting;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.spi.ToolProvider;

/** Keeps several {@link Workload}s running on one store, and kills them at random moments. */
final class KillRun {
  private final class Worker {
    final int index;
    final Ledger ledger = new Ledger();
    Process process;
    Thread listener;
    long acknowledgedAtStart;

    Worker(int index) {
      this.index = index;
    }

    void start() {
      acknowledgedAtStart = ledger.acknowledged();
      ChildJvm child =
          settings.apply(ChildJvm.of(Workload.class, directory, index, count, ++starts));
      // In a run with Chronicle's flags every third start lacks them, so that the kinds mix.
      process = (starts % 3 == 0 ? child.withoutWriteFlags() : child).start();
      BufferedReader lines = process.inputReader();
      listener = new Thread(() -> lines.lines().forEach(ledger::read));
      listener.start();
    }

    boolean isWorking() {
      assertThat(process.isAlive()).as("worker %d printed %s", index, ledger.noise()).isTrue();
      return ledger.acknowledged() > acknowledgedAtStart;
    }

    void kill() throws InterruptedException {
      // Unlike Process.destroyForcibly, this leaves the last lines in the pipe to be read.
      process.toHandle().destroyForcibly();
      process.waitFor();
      listener.join();
      process.destroy();
    }
  }

  private final Path directory;
  private final int count;
  private final SplittableRandom random = new SplittableRandom(4);
  private final List<Worker> workers = new ArrayList<>();
  private long starts;
  private UnaryOperator<ChildJvm> settings = child -> child.flags("-Xmx256m");

  KillRun(Path directory, int count) {
    this.directory = directory;
    this.count = count;
  }

  /** Makes a class-data archive for the workers, whose starts are most of a long run. */
  KillRun withFastStarts(Path scratch) {
    List<String> jars = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      String jar = scratch.resolve(jars.size() + ".jar").toString();
      if (new File(entry).isDirectory()) {
        ToolProvider.findFirst("jar")
            .orElseThrow()
            .run(System.out, System.err, "cf", jar, "-C", entry, ".");
        jars.add(jar);
      } else if (!entry.isEmpty()) {
        jars.add(entry);
      }
    }
    String classPath = String.join(File.pathSeparator, jars);
    Path archive = scratch.resolve("workers.jsa");
    ChildJvm.of(Script.class, scratch.resolve("training"), "no phase", "no step")
        .classPath(classPath)
        .flags("-Xmx256m", "-XX:ArchiveClassesAtExit=" + archive)
        .output();
    settings =
        child -> child.classPath(classPath).flags("-Xmx256m", "-XX:SharedArchiveFile=" + archive);
    return this;
  }

  /** Returns the number of acknowledged puts and removes. */
  long run(int kills, long maxBytes) throws IOException, InterruptedException {
    CurrentCatalog catalogs = new CurrentCatalog(new StoreDirectory(directory), false);
    try {
      // They all create the store at once.
      for (int i = 0; i < count; i++) {
        workers.add(new Worker(i));
        workers.get(i).start();
      }
      Waiting.until("all work", () -> working().size() == count);
      try (ModelStore store = ModelStore.builder(directory).maxBytes(maxBytes).open()) {
        for (int kill = 0; kill < kills; kill++) {
          Waiting.until("most work", () -> working().size() >= count - 1);
          List<Worker> working = working();
          Worker victim = working.get(random.nextInt(working.size()));
          victim.process.getOutputStream().write('!');
          victim.process.getOutputStream().flush();
          LockSupport.parkNanos(random.nextLong(20_000_000, 80_000_000));
          victim.kill();
          victim.ledger.check(store, catalogs);
          victim.start();
        }
        Waiting.until("all work again", () -> working().size() == count);
        for (Worker worker : workers) {
          worker.kill();
        }
        workers.forEach(worker -> worker.ledger.check(store, catalogs));
        assertThat(store.verify().damaged()).isEmpty();
        assertThat(store.stats().damagedMisses()).isZero();
      }
    } finally {
      workers.forEach(worker -> worker.process.destroyForcibly());
    }
    return workers.stream().mapToLong(worker -> worker.ledger.acknowledged()).sum();
  }

  private List<Worker> working() {
    return workers.stream().filter(Worker::isWorking).toList();
  }
}
