package dev.meshcache.benchmarks;

import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;

/**
 * A benchmark whose sides take {@link dev.meshcache.benchmarks.rig.Turns}. Its results are the
 * gauges, and JMH's own score is only the length of a round.
 */
@BenchmarkMode(Mode.SingleShotTime)
public abstract class InTurns extends Defaults {}
