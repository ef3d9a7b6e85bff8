package dev.meshcache.loader;

import static java.util.Objects.requireNonNull;

import dev.meshcache.ModelStore;
import dev.meshcache.loader.internal.report.AssetMeasurer;
import dev.meshcache.loader.internal.report.MeasuredImage;
import dev.meshcache.loader.internal.report.Measurements;
import dev.meshcache.loader.internal.report.ModelSizes;
import dev.meshcache.loader.internal.report.Tally;
import dev.meshcache.loader.internal.report.TextureEstimates;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where the bytes of some models go, on disk and on the GPU, and what import options would save.
 *
 * <p>Bytes are counted as a pack holds them: equal streams and images once, for the model whose key
 * sorts first, and without the store's framing and free room. On the GPU lie vertex attributes,
 * morph targets, indices and images: pixels as they are, and a file as RGBA8 with a full mip chain,
 * or as BC7 if it is KTX2 or DDS. Immutable; every getter is cheap and suits a frame thread, and
 * nothing else does.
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
   * One image of a model.
   *
   * @param model the model's key; in the total, the first that has the image
   * @param name its file, or else its name, or else its position, as in {@code image 3}
   * @param format that of its pixels, such as {@code bc1} or {@code astc-4x4}; that of its file,
   *     such as {@code png}; or {@code missing} or {@code unknown}
   * @param width that of its pixels or else its file; 0 if unknown
   * @param height likewise
   * @param gpuBytes all of its mip levels; 0 if its size is unknown, it is too large to decode, or
   *     it is only a fallback
   */
  public record ImageSize(
      String model, String name, String format, int width, int height, long gpuBytes) {}

  /**
   * The bytes of one kind of data, counted as in an {@link Entry}.
   *
   * @param kind a vertex attribute's name, or {@code indices}, {@code morph}, {@code skin}, {@code
   *     animation}, {@code instances}, {@code image}, {@code attachment}, {@code tree} or {@code
   *     description}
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
    /** Values are rounded, or textures are block-compressed or made smaller. */
    LOSSY,
    /** Some of the model is left out. */
    PARTIAL
  }

  // The records above cannot grow: a program may match them with record patterns.
  private record OnGpu(long bytes, List<ImageSize> images) {}

  private final Map<Entry, OnGpu> onGpu = new HashMap<>();
  private final Map<Saving, Savings.Found> found;
  private final List<ModelSizes> sizes;
  private final List<Entry> models;
  private final Entry total;
  private final List<Saving> savings;
  private final List<Saving> recommendations;
  private final List<Saving> gpuRecommendations;
  private final Map<String, Double> quantizationErrors;
  private final List<Skipped> skipped;

  Footprint(Measurements measured, @Nullable Savings alternatives) {
    sizes = measured.models();
    Tally tally = new Tally();
    List<Entry> entries = new ArrayList<>();
    Map<ByteBuffer, Long> references = new HashMap<>();
    List<ImageSize> distinctImages = new ArrayList<>();
    Set<Long> seenImages = new HashSet<>();
    long sourceBytes = 0;
    for (ModelSizes model : sizes) {
      List<ImageSize> images = new ArrayList<>();
      for (MeasuredImage image : model.contents().images()) {
        ImageSize size =
            new ImageSize(
                model.key(),
                image.name(),
                image.format(),
                image.width(),
                image.height(),
                image.gpuBytes());
        images.add(size);
        // All missing images have the same ID.
        if (seenImages.add(image.contentId()) || image.gpuBytes() == 0) {
          distinctImages.add(size);
        }
      }
      long gpuBytes = Tally.sum(new Tally().add(model.contents())).gpu();
      entries.add(
          entry(model.key(), model.sourceBytes(), tally.add(model.contents()), gpuBytes, images));
      references.putAll(model.references());
      sourceBytes += model.fileBytes();
    }
    sourceBytes += references.values().stream().mapToLong(Long::longValue).sum();
    entries.sort(Comparator.comparingLong(Entry::storedBytes).reversed());
    models = List.copyOf(entries);
    total = entry("", sourceBytes, tally.byKind(), Tally.sum(tally.byKind()).gpu(), distinctImages);
    found = alternatives == null || models.isEmpty() ? Map.of() : alternatives.against(tally);
    savings = List.copyOf(found.keySet());
    recommendations =
        alternatives == null ? List.of() : alternatives.forDisk(savings, total.storedBytes());
    gpuRecommendations =
        alternatives == null
            ? List.of()
            : alternatives.forGpu(savings, this::gpuBytes, gpuBytes(total));
    quantizationErrors = measured.errors().largest();
    skipped =
        measured.skipped().stream().map(bad -> new Skipped(bad.getKey(), bad.getValue())).toList();
  }

  private Entry entry(
      String key,
      long sourceBytes,
      Map<String, Tally.Sum> byKind,
      long gpuBytes,
      List<ImageSize> images) {
    List<Part> parts = new ArrayList<>();
    byKind.forEach(
        (kind, sum) -> parts.add(new Part(kind, sum.stored(), sum.shared(), sum.decoded())));
    parts.sort(Comparator.comparingLong(Part::storedBytes).reversed());
    images.sort(Comparator.comparingLong(ImageSize::gpuBytes).reversed());
    Tally.Sum sum = Tally.sum(byKind);
    Entry entry =
        new Entry(key, sourceBytes, sum.stored(), sum.shared(), sum.decoded(), List.copyOf(parts));
    onGpu.put(entry, new OnGpu(gpuBytes, List.copyOf(images)));
    return entry;
  }

  /**
   * Measures without progress calls, as {@link #ofAssets(ModelCache, Collection, Progress)} does.
   */
  public static Footprint ofAssets(ModelCache cache, Collection<Path> filesOrFolders) {
    return ofAssets(cache, filesOrFolders, (result, done, total) -> {});
  }

  /**
   * Returns the footprint of model files with a cache's settings, and of each further option.
   * Imports every file and processes it about a dozen times, on all processors. If the cache has a
   * texture target, each texture is encoded once; other targets are {@linkplain #isEstimated
   * estimated}. It neither reads nor changes the cache's store, and the models that {@code
   * progress} sees have no pixels. A file that fails is {@linkplain #skipped() skipped}.
   *
   * @throws IllegalStateException if the cache is closed
   */
  public static Footprint ofAssets(
      ModelCache cache, Collection<Path> filesOrFolders, Progress progress) {
    requireNonNull(progress, "progress");
    CacheComponents components = cache.components();
    Savings alternatives =
        new Savings(components.options(), new TextureEstimates(components.textureRunner()));
    AssetMeasurer measurer =
        components.measurer(alternatives.tallies(), alternatives.estimates(), progress);
    return new Footprint(
        measurer.measure(components.paths().modelsAmong(filesOrFolders, null).files()),
        alternatives);
  }

  /**
   * Returns the footprint of a store or pack, with no savings. Costs a restore of every model,
   * which does not count as a use. A damaged entry is {@linkplain #skipped() skipped}.
   *
   * @throws IllegalStateException if the store is closed
   */
  public static Footprint ofStore(ModelStore store) {
    return new Footprint(Measurements.of(store), null);
  }

  /** Returns the models, most stored bytes first. */
  public List<Entry> models() {
    return models;
  }

  /** Returns the sums over all models. */
  public Entry total() {
    return total;
  }

  /**
   * Returns what a model takes on the GPU if it is loaded alone. The total counts equal streams and
   * images once.
   *
   * @throws IllegalArgumentException if the entry is not of this footprint
   */
  public long gpuBytes(Entry entry) {
    return own(onGpu, entry).bytes();
  }

  /**
   * Returns the total on the GPU with a saving's options.
   *
   * @throws IllegalArgumentException if the saving is not of this footprint
   */
  public long gpuBytes(Saving saving) {
    return own(found, saving).gpuBytes();
  }

  /**
   * Returns a model's images, largest on the GPU first. The total has equal ones once.
   *
   * @throws IllegalArgumentException if the entry is not of this footprint
   */
  public List<ImageSize> images(Entry entry) {
    return own(onGpu, entry).images();
  }

  /**
   * Returns whether a saving's textures were not encoded: their sizes then come from the images'
   * headers, and what compression leaves of them from a sample.
   *
   * @throws IllegalArgumentException if the saving is not of this footprint
   */
  public boolean isEstimated(Saving saving) {
    return own(found, saving).estimated();
  }

  private static <K, V> V own(Map<K, V> figures, K key) {
    V value = figures.get(key);
    if (value == null) {
      throw new IllegalArgumentException(key + " is not of this footprint");
    }
    return value;
  }

  /** Returns each option and the usual combinations, largest saving on disk first. */
  public List<Saving> savings() {
    return savings;
  }

  /**
   * Returns the best savings on disk that leave nothing out and keep the texture target and each
   * texture's size, truest first: at most one of each fidelity, and only those that gain another 1%
   * of the total.
   */
  public List<Saving> recommendations() {
    return recommendations;
  }

  /**
   * Returns the best savings of GPU memory, chosen as {@link #recommendations()} are, but with any
   * texture target. None adds compression, and of those that are within 1% of each other, it is the
   * one with the shortest flags.
   */
  public List<Saving> gpuRecommendations() {
    return gpuRecommendations;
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
   * Writes one self-contained page with a treemap, a bar for each option, and tables of the models
   * and images. Replaces the file, and makes missing folders.
   *
   * @throws java.io.UncheckedIOException if the file cannot be written
   */
  public void writeHtml(Path file, String title) {
    FootprintPage.write(this, sizes, requireNonNull(title, "title"), file);
  }
}
