package dev.meshcache.loader;

import static java.util.Objects.requireNonNull;

import dev.meshcache.ModelStore;
import dev.meshcache.loader.internal.report.AssetMeasurer;
import dev.meshcache.loader.internal.report.Measurements;
import dev.meshcache.loader.internal.report.ModelSizes;
import dev.meshcache.loader.internal.report.Tally;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where the bytes of some models go, and what import options would save. No option shrinks images.
 *
 * <p>Bytes are counted as a pack holds them: equal streams and images once, for the model whose key
 * sorts first, and without the store's framing and free room. Immutable; every getter is cheap and
 * suits a frame thread, and nothing else does.
 */
public final class Footprint {
  /**
   * The bytes of one model, or of all.
   *
   * @param key the model's key; empty for the total
   * @param sourceBytes its file and those that it refers to, or 0 if it was not imported; the total
   *     counts equal referenced files once
   * @param storedBytes what it adds to the store
   * @param sharedBytes what it would add too, if an earlier model did not hold the same bytes
   * @param decodedBytes all of its buffers and its description, decompressed
   * @param parts the same by kind, most stored bytes first
   */
  public record Entry(
      String key,
      long sourceBytes,
      long storedBytes,
      long sharedBytes,
      long decodedBytes,
      List<Part> parts) {}

  /**
   * The bytes of one kind of data, counted as in an {@link Entry}.
   *
   * @param kind a vertex attribute's name, or {@code indices}, {@code morph}, {@code skin}, {@code
   *     animation}, {@code instances}, {@code image} or {@code description}
   * @param storedBytes what it adds to the store
   * @param sharedBytes what an earlier model holds already
   * @param decodedBytes its size decompressed
   */
  public record Part(String kind, long storedBytes, long sharedBytes, long decodedBytes) {}

  /**
   * What all the models measured with other import options.
   *
   * @param options the cache's options, with more turned on
   * @param flags the same as command-line flags
   * @param fidelity how true to its source a model then is
   * @param storedBytes the total with these options
   * @param savedBytes how much less that is than with the cache's; negative if they cost bytes
   * @param decodedBytes the decoded total with these options
   */
  public record Saving(
      ImportOptions options,
      String flags,
      Fidelity fidelity,
      long storedBytes,
      long savedBytes,
      long decodedBytes) {}

  /**
   * A model that is not counted.
   *
   * @param name its file or key
   * @param problem the place and the cause
   */
  public record Skipped(String name, String problem) {}

  /** How true a model stays to its source, truest first. */
  public enum Fidelity {
    /** Every value is kept. */
    EXACT,
    /** The same triangles are drawn, from other vertices or indices. */
    RESHAPED,
    /** Values are rounded. */
    LOSSY,
    /** Some of the model is left out. */
    PARTIAL
  }

  private final List<ModelSizes> sizes;
  private final List<Entry> models;
  private final Entry total;
  private final List<Saving> savings;
  private final List<Saving> recommendations;
  private final Map<String, Double> quantizationErrors;
  private final List<Skipped> skipped;

  Footprint(Measurements measured, Map<ImportOptions, Tally> alternatives) {
    sizes = measured.models();
    Tally tally = new Tally();
    List<Entry> entries = new ArrayList<>();
    Map<ByteBuffer, Long> references = new HashMap<>();
    long sourceBytes = 0;
    for (ModelSizes model : sizes) {
      entries.add(entry(model.key(), model.sourceBytes(), tally.add(model.records())));
      references.putAll(model.references());
      sourceBytes += model.fileBytes();
    }
    sourceBytes += references.values().stream().mapToLong(Long::longValue).sum();
    entries.sort(Comparator.comparingLong(Entry::storedBytes).reversed());
    models = List.copyOf(entries);
    total = entry("", sourceBytes, tally.byKind());
    savings = models.isEmpty() ? List.of() : Savings.of(alternatives, total.storedBytes());
    recommendations = Savings.recommend(savings, total.storedBytes());
    quantizationErrors = measured.errors().largest();
    skipped =
        measured.skipped().stream().map(bad -> new Skipped(bad.getKey(), bad.getValue())).toList();
  }

  private static Entry entry(String key, long sourceBytes, Map<String, Tally.Sum> byKind) {
    List<Part> parts = new ArrayList<>();
    byKind.forEach(
        (kind, sum) -> parts.add(new Part(kind, sum.stored(), sum.shared(), sum.decoded())));
    parts.sort(Comparator.comparingLong(Part::storedBytes).reversed());
    Tally.Sum sum = Tally.sum(byKind);
    return new Entry(
        key, sourceBytes, sum.stored(), sum.shared(), sum.decoded(), List.copyOf(parts));
  }

  /**
   * Measures without progress calls, as {@link #ofAssets(ModelCache, Collection, Progress)} does.
   */
  public static Footprint ofAssets(ModelCache cache, Collection<Path> filesOrFolders) {
    return ofAssets(cache, filesOrFolders, (result, done, total) -> {});
  }

  /**
   * Returns the footprint of model files with a cache's settings, and of each further option.
   * Imports every file and processes it about a dozen times, on all processors. It neither reads
   * nor changes the cache's store. A file that fails is {@linkplain #skipped() skipped}.
   *
   * @throws IllegalStateException if the cache is closed
   */
  public static Footprint ofAssets(
      ModelCache cache, Collection<Path> filesOrFolders, Progress progress) {
    requireNonNull(progress, "progress");
    CacheComponents components = cache.components();
    Map<ImportOptions, Tally> alternatives = new LinkedHashMap<>();
    Savings.alternativesTo(components.options())
        .forEach(options -> alternatives.put(options, new Tally()));
    AssetMeasurer measurer = components.measurer(alternatives, progress);
    return new Footprint(measurer.measure(cache.findModels(filesOrFolders)), alternatives);
  }

  /**
   * Returns the footprint of a store or pack, with no savings. Costs a restore of every model,
   * which does not count as a use. A damaged entry is {@linkplain #skipped() skipped}.
   *
   * @throws IllegalStateException if the store is closed
   */
  public static Footprint ofStore(ModelStore store) {
    return new Footprint(Measurements.of(store), Map.of());
  }

  /** Returns the models, most stored bytes first. */
  public List<Entry> models() {
    return models;
  }

  /** Returns the sums over all models. */
  public Entry total() {
    return total;
  }

  /** Returns each option and the usual combinations as measured, largest saving first. */
  public List<Saving> savings() {
    return savings;
  }

  /**
   * Returns the best savings that leave nothing out, truest first: at most one of each fidelity,
   * and only those that gain another 1% of the total.
   */
  public List<Saving> recommendations() {
    return recommendations;
  }

  /**
   * Returns the largest errors that quantising made or would make in any model, by what is rounded,
   * such as {@code position} (a share of the mesh's longest side) and {@code normalDegrees}.
   */
  public Map<String, Double> quantizationErrors() {
    return quantizationErrors;
  }

  /** Returns the models that could not be measured, by name. */
  public List<Skipped> skipped() {
    return skipped;
  }

  /**
   * Writes one self-contained page with a treemap, a bar for each option and a sortable table.
   * Replaces the file, and makes missing folders.
   *
   * @throws java.io.UncheckedIOException if the file cannot be written
   */
  public void writeHtml(Path file, String title) {
    FootprintPage.write(this, sizes, requireNonNull(title, "title"), file);
  }
}
