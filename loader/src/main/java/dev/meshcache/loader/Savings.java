package dev.meshcache.loader;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Compression;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.loader.Footprint.Fidelity;
import dev.meshcache.loader.Footprint.Saving;
import dev.meshcache.loader.internal.report.Tally;
import dev.meshcache.loader.internal.report.TextureEstimates;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The import options that a report tries, and which of them it recommends. */
final class Savings {
  private static final int SMALLEST_SIZE_LIMIT = 64;

  /** What was found for a saving, besides what it says itself. */
  record Found(long gpuBytes, boolean estimated) {}

  private final ImportOptions base;
  private final TextureEstimates estimates;
  private final Map<ImportOptions, Tally> tallies = new LinkedHashMap<>();

  Savings(ImportOptions base, TextureEstimates estimates) {
    this.base = base;
    this.estimates = estimates;
    measuredAlternatives().forEach(options -> tallies.put(options, new Tally()));
  }

  /** Returns where the models are added up under each set of options that is measured. */
  Map<ImportOptions, Tally> tallies() {
    return tallies;
  }

  TextureEstimates estimates() {
    return estimates;
  }

  /** Returns each option that leaves the textures as they are, and the usual combinations. */
  private Set<ImportOptions> measuredAlternatives() {
    ImportOptions compressed = base.withCompression(Compression.ALL);
    Set<ImportOptions> alternatives =
        new LinkedHashSet<>(
            List.of(
                base.compression() == Compression.NONE
                    ? base.withCompression(Compression.INDICES)
                    : base,
                compressed,
                base.withNarrow(true),
                base.withOptimize(true),
                base.withQuantize(true),
                base.lods().isEmpty() ? base.withLods(0.5, 0.25, 0.1) : base,
                base.withSplit16(true),
                base.withFloatTriangles(true),
                base.withAttributes("POSITION"),
                base.withGeometryOnly(true),
                base.withImages(false),
                compressed.withOptimize(true),
                compressed.withQuantize(true),
                compressed.withOptimize(true).withQuantize(true)));
    alternatives.remove(base);
    return alternatives;
  }

  /** Returns other texture settings, each on top of the base or of a measured alternative. */
  private Set<ImportOptions> estimatedAlternatives() {
    int longest = estimates.longestSide();
    if (longest == 0) {
      return Set.of();
    }
    ImportOptions bc = base.withTextures(TextureTarget.BC);
    Set<ImportOptions> alternatives =
        new LinkedHashSet<>(
            List.of(
                base.withTextures(TextureTarget.RGBA8),
                bc,
                base.withTextures(TextureTarget.BC7),
                base.withTextures(TextureTarget.ASTC),
                bc.withQuantize(true),
                bc.withCompression(Compression.ALL),
                base.withTextures(TextureTarget.BC7).withCompression(Compression.ALL),
                bc.withCompression(Compression.ALL).withOptimize(true).withQuantize(true)));
    ImportOptions encoded = base.textures() == TextureTarget.SOURCE ? bc : base;
    int now = base.maxTextureSize() == 0 ? longest : Math.min(longest, base.maxTextureSize());
    int half = Integer.highestOneBit(now - 1);
    for (int size : List.of(half, half / 2)) {
      if (size >= SMALLEST_SIZE_LIMIT) {
        alternatives.add(encoded.withMaxTextureSize(size));
      }
    }
    alternatives.remove(base);
    alternatives.removeAll(tallies.keySet());
    return alternatives;
  }

  /** Returns the savings, largest on disk first, once all models are added up. */
  Map<Saving, Found> against(Tally current) {
    Tally.Sum now = Tally.sum(current.byKind());
    boolean hasImages = current.byKind().containsKey(RecordInfo.IMAGE);
    List<Map.Entry<Saving, Found>> savings = new ArrayList<>();
    tallies.forEach(
        (options, tally) -> {
          if (tally.isComplete() && (hasImages || options.images() == base.images())) {
            savings.add(saving(options, Tally.sum(tally.byKind()), now, false));
          }
        });
    for (ImportOptions options : estimatedAlternatives()) {
      Tally.Sum images =
          estimates.sum(
              requireNonNull(options.textureSettings()), options.compression() == Compression.ALL);
      ImportOptions rest =
          options.withTextures(base.textures()).withMaxTextureSize(base.maxTextureSize());
      Tally tally = tallies.getOrDefault(rest, current);
      if (images != null && tally.isComplete()) {
        savings.add(saving(options, tally.withImages(images), now, true));
      }
    }
    savings.sort(Map.Entry.comparingByKey(Comparator.comparingLong(Saving::storedBytes)));
    Map<Saving, Found> sorted = new LinkedHashMap<>();
    savings.forEach(saving -> sorted.put(saving.getKey(), saving.getValue()));
    return sorted;
  }

