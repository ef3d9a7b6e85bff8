package dev.meshcache.cli.internal.command;

import dev.meshcache.Model;
import dev.meshcache.StoreStats;
import dev.meshcache.cli.internal.flag.BudgetFlag;
import dev.meshcache.cli.internal.flag.GlobFlags;
import dev.meshcache.cli.internal.flag.GlobalFlags;
import dev.meshcache.cli.internal.flag.ImportFlags;
import dev.meshcache.cli.internal.output.ExitCodes;
import dev.meshcache.cli.internal.output.FileProblem;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.cli.internal.output.SkippedFiles;
import dev.meshcache.cli.internal.output.Text;
import dev.meshcache.loader.CacheStats;
import dev.meshcache.loader.ImportException;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.PreloadReport;
import dev.meshcache.loader.internal.json.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "warm",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Load models into the cache, going on past bad ones.")
final class WarmCommand implements Subcommand {
  private final GlobalFlags global;
  private final Output output;
  private volatile boolean watching;

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "Model files, or folders of them.")
  List<Path> paths = new ArrayList<>();

  @Option(names = "--watch", description = "Keep running, and import models as they change.")
  boolean watch;

  @Option(names = "--stats", description = "Add the store's sizes, and this run's hits and misses.")
  boolean stats;

  @Mixin final BudgetFlag budget = new BudgetFlag();
  @Mixin final GlobFlags globs = new GlobFlags();
  @Mixin final ImportFlags flags = new ImportFlags();

  WarmCommand(GlobalFlags global, Output output) {
    this.global = global;
    this.output = output;
  }

  @Override
  public int run() {
    ModelCache.Builder builder = flags.builder(global.cache()).onFailure(this::reloadFailed);
    budget.ifGiven(builder::maxBytes);
    try (ModelCache cache = globs.open(builder)) {
      int exitCode = warm(cache);
      if (watch) {
        watch(cache);
      }
      return exitCode;
    }
  }

  private int warm(ModelCache cache) {
    long start = System.nanoTime();
    LoadProgress progress = new LoadProgress(output, flags);
    PreloadReport report = cache.preload(paths, progress).join();
    long millis = (System.nanoTime() - start) / 1_000_000;
    int failed = report.failures().size();
    if (report.imported() + report.restored() + failed == 0) {
      output.warning("no model files were found");
    }
    JsonObject document =
        new JsonObject()
            .put("imported", report.imported())
            .put("restored", report.restored())
            .put("failed", failed)
            .put("uncached", report.uncached())
            .put("skipped", report.skipped())
            .put("millis", millis);
    SkippedFiles.advise(output, report.skipped());
    progress.printErrors();
    if (stats || report.imported() > 0) {
      StoreStats store = cache.stats().store();
      if (store.evictions() > 0) {
        output.warning(
            "the budget of "
                + Text.bytes(store.maxBytes())
                + " evicted "
                + Text.count(store.evictions(), "model")
                + "; --max-size raises it");
      }
      if (stats) {
        document
            .put("store", StatsCommand.sizes(store, output))
            .put("counters", counters(cache, store));
      }
    }
    String uncached =
        report.uncached() == 0 ? "" : ", " + report.uncached() + " could not be stored";
    output.line(
        report + uncached + " in " + millis + " ms" + SkippedFiles.summary(report.skipped()));
    output.document(progress.addTo(document));
    return failed + report.uncached() == 0 ? ExitCodes.OK : ExitCodes.FAILED;
  }

  private JsonObject counters(ModelCache cache, StoreStats store) {
    CacheStats counts = cache.stats();
    output.line(
        "This run: %d hits; misses: %d absent, %d stale, %d damaged, %d of an old version; %d evictions, %d failed writes"
            .formatted(
                counts.restores(),
                store.absentMisses(),
                counts.staleMisses(),
                store.damagedMisses(),
                store.oldVersionMisses(),
                store.evictions(),
                store.failures()));
    return new JsonObject()
        .put("hits", counts.restores())
        .put("absentMisses", store.absentMisses())
        .put("staleMisses", counts.staleMisses())
        .put("damagedMisses", store.damagedMisses())
        .put("oldVersionMisses", store.oldVersionMisses())
        .put("evictions", store.evictions())
        .put("failures", store.failures())
        .put("pinnedBytes", store.pinnedBytes());
  }

  private void watch(ModelCache cache) {
    watching = true;
    for (Path path : paths) {
      if (Files.isDirectory(path)) {
        cache.watchFolder(
            path,
            result -> {
              if (result.failure() == null) {
                reloaded(result.path(), result.model());
              }
            });
      } else {
        cache.watch(path, model -> reloaded(path, model));
      }
    }
    // Ctrl-C is the usual end, and a closed store leaves its segment for the next writer.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  cache.close();
                  Cleanup.run(global.cache());
                }));
    output.note("Watching for changes; Ctrl-C stops.");
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException stop) {
      watching = false;
    }
  }

  private void reloaded(Path file, Model model) {
    model.warnings().forEach(warning -> output.warning(file + ": " + warning));
    output.line("reloaded " + file);
    output.document(new JsonObject().put("event", "reloaded").put("file", file.toString()));
    output.flush();
  }

  private void reloadFailed(RuntimeException failure) {
    if (watching && failure instanceof ImportException bad) {
      output.failure(bad.file() + ": " + bad.problem());
      output.document(FileProblem.toJson(bad.file(), bad.problem()).put("event", "failed"));
      output.flush();
    }
  }
}
