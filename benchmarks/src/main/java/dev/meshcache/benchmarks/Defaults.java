package dev.meshcache.benchmarks;

import dev.meshcache.benchmarks.rig.Jvm;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The settings of a plain JMH run, and the flags without which no fork could use Chronicle Map. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
    value = 1,
    jvmArgsPrepend = {
      Jvm.EXPORT_NIO,
      Jvm.EXPORT_REF,
      Jvm.EXPORT_JAVAC,
      Jvm.OPEN_LANG,
      Jvm.OPEN_REFLECT,
      Jvm.QUIET,
      "-Xms1g",
      "-Xmx2g"
    })
public abstract class Defaults {
  static void check(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalStateException(problem);
    }
  }
}
