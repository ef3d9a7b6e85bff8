package dev.meshcache.cli.internal.output;

import dev.meshcache.loader.Footprint;
import dev.meshcache.loader.internal.json.JsonObject;

/** A footprint as JSON. */
public final class ReportJson {
  private ReportJson() {}

  public static JsonObject of(Footprint footprint) {
    return new JsonObject()
        .put("total", sizes(new JsonObject(), footprint.total()))
        .put(
            "models",
            footprint.models().stream()
                .map(model -> sizes(new JsonObject().put("key", model.key()), model))
                .toList())
        .put("savings", footprint.savings().stream().map(ReportJson::saving).toList())
        .put(
            "recommendations",
            footprint.recommendations().stream().map(ReportJson::saving).toList())
        .put(
            "gpuRecommendations",
            footprint.gpuRecommendations().stream().map(ReportJson::saving).toList())
        .put("quantizationErrors", footprint.quantizationErrors())
        .put(
            "failures",
            footprint.skipped().stream()
                .map(bad -> FileProblem.toJson(bad.name(), bad.problem()))
                .toList());
  }

  private static JsonObject sizes(JsonObject object, Footprint.Entry entry) {
    return object
        .put("sourceBytes", entry.sourceBytes())
        .put("storedBytes", entry.storedBytes())
        .put("sharedBytes", entry.sharedBytes())
        .put("decodedBytes", entry.decodedBytes())
        .put("gpuBytes", entry.gpuBytes())
        .put("kinds", entry.parts().stream().map(ReportJson::part).toList())
        .put("images", entry.images().stream().map(ReportJson::image).toList());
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

  private static JsonObject saving(Footprint.Saving saving) {
    return new JsonObject()
        .put("flags", saving.flags())
        .put("fidelity", Text.word(saving.fidelity()))
        .put("storedBytes", saving.storedBytes())
        .put("savedBytes", saving.savedBytes())
        .put("decodedBytes", saving.decodedBytes())
        .put("gpuBytes", saving.gpuBytes())
        .put("savedGpuBytes", saving.savedGpuBytes())
        .put("estimated", saving.estimated());
  }
}
