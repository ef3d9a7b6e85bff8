package dev.meshcache.benchmarks.suite;

import dev.meshcache.benchmarks.rig.Turns;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/** One benchmark method with one value for each of its parameters. */
record Case(String method, Pace pace, Map<String, String> parameters) {
  /** {@code parameters} are names and values in turn. */
  static Case of(Class<?> benchmark, String method, Pace pace, Object... parameters) {
    Map<String, String> named = new TreeMap<>();
    for (int i = 0; i < parameters.length; i += 2) {
      named.put(parameters[i].toString(), parameters[i + 1].toString());
    }
    return new Case(benchmark.getName() + "." + method, pace, named);
  }

  /** Returns a case in which these sides take turns. */
  static Case inTurns(Class<?> benchmark, String method, Pace pace, List<String> sides) {
    return of(benchmark, method, pace, "sides", String.join(Turns.SEPARATOR, sides));
  }

  Case with(String parameter, Object value) {
    Map<String, String> named = new TreeMap<>(parameters);
    named.put(parameter, value.toString());
    return new Case(method, pace, named);
  }

  void select(ChainedOptionsBuilder options) {
    options.include("^" + method.replace(".", "\\.") + "$");
    parameters.forEach(options::param);
  }

  /** Returns the arguments that select this case in a plain JMH run. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(method.replaceFirst(".*\\.(\\w+\\.\\w+)", "'$1\\$'"));
    parameters.forEach((name, value) -> text.append(" -p ").append(name).append('=').append(value));
    return text.toString();
  }
}
