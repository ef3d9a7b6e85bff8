package dev.meshcache.loader.internal.transform;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.loader.internal.transform.QuantizationError.Quantity;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Rounds skin weights to 8 bits and keeps each vertex's sum, over all its sets: a sum that is off
 * by 1/255 would pull the vertex that share of the way to the origin.
 */
final class SkinWeights {
  private static final int ONE = 255;

  private final Rounding rounding;
  private final Map<List<Attribute>, List<Attribute>> done = new HashMap<>();

  SkinWeights(Rounding rounding) {
    this.rounding = rounding;
  }

  /** Returns a geometry's attributes with the weights among them rounded. */
  List<Attribute> round(List<Attribute> attributes) {
    List<Attribute> sets =
        attributes.stream().filter(stream -> stream.name().startsWith("WEIGHTS_")).toList();
    if (sets.stream().noneMatch(Quantize::isWide)
        || !sets.stream()
            .allMatch(set -> set.components() == 4 && Rounding.within(set, 0, 1.001))) {
      return attributes;
    }
    List<Attribute> rounded = done.computeIfAbsent(sets, this::roundSets);
    return attributes.stream()
        .map(stream -> sets.contains(stream) ? rounded.get(sets.indexOf(stream)) : stream)
        .toList();
  }

  private List<Attribute> roundSets(List<Attribute> sets) {
    int count = sets.get(0).count();
    sets.forEach(set -> rounding.spend(set, ComponentType.UNSIGNED_BYTE));
    byte[][] units = new byte[sets.size()][count * 4];
    double[] rests = new double[sets.size() * 4];
    for (int vertex = 0; vertex < count; vertex++) {
      double missing = 0;
      for (int i = 0; i < rests.length; i++) {
        double exact = Math.min(1.0, sets.get(i / 4).getFloat(vertex, i % 4)) * ONE;
        units[i / 4][vertex * 4 + i % 4] = (byte) (int) exact;
        rests[i] = exact - Math.floor(exact);
        missing += rests[i];
      }
      // What rounding down took goes back to the weights that lost most.
      for (long left = Math.round(missing); left > 0; left--) {
        int most = 0;
        for (int i = 1; i < rests.length; i++) {
          most = rests[i] > rests[most] ? i : most;
        }
        units[most / 4][vertex * 4 + most % 4]++;
        rests[most] = -1;
      }
    }
    List<Attribute> rounded = new ArrayList<>();
    for (int i = 0; i < sets.size(); i++) {
      Attribute set = sets.get(i);
      Attribute bytes =
          Attribute.of(set.name(), ComponentType.UNSIGNED_BYTE, 4, true, ByteBuffer.wrap(units[i]));
      rounded.add(rounding.measure(Quantity.WEIGHT, set, bytes, vertex -> 1));
    }
    return rounded;
  }
}
