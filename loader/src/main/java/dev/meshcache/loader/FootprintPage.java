package dev.meshcache.loader;

import static java.util.Objects.requireNonNull;

import dev.meshcache.loader.Footprint.Entry;
import dev.meshcache.loader.Footprint.Saving;
import dev.meshcache.loader.internal.json.JsonObject;
import dev.meshcache.loader.internal.report.ModelSizes;
import dev.meshcache.loader.internal.report.ReportNotes;
import dev.meshcache.loader.internal.report.ReportPage;
import dev.meshcache.loader.internal.report.RoundingErrors;
import dev.meshcache.loader.internal.report.Tally;
import dev.meshcache.loader.internal.source.AssetRoot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Gives a footprint to the page. Rows are arrays, which keeps a page of many models small. */
final class FootprintPage {
  private FootprintPage() {}

  static void write(Footprint footprint, List<ModelSizes> sizes, String title, Path file) {
    Map<String, List<ModelSizes.MeshSize>> meshes = new HashMap<>();
    Map<String, Map<String, Tally.Sum>> added = new HashMap<>();
    Tally tally = new Tally();
    for (ModelSizes model : sizes) {
      meshes.put(model.key(), model.meshes());
      added.put(model.key(), tally.add(model.contents()));
    }
    JsonObject data = new JsonObject();
    data.put("title", title)
        .put("gpuNote", ReportNotes.GPU)
        .put("estimateNote", ReportNotes.ESTIMATES);
    data.put("total", row(footprint, footprint.total(), tally.byKind(), List.of()));
    data.put(
        "models",
        footprint.models().stream()
            .map(
                model ->
                    row(
                        footprint,
                        model,
                        added.getOrDefault(model.key(), Map.of()),
                        meshes.getOrDefault(model.key(), List.of())))
            .toList());
    data.put(
        "savings", footprint.savings().stream().map(saving -> row(saving, footprint)).toList());
    data.put("errors", RoundingErrors.describe(footprint.quantizationErrors()));
    data.put(
        "skipped",
        footprint.skipped().stream().map(bad -> List.of(bad.name(), bad.problem())).toList());
    try {
      Path folder = AssetRoot.folderOf(file);
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.writeString(file, ReportPage.render(data));
    } catch (IOException e) {
      throw new UncheckedIOException(file + ": cannot be written: " + e, e);
    }
  }

  private static List<Object> row(
      Footprint footprint,
      Entry entry,
      Map<String, Tally.Sum> added,
      List<ModelSizes.MeshSize> meshes) {
    return List.of(
        entry.key(),
        entry.sourceBytes(),
        entry.storedBytes(),
        entry.sharedBytes(),
        entry.decodedBytes(),
        footprint.gpuBytes(entry),
        entry.parts().stream()
            .map(part -> row(part, requireNonNull(added.get(part.kind()))))
            .toList(),
        footprint.images(entry).stream().map(FootprintPage::row).toList(),
        meshes.stream().map(mesh -> List.<Object>of(mesh.name(), mesh.bytes())).toList());
  }

  private static List<Object> row(Footprint.Part part, Tally.Sum added) {
    return List.of(
        part.kind(), part.storedBytes(), part.sharedBytes(), part.decodedBytes(), added.gpu());
  }

  private static List<Object> row(Footprint.ImageSize image) {
    return List.of(
        image.name(),
        image.model(),
        image.format(),
        image.width(),
        image.height(),
        image.gpuBytes());
  }

  private static List<Object> row(Saving saving, Footprint footprint) {
    return List.of(
        saving.flags(),
        saving.fidelity().name().toLowerCase(Locale.ROOT),
        saving.storedBytes(),
        footprint.gpuBytes(saving),
        footprint.isEstimated(saving),
        footprint.recommendations().contains(saving),
        footprint.gpuRecommendations().contains(saving));
  }
}
