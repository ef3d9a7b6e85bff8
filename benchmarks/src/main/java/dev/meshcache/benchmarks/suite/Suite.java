package dev.meshcache.benchmarks.suite;

import dev.meshcache.benchmarks.rig.Fixtures;
import dev.meshcache.benchmarks.rig.Folders;
import dev.meshcache.benchmarks.rig.Settings;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;

/** The program behind {@code benchmarks/run}. */
public final class Suite {
  private Suite() {}

  public static void main(String[] arguments) throws Exception {
    System.exit(run(System.out, arguments));
  }

  /** Returns 0 if every row was measured, met or not; 1 if one failed; 2 for wrong usage. */
  static int run(PrintStream terminal, String... arguments) throws Exception {
    if (List.of(arguments).contains("--help")) {
      terminal.print(Request.usage());
      return 0;
    }
    Request request;
    try {
      request = Request.parse(arguments);
    } catch (IllegalArgumentException e) {
      terminal.println(e.getMessage());
      terminal.print(Request.usage());
      return 2;
    }
    Path fixtures = Files.createTempDirectory(Files.createDirectories(request.out()), "fixtures");
    System.setProperty(Settings.MODELS, request.models().toString());
    System.setProperty(Settings.LEVEL, request.level().toString());
    System.setProperty(Settings.FIXTURES, fixtures.toString());
    System.setProperty(Settings.SMOKE, String.valueOf(request.effort() == Effort.SMOKE));
    // Gigabytes must not stay behind when the run is interrupted.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(fixtures)));
    try (PrintStream log =
        new PrintStream(request.out().resolve("jmh.log").toFile(), StandardCharsets.UTF_8)) {
      return run(request, terminal, log);
    } finally {
      discard(fixtures);
    }
  }

  private static int run(Request request, PrintStream terminal, PrintStream log) throws Exception {
    long start = System.nanoTime();
    List<String> needed =
        request.rows().stream().flatMap(row -> row.fixtures(request.effort())).distinct().toList();
    terminal.println("Building and checking the fixtures");
    try {
      Fixtures.prepare(needed);
    } catch (IOException e) {
      terminal.println(e.getMessage());
      return 1;
    }
    List<String> conditions = Conditions.of(request, needed.contains(Fixtures.SURVEY));
    conditions.forEach(terminal::println);

    Path out = request.out();
    Lab lab = new Lab(request.effort(), log, request.profile() ? out.resolve("profiles") : null);
    List<Section> sections = new ArrayList<>();
    int failed = 0;
    for (Row row : request.rows()) {
      terminal.printf("%n%s [%s, at %d s]%n", row.title(), row.id(), secondsSince(start));
      Section section = new Section(row);
      try {
        row.body().fill(lab, section);
      } catch (Exception e) {
        e.printStackTrace(log);
        section.notes.add("FAILED; jmh.log says why. " + e);
        failed++;
      }
      sections.add(section);
      terminal.print(Tables.text(section));
    }

    try (PrintStream json =
        new PrintStream(out.resolve("jmh.json").toFile(), StandardCharsets.UTF_8)) {
      ResultFormatFactory.getInstance(ResultFormatType.JSON, json).writeOut(lab.results());
    }
    Files.writeString(out.resolve("table.md"), Tables.markdown(conditions, sections));
    Files.writeString(out.resolve("chart.svg"), Chart.svg(sections));
    List<Goal.Verdict> verdicts =
        sections.stream()
            .flatMap(section -> section.lines.stream())
            .flatMap(line -> line.verdict().stream())
            .toList();
    terminal.printf(
        "%nOf %d goals, %d met, %d too close to call, %d missed. %d rows failed, in %d s.%nResults: %s%n",
        verdicts.size(),
        Collections.frequency(verdicts, Goal.Verdict.MET),
        Collections.frequency(verdicts, Goal.Verdict.TOO_CLOSE),
        Collections.frequency(verdicts, Goal.Verdict.MISSED),
        failed,
        secondsSince(start),
        out);
    if (request.profile()) {
      terminal.println(
          "Read a profile with: jfr print --events ExecutionSample profiles/*/profile.jfr");
    }
    return failed == 0 ? 0 : 1;
  }

  private static long secondsSince(long start) {
    return TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
  }

  private static void discard(Path fixtures) {
    try {
      Folders.delete(fixtures);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
