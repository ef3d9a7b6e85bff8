package dev.meshcache.cli.internal.command;

import dev.meshcache.cli.internal.flag.ImportFlags;
import dev.meshcache.cli.internal.output.FileProblem;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.cli.internal.output.ReportText;
import dev.meshcache.loader.ImportException;
import dev.meshcache.loader.LoadResult;
import dev.meshcache.loader.Progress;
import dev.meshcache.loader.internal.json.JsonObject;
import dev.meshcache.loader.internal.report.RoundingErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Follows a batch of loads: shows its progress, and gathers its warnings and failures. */
final class LoadProgress implements Progress {
  private final Output output;
  private final boolean quantized;
  private final Map<String, List<String>> warnings = new TreeMap<>();
  private final Map<String, String> failures = new TreeMap<>();
  private final RoundingErrors errors = new RoundingErrors();

  LoadProgress(Output output, ImportFlags flags) {
    this.output = output;
    this.quantized = flags.quantizes();
  }

  @Override
  public void loaded(LoadResult result, int done, int total) {
    String file = result.path().toString();
    ImportException failure = result.failure();
    if (failure != null) {
      failures.put(file, failure.problem());
      output.failure(file + ": " + failure.problem());
    } else {
      for (String warning : result.model().warnings()) {
        warnings.computeIfAbsent(file, first -> new ArrayList<>()).add(warning);
        output.warning(file + ": " + warning);
      }
      if (quantized) {
        errors.add(result.model());
      }
    }
    output.progress(done, total);
  }

  JsonObject addTo(JsonObject document) {
    List<JsonObject> failed = new ArrayList<>();
    failures.forEach((file, problem) -> failed.add(FileProblem.toJson(file, problem)));
    List<JsonObject> warned = new ArrayList<>();
    warnings.forEach((file, all) -> all.forEach(one -> warned.add(FileProblem.toJson(file, one))));
    return document
        .put("failures", failed)
        .put("warnings", warned)
        .put("quantizationErrors", errors.largest());
  }

  void printErrors() {
    ReportText.printErrors(output, errors.largest());
  }
}
