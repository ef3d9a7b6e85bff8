package dev.meshcache.cli.internal.output;

import dev.meshcache.loader.internal.source.FurtherFormats;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Tells of the models that no importer reads, given their counts by extension. */
public final class SkippedFiles {
  private SkippedFiles() {}

  /** Returns the end of a summary line, which is empty if nothing was skipped. */
  public static String summary(Map<String, Integer> skipped) {
    StringJoiner counts = new StringJoiner(", ", "; skipped ", "").setEmptyValue("");
    skipped.forEach((extension, count) -> counts.add(count + " ." + extension));
    return counts.toString();
  }

  public static void advise(Output output, Map<String, Integer> skipped) {
    if (skipped.isEmpty()) {
      return;
    }
    List<String> readable = skipped.keySet().stream().filter(FurtherFormats::isReadable).toList();
    output.warning(
        "no importer reads ."
            + String.join(", .", skipped.keySet())
            + " files; export them as GLB"
            + (readable.isEmpty()
                ? ""
                : ", or try --unchecked-formats " + String.join(",", readable)));
  }
}
