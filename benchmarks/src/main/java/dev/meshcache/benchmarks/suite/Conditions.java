package dev.meshcache.benchmarks.suite;

import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Survey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a reader of the figures must know about the run. */
final class Conditions {
  private static final int PROBLEMS_SHOWN = 12;

  private Conditions() {}

  static List<String> of(Request request, boolean surveyed) throws Exception {
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "Machine: %d processors (%s), %s, %s %s.",
            Runtime.getRuntime().availableProcessors(),
            processor(),
            System.getProperty("os.name"),
            System.getProperty("java.vm.name"),
            System.getProperty("java.version")));
    lines.add(
        switch (request.effort()) {
          case FULL -> "A full run. Errors are 95% confidence intervals.";
          case QUICK -> "A quick run, with short warm-ups. Errors are 95% confidence intervals.";
          case SMOKE -> "A smoke run on small data: its figures mean nothing.";
        });
    if (request.profile()) {
      lines.add("Flight Recorder was running, which slows restores: each emits an event.");
    }
    if (surveyed) {
      Survey survey = Survey.get();
      String folder = String.valueOf(Settings.models().getFileName()).replaceAll("\\p{Cc}", " ");
      lines.add("Models: " + survey.files().size() + " files in " + folder + "/.");
      if (Settings.models().equals(Settings.samples())) {
        lines.add("The goals of loads and imports are set for a game's models: give --models.");
      }
      if (!survey.problems().isEmpty()) {
        Files.write(request.out().resolve("unread.txt"), survey.problems());
        lines.add(
            "Not everything reads every file. Timed are meshcache and "
                + survey.peers()
                + ", on the same files. unread.txt has all "
                + survey.problems().size()
                + " problems.");
        survey.problems().stream().limit(PROBLEMS_SHOWN).forEach(lines::add);
      }
    }
    return lines;
  }

  private static String processor() throws IOException {
    Path info = Path.of("/proc/cpuinfo");
    for (String line : Files.isReadable(info) ? Files.readAllLines(info) : List.<String>of()) {
      if (line.startsWith("model name")) {
        return line.substring(line.indexOf(':') + 1).strip();
      }
    }
    return System.getProperty("os.arch");
  }
}
