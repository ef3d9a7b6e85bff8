package dev.meshcache.benchmarks.suite;

import dev.meshcache.benchmarks.InterleaveBenchmark;
import dev.meshcache.benchmarks.TangentsBenchmark;

/** The row on stored tangents and the interleaved copy. */
final class VertexRows {
  private VertexRows() {}

  static void vertices(Lab lab, Section out) throws Exception {
    Case load = Case.of(TangentsBenchmark.class, "load", Pace.LONG);
    Figure stored = lab.gauge(load, "stored");
    out.speed("load with stored tangents", stored, "jME's generator", lab.gauge(load, "jme"));
    out.speed("load with stored tangents", stored, "the adapter's own", lab.gauge(load, "adapter"));
    Case copy = Case.of(InterleaveBenchmark.class, "copy", Pace.DEEP);
    for (String streams : new String[] {"floats", "quantised"}) {
      out.speed(
          "interleave " + streams,
          lab.gauge(copy, "layout/" + streams),
          "plain loop",
          lab.gauge(copy, "loop/" + streams));
    }
  }
}
