package dev.meshcache.loader.internal.importer.off;

import dev.meshcache.loader.internal.importer.geometry.ValueList;
import dev.meshcache.loader.internal.importer.geometry.Values;
import dev.meshcache.loader.internal.importer.geometry.Workspace;
import dev.meshcache.loader.internal.importer.text.LineReader;
import java.util.BitSet;

/**
 * Colours that run to 255 if they are written as whole numbers, and else to 1. So {@code 1 1 0} is
 * nearly black, unless no colour in the file goes past 1.
 */
final class OffColors implements Values {
  private static final int ALPHA = 3;
  private static final float FULL = 255;

  private final ValueList written;
  private final BitSet whole = new BitSet();
  private boolean anyLarge;

  OffColors(Workspace workspace) {
    written = new ValueList(workspace, 4, false);
  }

  /** Reads a colour from a word on. */
  void add(LineReader lines, int from, boolean hasAlpha) {
    boolean large = false;
    for (int word = from; word < from + ALPHA; word++) {
      double value = lines.decimal(word);
      large |= value > 1;
      written.add(value);
    }
    anyLarge |= large;
    whole.set(count(), large || hasOnlyZerosAndOnes(lines, from));
    double alpha = hasAlpha ? lines.decimal(from + ALPHA) : 1;
    written.add(alpha > 1 ? (float) alpha / FULL : alpha);
  }

  @Override
  public int count() {
    return written.count();
  }

  @Override
  public int components() {
    return written.components();
  }

  @Override
  public double get(int color, int channel) {
    float value = (float) written.get(color, channel);
    return anyLarge && channel < ALPHA && whole.get(color) ? value / FULL : value;
  }

  private static boolean hasOnlyZerosAndOnes(LineReader lines, int from) {
    for (int word = from; word < from + ALPHA; word++) {
      if (!lines.is(word, "0") && !lines.is(word, "1")) {
        return false;
      }
    }
    return true;
  }
}
