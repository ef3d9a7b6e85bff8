package dev.meshcache.loader.internal.importer.obj;

import dev.meshcache.loader.internal.importer.geometry.Layer;
import dev.meshcache.loader.internal.importer.geometry.ValueList;
import dev.meshcache.loader.internal.importer.geometry.Words;
import dev.meshcache.loader.internal.importer.geometry.Workspace;
import dev.meshcache.loader.internal.importer.scene.Warnings;
import dev.meshcache.loader.internal.importer.text.LineReader;
import java.util.HexFormat;

/**
 * The vertex colours that ZBrush writes as comments: a block of lines after its vertices, with the
 * hexadecimal digits {@code MMRRGGBB} for each. The first two are a mask for sculpting.
 */
final class Polypaint {
  static final String KEYWORD = "#mrgb";
  private static final int DIGITS = 8;

  private final Warnings warnings;
  private final ValueList colors;
  private final Words ofVertices;
  private int placed;
  private boolean damaged;

  Polypaint(Workspace workspace, Warnings warnings) {
    this.warnings = warnings;
    colors = new ValueList(workspace, 3, false);
    ofVertices = new Words(workspace);
  }

  void read(LineReader lines) {
    for (int word = 1; word < lines.words() && !damaged; word++) {
      String digits = lines.word(word);
      if (digits.length() % DIGITS != 0 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
        damaged = true;
        warnings.once(lines.place() + ": the polypaint is not hexadecimal, and is not read");
        return;
      }
      for (int at = 0; at < digits.length(); at += DIGITS) {
        for (int channel = at + 2; channel < at + DIGITS; channel += 2) {
          colors.add(HexFormat.fromHexDigits(digits, channel, channel + 2) / 255f);
        }
      }
    }
  }

  /** Gives the colours since the last call to the last of so many vertices. */
  void endBlock(int vertices) {
    if (placed < colors.count()) {
      ofVertices.padTo(vertices - (colors.count() - placed), -1);
      while (placed < colors.count()) {
        ofVertices.add(placed++);
      }
    }
  }

  boolean isEmpty() {
    return damaged || colors.count() == 0;
  }

  Layer layer() {
    return Layer.indexed(colors, Layer.Per.VERTEX, ofVertices);
  }
}
