package dev.meshcache.loader;

import dev.meshcache.loader.LoadResult.Outcome;
import dev.meshcache.loader.internal.load.CompletedLoad;
import dev.meshcache.loader.internal.schedule.BatchLoad;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How a batch of loads ended. Immutable; a frame thread may call every getter. */
public final class PreloadReport {
  private final int imported;
  private final int restored;
  private final int uncached;
  private final List<LoadResult> failures;
  private final Map<String, Integer> skipped;

  private PreloadReport(
      int imported,
      int restored,
      int uncached,
      List<LoadResult> failures,
      Map<String, Integer> skipped) {
    this.imported = imported;
    this.restored = restored;
    this.uncached = uncached;
    this.failures = List.copyOf(failures);
    this.skipped = skipped;
  }

  /** Returns how many files were imported, stored or not. */
  public int imported() {
    return imported;
  }

  /** Returns how many files were served from the store. */
  public int restored() {
    return restored;
  }

  /** Returns how many of the imported files were not stored. */
  public int uncached() {
    return uncached;
  }

  /** Returns the files that failed, in the order in which they were asked for. */
  public List<LoadResult> failures() {
    return failures;
  }

  /**
   * Returns how many models in the folders no importer reads, by extension, such as {@code blend}.
   */
  public Map<String, Integer> skipped() {
    return skipped;
  }

  @Override
  public String toString() {
    return imported + " imported, " + restored + " restored, " + failures.size() + " failed";
  }

  /** Returns what counts the loads of a batch into a report, and passes each on. */
  static BatchLoad.Collector<PreloadReport> collector(
      @Nullable Progress progress, Map<String, Integer> skipped) {
    return new Counter(progress, skipped);
  }

  private static final class Counter implements BatchLoad.Collector<PreloadReport> {
    private final @Nullable Progress progress;
    private final Map<String, Integer> skipped;
    private final int[] counts = new int[Outcome.values().length];
    private final Map<Integer, LoadResult> failures = new TreeMap<>();

    Counter(@Nullable Progress progress, Map<String, Integer> skipped) {
      this.progress = progress;
      this.skipped = skipped;
    }

    @Override
    public void add(int index, CompletedLoad load, int done, int total) {
      LoadResult result = LoadResult.of(load);
      counts[result.outcome().ordinal()]++;
      if (result.failure() != null) {
        failures.put(index, result);
      }
      if (progress != null) {
        progress.loaded(result, done, total);
      }
    }

    @Override
    public boolean keepsModels() {
      return progress != null;
    }

    @Override
    public PreloadReport finish() {
      int uncached = counts[Outcome.UNCACHED.ordinal()];
      return new PreloadReport(
          counts[Outcome.IMPORTED.ordinal()] + uncached,
          counts[Outcome.RESTORED.ordinal()],
          uncached,
          List.copyOf(failures.values()),
          skipped);
    }
  }
}
