package dev.meshcache.cli.internal.output;

import dev.meshcache.loader.Footprint;
import dev.meshcache.loader.internal.json.JsonObject;

/** A footprint as JSON. */
public final class ReportJson {
  private final Footprint footprint;

  private ReportJson(Footprint footprint) {
    this.footprint = footprint;
  }

  public static JsonObject of(Footprint footprint) {
    return new ReportJson(footprint).document();
  }

  private JsonObject document() {
    return new JsonObject()
        .put("total", sizes(new JsonObject(), footprint.total()))
        .put(
            "models",
            footprint.models().stream()
                .map(model -> sizes(new JsonObject().put("key", model.key()), model))
                .toList())
        .put("savings", footprint.savings().stream().map(this::saving).toList())
        .put("recommendations", footprint.recommendations().stream().map(this::saving).toList())
        .put(
            "gpuRecommendations",
            footprint.gpuRecommendations().stream().map(this::saving).toList())
        .put("quantizationErrors", footprint.quantizationErrors())
        .put(
            "failures",
            footprint.skipped().stream()
                .map(bad -> FileProblem.toJson(bad.name(), bad.problem()))
                .toList());
  }

  private JsonObject sizes(JsonObject object, Footprint.Entry entry) {
    return object
        .put("sourceBytes", entry.sourceBytes())
        .put("storedBytes", entry.storedBytes())
        .put("sharedBytes", entry.sharedBytes())
        .put("decodedBytes", entry.decodedBytes())
        .put("gpuBytes", footprint.gpuBytes(entry))
        .put("kinds", entry.parts().stream().map(ReportJson::part).toList())
        .put("images", footprint.images(entry).stream().map(ReportJson::image).toList());
  }

  private static JsonObject image(Footprint.ImageSize image) {
    return new JsonObject()
        .put("model", image.model())
        .put("name", image.name())
        .put("format", image.format())
        .put("width", image.width())
        .put("height", image.height())
        .put("gpuBytes", image.gpuBytes());
  }

  private static JsonObject part(Footprint.Part part) {
    return new JsonObject()
        .put("kind", part.kind())
        .put("storedBytes", part.storedBytes())
        .put("sharedBytes", part.sharedBytes())
        .put("decodedBytes", part.decodedBytes());
  }

  private JsonObject saving(Footprint.Saving saving) {
    return new JsonObject()
        .put("flags", saving.flags())
        .put("fidelity", Text.word(saving.fidelity()))
        .put("storedBytes", saving.storedBytes())
        .put("savedBytes", saving.savedBytes())
        .put("decodedBytes", saving.decodedBytes())
        .put("gpuBytes", footprint.gpuBytes(saving))
        .put("savedGpuBytes", footprint.gpuBytes(footprint.total()) - footprint.gpuBytes(saving))
        .put("estimated", footprint.isEstimated(saving));
  }
}
