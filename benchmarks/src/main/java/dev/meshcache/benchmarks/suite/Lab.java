package dev.meshcache.benchmarks.suite;

import static java.util.Objects.requireNonNull;

import dev.meshcache.SegmentKind;
import dev.meshcache.benchmarks.rig.Gauges;
import dev.meshcache.benchmarks.rig.Settings;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs each case the first time that a figure of it is wanted. */
final class Lab {
  static final List<SegmentKind> BOTH_KINDS = List.of(SegmentKind.PLAIN, SegmentKind.CHRONICLE);

  private final Map<String, RunResult> results = new LinkedHashMap<>();
  private final Effort effort;
  private final PrintStream log;
  private final @Nullable Path profiles;

  Lab(Effort effort, PrintStream log, @Nullable Path profiles) {
    this.effort = effort;
    this.log = log;
    this.profiles = profiles;
  }

  /** Returns whether there is time for the lines that only add detail. */
  boolean isThorough() {
    return effort != Effort.QUICK;
  }

  /** Returns both kinds of segment if there is time, and else the one that starts at once. */
  List<SegmentKind> kinds() {
    return isThorough() ? BOTH_KINDS : List.of(SegmentKind.PLAIN);
  }

  Collection<RunResult> results() {
    return results.values();
  }

  /** Returns a figure that the case measures itself. A side's time has the side's name. */
  Figure gauge(Case wanted, String name) throws RunnerException {
    List<Double> samples = new ArrayList<>();
    Figure.Unit unit = Figure.Unit.COUNT;
    for (BenchmarkResult fork : run(wanted).getBenchmarkResults()) {
      for (IterationResult iteration : fork.getIterationResults()) {
        Result<?> sample = requireNonNull(iteration.getSecondaryResults().get(name), name);
        samples.add(sample.getScore());
        unit = unit(sample);
      }
    }
    return Figure.of(wanted.toString(), unit, samples);
  }

  private RunResult run(Case wanted) throws RunnerException {
    RunResult result = results.get(wanted.toString());
    if (result == null) {
      ChainedOptionsBuilder options = new OptionsBuilder().shouldFailOnError(true);
      wanted.select(options);
      wanted.pace().apply(effort, options);
      options.jvmArgs(Settings.flags().toArray(String[]::new));
      options.addProfiler(Gauges.class);
      if (profiles != null && wanted.pace().forks(effort)) {
        options.addProfiler("jfr", "dir=" + profiles);
      }
      log.println("# Alone: java -jar benchmarks.jar " + wanted);
      result =
          new Runner(
                  options.build(),
                  OutputFormatFactory.createFormatInstance(new KeptOpen(log), VerboseMode.NORMAL))
              .runSingle();
      results.put(wanted.toString(), result);
    }
    return result;
  }

  private static Figure.Unit unit(Result<?> result) {
    return switch (result.getScoreUnit()) {
      case "ns" -> Figure.Unit.NANOS;
      case "B" -> Figure.Unit.BYTES;
      case "#" -> Figure.Unit.COUNT;
      default -> throw new IllegalArgumentException("unknown unit " + result.getScoreUnit());
    };
  }

  /** JMH closes its output after each run. */
  private static final class KeptOpen extends PrintStream {
    KeptOpen(PrintStream log) {
      super(log, true, StandardCharsets.UTF_8);
    }

    @Override
    public void close() {
      flush();
    }
  }
}