  private static Map.Entry<Saving, Found> saving(
      ImportOptions options, Tally.Sum sum, Tally.Sum now, boolean estimated) {
    return Map.entry(
        new Saving(
            options,
            flags(options),
            fidelity(options),
            sum.stored(),
            now.stored() - sum.stored(),
            sum.decoded()),
        new Found(sum.gpu(), estimated));
  }

  /** A program that applies this advice may know no pixels, so it keeps the texture target. */
  List<Saving> forDisk(List<Saving> savings, long baseBytes) {
    List<Saving> rivals =
        advisable(savings)
            .filter(saving -> saving.options().textures() == base.textures())
            .toList();
    return recommend(rivals, Saving::savedBytes, baseBytes / 100, 0);
  }

  /** Compression saves nothing on the GPU, and would cost the upload straight from the mapping. */
  List<Saving> forGpu(List<Saving> savings, ToLongFunction<Saving> gpuBytes, long baseBytes) {
    List<Saving> rivals =
        advisable(savings)
            .filter(saving -> saving.options().compression() == base.compression())
            .toList();
    return recommend(
        rivals,
        saving -> baseBytes - gpuBytes.applyAsLong(saving),
        baseBytes / 100,
        baseBytes / 100);
  }

  /** Leaves out the size limits: the smallest would always win, and only an artist can choose. */
  private Stream<Saving> advisable(List<Saving> savings) {
    return savings.stream()
        .filter(saving -> saving.options().maxTextureSize() == base.maxTextureSize());
  }

  /** Of the savings that are within {@code tie} bytes of the best, takes the shortest flags. */
  private static List<Saving> recommend(
      List<Saving> savings, ToLongFunction<Saving> saved, long leastGain, long tie) {
    List<Saving> advice = new ArrayList<>();
    long reached = 0;
    for (Fidelity fidelity : List.of(Fidelity.EXACT, Fidelity.RESHAPED, Fidelity.LOSSY)) {
      List<Saving> rivals =
          savings.stream().filter(saving -> saving.fidelity() == fidelity).toList();
      long most = rivals.stream().mapToLong(saved).max().orElse(0);
      long least = Math.max(most - tie, reached + leastGain + 1);
      Saving best =
          rivals.stream()
              .filter(saving -> saved.applyAsLong(saving) >= least)
              .min(Comparator.comparingInt(saving -> saving.flags().length()))
              .orElse(null);
      if (best != null) {
        advice.add(best);
        reached = saved.applyAsLong(best);
      }
    }
    return List.copyOf(advice);
  }

  private static Fidelity fidelity(ImportOptions options) {
    // Float triangles leave out points and lines.
    if (options.geometryOnly()
        || !options.images()
        || !options.attributes().isEmpty()
        || options.floatTriangles()) {
      return Fidelity.PARTIAL;
    }
    boolean lossyTextures =
        switch (options.textures()) {
          case SOURCE -> false;
          case RGBA8 -> options.maxTextureSize() > 0;
          case BC, BC7, ASTC -> true;
        };
    if (options.quantize() || lossyTextures) {
      return Fidelity.LOSSY;
    }
    return options.optimize() || options.split16() || options.tangents()
        ? Fidelity.RESHAPED
        : Fidelity.EXACT;
  }

  static String flags(ImportOptions options) {
    String lods =
        options.lods().stream()
            .map(share -> BigDecimal.valueOf(share).stripTrailingZeros().toPlainString())
            .collect(Collectors.joining(","));
    String compression = options.compression().name().toLowerCase(Locale.ROOT);
    boolean encodes = options.textures() != TextureTarget.SOURCE;
    return Stream.of(
            options.tangents() ? "--tangents" : "",
            options.geometryOnly() ? "--geometry-only" : "",
            options.images() ? "" : "--no-images",
            options.attributes().isEmpty()
                ? ""
                : "--attributes " + String.join(",", options.attributes()),
            options.floatTriangles() ? "--float-triangles" : "",
            options.optimize() ? "--optimize" : "",
            options.quantize() ? "--quantize" : "",
            options.split16() ? "--split-16" : "",
            lods.isEmpty() ? "" : "--lods " + lods,
            options.narrow() ? "--narrow" : "",
            options.raycast() ? "--raycast" : "",
            encodes ? "--textures " + options.textures().name().toLowerCase(Locale.ROOT) : "",
            encodes && options.maxTextureSize() > 0
                ? "--max-texture-size " + options.maxTextureSize()
                : "",
            options.compression() == Compression.NONE ? "" : "--compress " + compression)
        .filter(flag -> !flag.isEmpty())
        .collect(Collectors.joining(" "));
  }
}
