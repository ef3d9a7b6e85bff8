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
        .put("kinds", entry.parts().stream().map(ReportJson::part).toList());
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
        .put("decodedBytes", saving.decodedBytes());
  }
}
