package dev.meshcache.cli.internal.output;

import dev.meshcache.loader.Footprint;
import dev.meshcache.loader.Footprint.Entry;
import dev.meshcache.loader.Footprint.Fidelity;
import dev.meshcache.loader.Footprint.Part;
import dev.meshcache.loader.Footprint.Saving;
import dev.meshcache.loader.internal.report.RoundingErrors;
import java.util.List;
import java.util.Map;

/** A footprint as tables. */
public final class ReportText {
  private ReportText() {}

  public static void print(Footprint footprint, int rows, Output output) {
    List<Entry> all = footprint.models();
    TextTable models = new TextTable("SOURCE", "STORED", "SHARED", "DECODED", "MODEL");
    all.stream().limit(rows).forEach(model -> row(models, model, model.key()));
    if (all.size() > rows) {
      models.row("", "", "", "", "and " + (all.size() - rows) + " smaller; --top shows more");
    }
    Entry total = footprint.total();
    row(models, total, "total of " + Text.count(all.size(), "model"));
    models.print(output);
    if (all.isEmpty()) {
      return;
    }
    output.line("");
    TextTable kinds = new TextTable("SHARE", "STORED", "SHARED", "DECODED", "KIND");
    for (Part part : total.parts()) {
      kinds.row(
          percent(part.storedBytes(), total),
          Text.bytes(part.storedBytes()),
          Text.bytes(part.sharedBytes()),
          Text.bytes(part.decodedBytes()),
          part.kind());
    }
    kinds.print(output);
    output.line("");
    if (!footprint.savings().isEmpty()) {
      printSavings(footprint, output);
    }
    printErrors(output, footprint.quantizationErrors());
    output.line("Images are not shrunk: they are stored as they are, and equal ones once.");
  }

  private static void printSavings(Footprint footprint, Output output) {
    TextTable options = new TextTable("STORED", "SAVES", "DECODED", "RESULT", "FLAGS");
    for (Saving saving : footprint.savings()) {
      options.row(
          Text.bytes(saving.storedBytes()),
          percent(saving.savedBytes(), footprint.total()),
          Text.bytes(saving.decodedBytes()),
          Text.word(saving.fidelity()),
          saving.flags());
    }
    options.print(output);
    output.line("");
    for (Saving advice : footprint.recommendations()) {
      String aim =
          advice.fidelity() == Fidelity.EXACT
              ? "with every value kept"
              : advice.fidelity() == Fidelity.RESHAPED
                  ? "with the same triangles"
                  : "with some loss";
      output.line(
          "To save "
              + percent(advice.savedBytes(), footprint.total())
              + " "
              + aim
              + ": "
              + advice.flags());
    }
  }

  private static void row(TextTable table, Entry entry, String name) {
    table.row(
        Text.bytes(entry.sourceBytes()),
        Text.bytes(entry.storedBytes()),
        Text.bytes(entry.sharedBytes()),
        Text.bytes(entry.decodedBytes()),
        name);
  }

  private static String percent(long bytes, Entry total) {
    return Text.tenths(100.0 * bytes / total.storedBytes()) + "%";
  }

  public static void printErrors(Output output, Map<String, Double> errors) {
    if (!errors.isEmpty()) {
      output.line("Largest errors of --quantize: " + RoundingErrors.describe(errors));
    }
  }
}
