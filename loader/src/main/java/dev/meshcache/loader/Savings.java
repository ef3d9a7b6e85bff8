package dev.meshcache.loader;

import dev.meshcache.Compression;
import dev.meshcache.loader.Footprint.Fidelity;
import dev.meshcache.loader.Footprint.Saving;
import dev.meshcache.loader.internal.report.Tally;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The import options that a report tries, and which of them it recommends. */
final class Savings {
  private Savings() {}

  /** Returns each option added to these, and the usual combinations. */
  static Set<ImportOptions> alternativesTo(ImportOptions base) {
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
                compressed.withOptimize(true),
                compressed.withQuantize(true),
                compressed.withOptimize(true).withQuantize(true)));
    alternatives.remove(base);
    return alternatives;
  }

  static List<Saving> of(Map<ImportOptions, Tally> alternatives, long baseBytes) {
    List<Saving> savings = new ArrayList<>();
    alternatives.forEach(
        (options, tally) -> {
          Tally.Sum sum = Tally.sum(tally.byKind());
          savings.add(
              new Saving(
                  options,
                  flags(options),
                  fidelity(options),
                  sum.stored(),
                  baseBytes - sum.stored(),
                  sum.decoded()));
        });
    savings.sort(Comparator.comparingLong(Saving::storedBytes));
    return List.copyOf(savings);
  }

  /** Takes the savings largest first. */
  static List<Saving> recommend(List<Saving> savings, long baseBytes) {
    List<Saving> advice = new ArrayList<>();
    long reached = 0;
    for (Fidelity fidelity : List.of(Fidelity.EXACT, Fidelity.RESHAPED, Fidelity.LOSSY)) {
      Saving best =
          savings.stream().filter(saving -> saving.fidelity() == fidelity).findFirst().orElse(null);
      if (best != null && best.savedBytes() - reached > baseBytes / 100) {
        advice.add(best);
        reached = best.savedBytes();
      }
    }
    return List.copyOf(advice);
  }

  private static Fidelity fidelity(ImportOptions options) {
    // Float triangles leave out points and lines.
    if (options.geometryOnly() || !options.attributes().isEmpty() || options.floatTriangles()) {
      return Fidelity.PARTIAL;
    }
    if (options.quantize()) {
      return Fidelity.LOSSY;
    }
    return options.optimize() || options.split16() ? Fidelity.RESHAPED : Fidelity.EXACT;
  }

  static String flags(ImportOptions options) {
    String lods =
        options.lods().stream()
            .map(share -> BigDecimal.valueOf(share).stripTrailingZeros().toPlainString())
            .collect(Collectors.joining(","));
    String compression = options.compression().name().toLowerCase(Locale.ROOT);
    return Stream.of(
            options.geometryOnly() ? "--geometry-only" : "",
            options.attributes().isEmpty()
                ? ""
                : "--attributes " + String.join(",", options.attributes()),
            options.floatTriangles() ? "--float-triangles" : "",
            options.optimize() ? "--optimize" : "",
            options.quantize() ? "--quantize" : "",
            options.split16() ? "--split-16" : "",
            lods.isEmpty() ? "" : "--lods " + lods,
            options.narrow() ? "--narrow" : "",
            options.compression() == Compression.NONE ? "" : "--compress " + compression)
        .filter(flag -> !flag.isEmpty())
        .collect(Collectors.joining(" "));
  }
}
