package dev.meshcache.loader.internal.report;

import dev.meshcache.Model;
import dev.meshcache.loader.internal.transform.QuantizationError;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The largest errors that quantising made in any of some models. Thread-safe. */
public final class RoundingErrors {
  private final Map<String, Double> largest = new TreeMap<>();

  public synchronized void add(Model model) {
    QuantizationError error = QuantizationError.read(model.asset());
    if (error != null) {
      for (QuantizationError.Quantity quantity : QuantizationError.Quantity.values()) {
        if (error.of(quantity) > 0) {
          largest.merge(quantity.key(), error.of(quantity), Math::max);
        }
      }
    }
  }

  /** Returns the errors by name, without what was not rounded. */
  public synchronized Map<String, Double> largest() {
    return Collections.unmodifiableMap(new TreeMap<>(largest));
  }

  public static String describe(Map<String, Double> errors) {
    return errors.entrySet().stream()
        .map(
            error ->
                error.getKey()
                    + " "
                    + BigDecimal.valueOf(error.getValue()).stripTrailingZeros().toPlainString())
        .collect(Collectors.joining(", "));
  }
}
