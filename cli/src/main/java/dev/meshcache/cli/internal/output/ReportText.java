package dev.meshcache.cli.internal.output;

import dev.meshcache.loader.Footprint;
import dev.meshcache.loader.Footprint.Entry;
import dev.meshcache.loader.Footprint.ImageSize;
import dev.meshcache.loader.Footprint.Part;
import dev.meshcache.loader.Footprint.Saving;
import dev.meshcache.loader.internal.report.ReportNotes;
import dev.meshcache.loader.internal.report.RoundingErrors;
import java.util.List;
import java.util.Map;

/** A footprint as tables. */
public final class ReportText {
  private ReportText() {}

  public static void print(Footprint footprint, int rows, Output output) {
    List<Entry> all = footprint.models();
    TextTable models = new TextTable("SOURCE", "STORED", "SHARED", "DECODED", "GPU", "MODEL");
    all.stream().limit(rows).forEach(model -> row(models, footprint, model, model.key()));
    if (all.size() > rows) {
      models.row("", "", "", "", "", more(all.size() - rows));
    }
    Entry total = footprint.total();
    row(models, footprint, total, "total of " + Text.count(all.size(), "model"));
    models.print(output);
    if (all.isEmpty()) {
      return;
    }
    output.line("");
    TextTable kinds = new TextTable("SHARE", "STORED", "SHARED", "DECODED", "KIND");
    for (Part part : total.parts()) {
      kinds.row(
          percent(part.storedBytes(), total.storedBytes()),
          Text.bytes(part.storedBytes()),
          Text.bytes(part.sharedBytes()),
          Text.bytes(part.decodedBytes()),
          part.kind());
    }
    kinds.print(output);
    output.line("");
    if (!footprint.images(total).isEmpty()) {
      printImages(footprint.images(total), rows, output);
    }
    if (!footprint.savings().isEmpty()) {
      printSavings(footprint, output);
    }
    printErrors(output, footprint.quantizationErrors());
    output.line(ReportNotes.GPU);
    if (footprint.savings().stream().anyMatch(footprint::isEstimated)) {
      output.line(ReportNotes.ESTIMATES);
    }
  }

  private static void printImages(List<ImageSize> images, int rows, Output output) {
    TextTable table = new TextTable("GPU", "TEXELS", "FORMAT", "IMAGE");
    for (ImageSize image : images.subList(0, Math.min(rows, images.size()))) {
      table.row(
          Text.bytes(image.gpuBytes()),
          image.width() == 0 ? "" : image.width() + "x" + image.height(),
          image.format(),
          image.model() + ": " + image.name());
    }
    if (images.size() > rows) {
      table.row("", "", "", more(images.size() - rows));
    }
    long bytes = images.stream().mapToLong(ImageSize::gpuBytes).sum();
    table.row(Text.bytes(bytes), "", "", "total of " + Text.count(images.size(), "distinct image"));
    table.print(output);
    output.line("");
  }

  private static void printSavings(Footprint footprint, Output output) {
    Entry total = footprint.total();
    TextTable options =
        new TextTable("STORED", "SAVES", "DECODED", "GPU", "SAVES", "RESULT", "FLAGS");
    for (Saving saving : footprint.savings()) {
      String about = footprint.isEstimated(saving) ? "~" : "";
      options.row(
          about + Text.bytes(saving.storedBytes()),
          percent(saving.savedBytes(), total.storedBytes()),
          about + Text.bytes(saving.decodedBytes()),
          about + Text.bytes(footprint.gpuBytes(saving)),
          savedOnGpu(footprint, saving),
          Text.word(saving.fidelity()),
          saving.flags());
    }
    options.print(output);
    output.line("");
    for (Saving advice : footprint.gpuRecommendations()) {
      advise(footprint, advice, savedOnGpu(footprint, advice) + " of GPU memory", output);
    }
    for (Saving advice : footprint.recommendations()) {
      advise(
          footprint,
          advice,
          percent(advice.savedBytes(), total.storedBytes()) + " on disk",
          output);
    }
  }

  private static String savedOnGpu(Footprint footprint, Saving saving) {
    long now = footprint.gpuBytes(footprint.total());
    return percent(now - footprint.gpuBytes(saving), now);
  }

  private static void advise(Footprint footprint, Saving advice, String gain, Output output) {
    String aim =
        switch (advice.fidelity()) {
          case EXACT -> "with every value kept";
          case RESHAPED -> "with the same triangles";
          case LOSSY, PARTIAL -> "with some loss";
        };
    output.line(
        "To save "
            + (footprint.isEstimated(advice) ? "~" : "")
            + gain
            + " "
            + aim
            + ": "
            + advice.flags());
  }

  private static String more(int count) {
    return "and " + count + " smaller; --top shows more";
  }

  private static void row(TextTable table, Footprint footprint, Entry entry, String name) {
    table.row(
        Text.bytes(entry.sourceBytes()),
        Text.bytes(entry.storedBytes()),
        Text.bytes(entry.sharedBytes()),
        Text.bytes(entry.decodedBytes()),
        Text.bytes(footprint.gpuBytes(entry)),
        name);
  }

  private static String percent(long bytes, long total) {
    return Text.tenths(total == 0 ? 0 : 100.0 * bytes / total) + "%";
  }

  public static void printErrors(Output output, Map<String, Double> errors) {
    if (!errors.isEmpty()) {
      output.line("Largest errors of --quantize: " + RoundingErrors.describe(errors));
    }
  }
}
